import type { ReportData } from "../../report.js";
import { card, element } from "../dom.js";

export function runSection({ facts, command }: ReportData): HTMLElement {
  return card(
    "This run",
    undefined,
    element("dl.facts", ...facts.flatMap(([name, text]) => [element("dt", name), element("dd", text)])),
    command && element("pre", element("code", command)),
  );
}
