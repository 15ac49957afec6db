import { histogram } from "../data/take.js";
import type { Batch, Input, Likelihood } from "../likelihoods/likelihood.js";

/** All that a model keeps of its training rows. */
export interface Summary {
  /** Each class's total weight. */
  readonly weights: Float64Array;
  /** In the order of the likelihood's `statistics`. */
  readonly stats: unknown[];
}

export function emptySummary(likelihood: Likelihood, classes: number): Summary {
  return { weights: new Float64Array(classes), stats: likelihood.statistics.map((each) => each.empty(classes)) };
}

/** One summary for each group of the batch. */
export function summarize(likelihood: Likelihood, input: Input, batch: Batch): Summary[] {
  const { groups, classes, cells, weights } = batch;
  const totals = new Float64Array(weights ? groups * classes : 0);
  if (weights) for (let r = 0; r < cells.length; r++) if (cells[r] >= 0) totals[cells[r]] += weights[r];
  const sums = weights ? totals : Float64Array.from(histogram(cells, groups * classes));
  return likelihood
    .accumulate(input, batch)
    .map((stats, group) => ({ stats, weights: sums.slice(group * classes, (group + 1) * classes) }));
}

/** Adds `from`, whose class c is class `positions[c]` of `into`. */
export function addSummary(
  likelihood: Likelihood,
  into: Summary,
  from: Summary,
  positions: ArrayLike<number> = Array.from(from.weights.keys()),
): void {
  for (const [i, statistic] of likelihood.statistics.entries()) {
    statistic.merge(into.stats[i], from.stats[i], positions);
  }
  for (const [c, weight] of from.weights.entries()) into.weights[positions[c]] += weight;
}
