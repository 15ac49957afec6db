// A comparison, as both kinds of report write it.

import type { Comparison } from "../validation/compare.js";
import type { Scoring, Validation } from "../validation/result.js";
import { fixed, METRIC_NAMES } from "./format.js";

export interface ComparisonSummary {
  readonly verdict: string;
  /** The name of the model that the rest of a report shows, if it is among them. */
  readonly shown?: string;
  /** A header, and a row for each model. */
  readonly rows: readonly string[][];
  readonly note: string;
}

export function comparisonSummary({ scoring, results, verdict }: Comparison, reported: Validation): ComparisonSummary {
  const metrics = [...new Set<Scoring>([scoring, "accuracy", "macroF1", "rocAuc", "logLoss"])].slice(0, 4);
  const rows = results.map((result, rank) => [
    result.name,
    ...metrics.map((metric) => fixed(metric === "accuracy" ? result.accuracy.mean : result[metric])),
    rank === 0 ? "best" : result.p !== null && result.p < 0.001 ? "<0.001" : fixed(result.p),
  ]);
  return {
    verdict,
    shown: results.find(({ logLoss }) => logLoss === reported.logLoss)?.name,
    rows: [["Model", ...metrics.map((metric) => METRIC_NAMES[metric]), "p"], ...rows],
    note: "Ranked by the first metric. p is the chance of so large a gap to the best if there were no true one, by a corrected t-test over the folds.",
  };
}
