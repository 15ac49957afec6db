import { counted } from "../../../errors.js";
import { isolated } from "../../escape.js";
import { describeInterval, fixed, METRIC_NAMES } from "../../format.js";
import type { ReportData } from "../../report.js";
import { element, userText } from "../dom.js";

/** What was scored, on how much, and by which release. */
export function byline({ model, scoredRows, version }: ReportData): HTMLElement {
  return element("p.byline", `${model} · ${counted(scoredRows, "row")} scored · bayesfold ${version}`);
}

export function summarySection(data: ReportData): HTMLElement {
  const { accuracy, baseline, metrics, tuning, comparison } = data;
  const bar = (name: string, value: number, kind: string): HTMLElement => {
    const fill = element(`span.${kind}`);
    fill.style.width = `${100 * value}%`;
    return element("div.bar", element("span", name), element("b", fixed(value)), element("span.track", fill));
  };
  const nested = tuning?.scoring === "accuracy" ? tuning.nestedScore : undefined;
  const tiles = metrics.map(([name, value, meaning]) =>
    element("div", element("dt", name), element("dd", fixed(value)), element("dd.meaning", meaning)),
  );
  return element(
    "section.card.headline",
    element(
      "div",
      ...leadingScore(data),
      accuracy.interval && !tuning
        ? element("p.interval", `95% interval: ${describeInterval(accuracy.interval)}`)
        : undefined,
      nested !== undefined && bar("Nested accuracy", nested, "model"),
      bar(tuning ? "The winner's accuracy (optimistic)" : "This model", accuracy.mean, "model"),
      bar(`Baseline: always ${isolated(baseline.label)}`, baseline.accuracy ?? 0, "baseline"),
    ),
    element(
      "div",
      element("dl.metrics", ...tiles),
      tuning &&
        element("p.note.aside", "These scores and the charts below are the winner's, on the folds that chose it."),
      comparison?.shown &&
        element("p.note.aside", "These scores and the charts below are those of ", userText(comparison.shown), "."),
    ),
  );
}

/** The fairest score that there is, and what it measures. */
function leadingScore({
  accuracy,
  foldCount,
  foldsCompare,
  counting,
  tuning,
  isEvaluation,
}: ReportData): HTMLElement[] {
  const lead = (score: number, spread: string, meaning: string): HTMLElement[] => [
    element("p.score", element("strong", fixed(score)), spread),
    element("p.note", counting.weighted ? `${meaning} (weighted)` : meaning),
  ];
  if (tuning?.nestedScore !== undefined) {
    return lead(tuning.nestedScore, "", `${METRIC_NAMES[tuning.scoring]}, nested: on rows that the choice never saw`);
  }
  const rows = isEvaluation ? "the evaluated rows. It is optimistic if the model learned from them" : "the test rows";
  const single = `Accuracy on ${foldCount > 1 ? `${counted(foldCount, "row")}, each left out in turn` : rows}`;
  const meaning = foldsCompare ? `Mean accuracy over ${counted(foldCount, "fold")}` : single;
  const caveat = tuning ? ". It is optimistic, because the same folds chose the winner" : "";
  return lead(accuracy.mean, foldsCompare ? ` ± ${fixed(accuracy.std)}` : "", meaning + caveat);
}
