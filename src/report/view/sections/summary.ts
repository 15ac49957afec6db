import { counted } from "../../../errors.js";
import { isolated } from "../../escape.js";
import { fixed, METRIC_NAMES } from "../../format.js";
import type { ReportData } from "../../report.js";
import { element } from "../dom.js";

export function summarySection(data: ReportData): HTMLElement {
  const { accuracy, baseline, metrics, tuning } = data;
  const bar = (name: string, value: number, kind: string): HTMLElement => {
    const fill = element(`span.${kind}`);
    fill.style.width = `${100 * value}%`;
    return element("div.bar", element("span", name), element("b", fixed(value)), element("span.track", fill));
  };
  const nested = tuning?.scoring === "accuracy" ? tuning.nestedScore : undefined;
  const tiles = metrics.map(([name, value]) => element("div", element("dt", name), element("dd", fixed(value))));
  return element(
    "section.card.headline",
    element(
      "div",
      ...leadingScore(data),
      nested !== undefined && bar("Nested accuracy", nested, "model"),
      bar(tuning ? "The winner's accuracy (optimistic)" : "This model", accuracy.mean, "model"),
      bar(`Baseline: always ${isolated(baseline.label)}`, baseline.accuracy ?? 0, "baseline"),
    ),
    element(
      "div",
      element("dl.metrics", ...tiles),
      tuning &&
        element("p.note.aside", "These scores and the charts below are the winner's, on the folds that chose it."),
    ),
  );
}

/** The fairest score that there is, and what it measures. */
function leadingScore({ accuracy, foldCount, foldsCompare, counting, tuning }: ReportData): HTMLElement[] {
  const lead = (score: number, spread: string, meaning: string): HTMLElement[] => [
    element("p.score", element("strong", fixed(score)), spread),
    element("p.note", counting.weighted ? `${meaning} (weighted)` : meaning),
  ];
  if (tuning?.nestedScore !== undefined) {
    return lead(tuning.nestedScore, "", `${METRIC_NAMES[tuning.scoring]}, nested: on rows that the choice never saw`);
  }
  const single =
    foldCount > 1 ? `Accuracy on ${counted(foldCount, "row")}, each left out in turn` : "Accuracy on the test rows";
  const meaning = foldsCompare ? `Mean accuracy over ${counted(foldCount, "fold")}` : single;
  const caveat = tuning ? ". It is optimistic, because the same folds chose the winner" : "";
  return lead(accuracy.mean, foldsCompare ? ` ± ${fixed(accuracy.std)}` : "", meaning + caveat);
}
