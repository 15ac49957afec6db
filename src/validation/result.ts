import type { Label } from "../data/labels.js";
import type { Scores } from "../data/scores.js";
import type { ModelSpec } from "../models/spec.js";
import { type Metrics, sum } from "./metrics/metrics.js";

export interface FoldResult {
  /** In rows. An evaluation gives the weight that the model was trained on. */
  trainSize: number;
  testSize: number;
  /** `null` if none of the test rows has any weight. */
  accuracy: number | null;
}

/** One entry for each prediction, by row within each repeat. */
export interface OutOfFold<L extends Label = Label> {
  rows: Int32Array;
  /** Indices into the result's `folds`. */
  folds: Int32Array;
  actual: L[];
  predicted: L[];
  probabilities: Scores;
  weights?: Float64Array;
}

/** How well a model predicts rows that it was not trained on. */
export interface Validation<L extends Label = Label> extends Metrics<L> {
  rows: number;
  classes: L[];
  folds: FoldResult[];
  /** The mean and standard deviation over the folds, and the accuracy of all predictions together. */
  accuracy: { mean: number; std: number; pooled: number };
  /** One class against the rest, averaged over classes and then folds. Under leave-one-out it is pooled. */
  rocAuc: number | null;
  /** Enough to repeat the run. */
  settings: Record<string, unknown>;
  warnings: string[];
}

export interface CrossValidation<L extends Label = Label> extends Validation<L> {
  outOfFold: OutOfFold<L>;
}

/**
 * Of the folds' accuracies. The standard deviation divides by their number.
 * @internal
 */
export function spreadOf(accuracies: readonly (number | null)[]): { mean: number; std: number } {
  const meanOf = (term: (accuracy: number) => number): number => {
    let total = 0;
    let count = 0;
    for (const accuracy of accuracies) {
      if (accuracy === null) continue;
      total += term(accuracy);
      count++;
    }
    return total / count;
  };
  const mean = meanOf((accuracy) => accuracy);
  return { mean, std: Math.sqrt(meanOf((accuracy) => (accuracy - mean) ** 2)) };
}

/**
 * The part of a result that is measured.
 * @internal
 */
export type Figures<L extends Label = Label> = Omit<Validation<L>, "settings" | "warnings">;

/** @internal */
export function figuresOf<L extends Label>(
  rows: number,
  folds: FoldResult[],
  metrics: Metrics<L>,
  rocAuc: number | null,
): Figures<L> {
  const { confusion, perClass } = metrics;
  const pooled = sum(confusion.map((row, c) => row[c])) / sum(confusion.map(sum));
  const accuracy = { ...spreadOf(folds.map((fold) => fold.accuracy)), pooled };
  return { rows, classes: perClass.map(({ label }) => label), folds, accuracy, ...metrics, rocAuc };
}

/**
 * A result's settings, as plain JSON. `cv` says how the folds were made, if there were any.
 * @internal
 */
export function settingsOf(
  { name, saved, settings, calibrates, decision }: ModelSpec,
  cv?: object,
): Validation["settings"] {
  const model = { model: name, options: saved ?? settings, ...(calibrates && { calibrated: true }), ...decision };
  return JSON.parse(JSON.stringify({ ...model, cv }));
}
