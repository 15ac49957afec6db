import { fixed } from "../../format.js";
import type { ReportData } from "../../report.js";
import { type Child, card, element, userText } from "../dom.js";

const MEMBERS = new Map([
  ["single", "each column alone"],
  ["pairs", "pairs of columns"],
  ["additive", "each column without what the others repeat"],
  ["linear", "a straight boundary through the numbers"],
  ["joint", "the numbers together"],
]);

export function blendSection({ blendWeights }: ReportData): Child {
  if (!blendWeights?.length) return undefined;
  const members = blendWeights.map(({ name, weight }) =>
    element(
      "div",
      element("dt", userText(name), MEMBERS.has(name) && `: ${MEMBERS.get(name)}`),
      element("dd", fixed(weight)),
    ),
  );
  return card(
    "The blend's weights",
    "What each member's log-likelihood is multiplied by. One at 0 is unused. Their scales differ, so these are not shares of importance.",
    element("dl.metrics.members", ...members),
  );
}
