import { counted } from "../../../errors.js";
import { fixed } from "../../format.js";
import type { QuotedCell } from "../../mistakes.js";
import type { ReportData } from "../../report.js";
import { type Child, card, element, leftOut, userText } from "../dom.js";

export function mistakesSection({ mistakes, wrongRows, isEvaluation }: ReportData): Child {
  const items = mistakes.map(({ row, where, actual, predicted, confidence, cells }) =>
    element(
      "li",
      element("b", userText(actual)),
      " taken for ",
      element("b", userText(predicted)),
      element("span.note", ` with probability ${fixed(confidence)}, ${where ?? `row ${row + 1}`}`),
      cells.length > 0 && element("ul.excerpt", ...cells.map(cellLine)),
    ),
  );
  if (items.length === 0) return card("Most confident mistakes", "There were none.");
  const reasons = mistakes.some(({ cells }) => cells[0]?.odds)
    ? ` Each shows the columns that most favour the wrong class, in log odds${isEvaluation ? "" : ", by the model of all the rows"}.`
    : "";
  return card(
    "Most confident mistakes",
    `Of ${counted(wrongRows, "row")} predicted wrongly. If some labels are wrong, look here first.${reasons}`,
    element("ol.mistakes", ...items),
    leftOut(wrongRows - items.length, "mistake"),
  );
}

function cellLine({ name, value, odds, words = [] }: QuotedCell): HTMLElement {
  const reason =
    odds &&
    element("span.odds", ` (${odds}`, ...words.flatMap((word, i) => [i > 0 ? ", " : " with ", userText(word)]), ")");
  return element("li", userText(name), " = ", element("span.cell", userText(value)), reason);
}
