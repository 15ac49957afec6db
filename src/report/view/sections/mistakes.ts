import { counted } from "../../../errors.js";
import { fixed } from "../../format.js";
import type { ReportData } from "../../report.js";
import { type Child, card, element, leftOut, userText } from "../dom.js";

export function mistakesSection({ mistakes, wrongRows }: ReportData): Child {
  const items = mistakes.map(({ row, where, actual, predicted, confidence, excerpt }) =>
    element(
      "li",
      element("b", userText(actual)),
      " taken for ",
      element("b", userText(predicted)),
      element("span.note", ` with probability ${fixed(confidence)}, ${where ?? `row ${row + 1}`}`),
      excerpt && element("p.excerpt", excerpt),
    ),
  );
  if (items.length === 0) return card("Most confident mistakes", "There were none.");
  return card(
    "Most confident mistakes",
    `Of ${counted(wrongRows, "row")} predicted wrongly. If some labels are wrong, look here first.`,
    element("ol.mistakes", ...items),
    leftOut(wrongRows - items.length, "mistake"),
  );
}
