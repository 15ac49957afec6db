import type { Label } from "../data/labels.js";
import type { Scores } from "../data/scores.js";
import type { ModelSpec } from "../models/spec.js";
import { wilson } from "./metrics/chance.js";
import { type Metrics, sum } from "./metrics/metrics.js";

/** A metric that every result and every fold has. Lower is better for `logLoss` and `brier`. */
export type Scoring = "accuracy" | "balancedAccuracy" | "macroF1" | "mcc" | "rocAuc" | "logLoss" | "brier";

/** A metric is `null` where it is undefined, as they all are if no test row has any weight. */
export interface FoldResult extends Record<Scoring, number | null> {
  /** In rows. An evaluation gives the weight that the model was trained on. */
  trainSize: number;
  testSize: number;
}

/** How much the log loss rises when a column is shuffled in the test rows, over the folds and their shuffles. */
export interface Importance {
  name: string;
  mean: number;
  std: number;
}

/** The scores when each fold is trained on about `trainSize` rows. */
export interface CurvePoint {
  trainSize: number;
  accuracy: number;
  logLoss: number | null;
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
  /**
   * The mean and standard deviation over the folds, and the accuracy of all predictions together, with Wilson's 95%
   * interval. That is `null` under groups or weights, since the rows are then no independent trials.
   */
  accuracy: { mean: number; std: number; pooled: number; interval: [low: number, high: number] | null };
  /** One class against the rest, averaged over classes and then folds. Under leave-one-out it is pooled. */
  rocAuc: number | null;
  /** With `importance`. Largest first. */
  importance?: Importance[];
  /** With `learningCurve`. Smallest first. */
  learningCurve?: CurvePoint[];
  /** Enough to repeat the run. */
  settings: Record<string, unknown>;
  warnings: string[];
}

export interface CrossValidation<L extends Label = Label> extends Validation<L> {
  outOfFold: OutOfFold<L>;
}

/**
 * Of the values that are defined. The standard deviation divides by their number.
 * @internal
 */
export function spreadOf(values: readonly (number | null)[]): { mean: number; std: number } {
  const meanOf = (term: (value: number) => number): number => {
    let total = 0;
    let count = 0;
    for (const value of values) {
      if (value === null) continue;
      total += term(value);
      count++;
    }
    return total / count;
  };
  const mean = meanOf((value) => value);
  return { mean, std: Math.sqrt(meanOf((value) => (value - mean) ** 2)) };
}

/**
 * The part of a result that is measured.
 * @internal
 */
export type Figures<L extends Label = Label> = Omit<Validation<L>, "settings" | "warnings">;

/**
 * `trials` is how many distinct rows were tested, if they are independent and weigh alike.
 * @internal
 */
export function figuresOf<L extends Label>(
  { rows, trials }: { readonly rows: number; readonly trials: number | undefined },
  folds: FoldResult[],
  metrics: Metrics<L>,
  rocAuc: number | null,
): Figures<L> {
  const pooled = accuracyOf(metrics);
  const interval = trials === undefined ? null : wilson(pooled, trials);
  const accuracy = { ...spreadOf(folds.map((fold) => fold.accuracy)), pooled, interval };
  return { rows, classes: metrics.perClass.map(({ label }) => label), folds, accuracy, ...metrics, rocAuc };
}

function accuracyOf({ confusion }: Metrics): number {
  return sum(confusion.map((row, c) => row[c])) / sum(confusion.map(sum));
}

/**
 * A fold that made all the predictions.
 * @internal
 */
export function loneFold(trainSize: number, testSize: number, metrics: Metrics, rocAuc: number | null): FoldResult {
  const { balancedAccuracy, macroF1, mcc, logLoss, brier } = metrics;
  return { trainSize, testSize, accuracy: accuracyOf(metrics), balancedAccuracy, macroF1, mcc, logLoss, brier, rocAuc };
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
