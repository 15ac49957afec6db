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
  // Shifted by one, so that the rows left out need no test.
  const totals = new Float64Array(1 + groups * classes);
  for (let r = 0; r < cells.length; r++) totals[cells[r] + 1] += weights ? weights[r] : 1;
  return likelihood
    .accumulate(input, batch)
    .map((stats, group) => ({ stats, weights: totals.slice(1 + group * classes, 1 + (group + 1) * classes) }));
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
