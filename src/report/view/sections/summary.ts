import { counted } from "../../../errors.js";
import { fixed } from "../../format.js";
import type { ReportData } from "../../report.js";
import { element } from "../dom.js";

export function summarySection({ accuracy, baseline, metrics, foldCount, folds }: ReportData): HTMLElement {
  const bar = (name: string, value: number, kind: string): HTMLElement => {
    const fill = element(`span.${kind}`);
    fill.style.width = `${100 * value}%`;
    return element("div.bar", element("span", name), element("b", fixed(value)), element("span.track", fill));
  };
  const spread = folds.length > 1 ? ` ± ${fixed(accuracy.std)}` : "";
  const tiles = metrics.map(([name, value]) => element("div", element("dt", name), element("dd", fixed(value))));
  return element(
    "section.card.headline",
    element(
      "div",
      element("p.score", element("strong", fixed(accuracy.mean)), spread),
      element(
        "p.note",
        foldCount > 1 ? `Mean accuracy over ${counted(foldCount, "fold")}` : "Accuracy on the test rows",
      ),
      bar("This model", accuracy.mean, "model"),
      bar(`Baseline: always ${baseline.label}`, baseline.accuracy ?? 0, "baseline"),
    ),
    element("dl.metrics", ...tiles),
  );
}
