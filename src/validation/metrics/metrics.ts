import { compareLabels, type Label } from "../../data/labels.js";
import { checkLimit, MAX_SCORED_CLASSES } from "../../limits.js";
import { brierOf, type FoldSums } from "./by-fold.js";
import { marginScores, ratio } from "./margins.js";

export interface ClassMetrics<L extends Label = Label> {
  label: L;
  precision: number | null;
  recall: number | null;
  f1: number | null;
  /** The area under its precision-recall curve. It is ranked and averaged over the folds as `rocAuc` is. */
  averagePrecision: number | null;
  /** The mean gap between its probability and how often it is the actual class, over tenths of that probability. */
  calibrationError: number | null;
  /** The weight of the class's tested rows. */
  support: number;
}

/** Over all predictions together. A metric that is undefined is `null`. */
export interface Metrics<L extends Label = Label> {
  /** Always predicting the commonest class, and how often that would be right. */
  baseline: { label: L; accuracy: number | null };
  /** Actual class by predicted class. */
  confusion: number[][];
  perClass: ClassMetrics<L>[];
  balancedAccuracy: number | null;
  macroPrecision: number | null;
  macroRecall: number | null;
  macroF1: number | null;
  /** Matthews correlation. */
  mcc: number | null;
  logLoss: number | null;
  /** Halved for two classes, as in scikit-learn. */
  brier: number | null;
  /** Under a least confidence: the share of the rows that get an answer, and the accuracy of those answers. */
  answered?: { share: number; accuracy: number | null };
}

/**
 * Of a row whose own class had this probability. It is clipped as in scikit-learn.
 * @internal
 */
export function lossOf(probability: number): number {
  return -Math.log(Math.min(Math.max(probability, Number.EPSILON), 1 - Number.EPSILON));
}

/** @internal */
export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/**
 * The mean of the values that are defined.
 * @internal
 */
export function mean(values: readonly (number | null)[]): number | null {
  const defined = values.filter((value) => value !== null);
  return ratio(sum(defined), defined.length);
}

/**
 * The indices of `labels`, in the order in which a result lists them.
 * @internal
 */
export function sortedOrder(labels: readonly Label[]): number[] {
  return [...labels.keys()].sort((a, b) => compareLabels(labels[a], labels[b]));
}

/** @internal */
export function checkScoredClasses(classes: number): void {
  checkLimit(classes, MAX_SCORED_CLASSES, "classes to score", "Check that the labels are not measurements.");
}

/**
 * Of a class's probability, for its calibration error.
 * @internal
 */
export const BINS = 10;
/**
 * Truncating a probability times this gives its bin, which is closed on the right as in scikit-learn.
 * @internal
 */
export const BIN_SCALE: number = BINS * (1 - Number.EPSILON);

/**
 * Weighted sums over some predictions.
 * @internal
 */
export interface PredictionTotals {
  /** By actual class, which may be one beyond those that the model predicts. */
  readonly confusion: readonly ArrayLike<number>[];
  readonly loss: number;
  readonly squares: number;
  /** By class and bin, the probability that was given less what came true. */
  readonly excess: Float64Array;
}

/**
 * Running `PredictionTotals`, whose size does not depend on how many predictions there are.
 * @internal
 */
export class Scoreboard {
  readonly #classes: number;
  readonly #confusion: Float64Array[] = [];
  #loss = 0;
  #squares = 0;
  readonly #excess: Float64Array;
  readonly #minConfidence: number | undefined;
  #answered = 0;
  #answeredRightly = 0;
  #unanswered = 0;
  /** Where predictions are also summed up by fold. */
  byFold: FoldSums | undefined;

  constructor(classes: number, minConfidence?: number) {
    this.#classes = classes;
    this.#reach(classes - 1);
    this.#excess = new Float64Array(classes * BINS);
    this.#minConfidence = minConfidence;
  }

  #reach(actual: number): void {
    checkScoredClasses(actual + 1);
    while (this.#confusion.length <= actual) this.#confusion.push(new Float64Array(this.#classes));
  }

  /** The row's probabilities begin at `start`. */
  add(actual: number, predicted: number, probabilities: Float64Array, start: number, weight: number, fold = 0): void {
    const classes = this.#classes;
    if (actual >= this.#confusion.length) this.#reach(actual);
    this.#confusion[actual][predicted] += weight;
    const own = actual < classes ? probabilities[start + actual] : 0;
    let squares = (1 - own) * (1 - own);
    const excess = this.#excess;
    for (let c = 0; c < classes; c++) {
      const probability = probabilities[start + c];
      // Arithmetic, since a branch on the label would be mispredicted at every other row.
      const other = Number(c !== actual);
      squares += other * probability * probability;
      excess[c * BINS + ((probability * BIN_SCALE) | 0)] += weight * (probability - (1 - other));
    }
    this.#squares += weight * squares;
    const loss = lossOf(own);
    this.#loss += weight * loss;
    this.byFold?.add(fold, actual, predicted, weight, loss, squares);
    if (this.#minConfidence === undefined) return;
    if (probabilities[start + predicted] >= this.#minConfidence) {
      this.#answered += weight;
      if (predicted === actual) this.#answeredRightly += weight;
    } else this.#unanswered += weight;
  }

  /** As `metricsOf`. */
  metrics<L extends Label>(labels: readonly L[], precisions: readonly (number | null)[]): Metrics<L> {
    const totals = { confusion: this.#confusion, loss: this.#loss, squares: this.#squares, excess: this.#excess };
    return {
      ...metricsOf(totals, labels, precisions),
      ...(this.#minConfidence !== undefined && {
        answered: {
          share: this.#answered / (this.#answered + this.#unanswered),
          accuracy: ratio(this.#answeredRightly, this.#answered),
        },
      }),
    };
  }
}

/**
 * `precisions` has each class's average precision. The result lists the classes sorted.
 * @internal
 */
export function metricsOf<L extends Label>(
  totals: PredictionTotals,
  labels: readonly L[],
  precisions: readonly (number | null)[],
): Metrics<L> {
  const order = sortedOrder(labels);
  const confusion = order.map((actual) => order.map((predicted) => totals.confusion[actual]?.[predicted] ?? 0));
  const actuals = confusion.map(sum);
  const predictions = order.map((_, c) => sum(confusion.map((row) => row[c])));
  const total = sum(actuals);
  const calibrationError = (bins: Float64Array): number | null =>
    bins.length > 0 ? ratio(sum(bins.map(Math.abs)), total) : null;
  const perClass = confusion.map((row, c) => ({
    label: labels[order[c]],
    precision: ratio(row[c], predictions[c]),
    recall: ratio(row[c], actuals[c]),
    f1: ratio(2 * row[c], actuals[c] + predictions[c]),
    averagePrecision: precisions[order[c]] ?? null,
    calibrationError: calibrationError(totals.excess.subarray(order[c] * BINS, (order[c] + 1) * BINS)),
    support: actuals[c],
  }));
  const commonest = actuals.indexOf(Math.max(...actuals));
  return {
    baseline: { label: perClass[commonest].label, accuracy: ratio(actuals[commonest], total) },
    confusion,
    perClass,
    ...marginScores({ actuals, predictions, hits: confusion.map((row, c) => row[c]) }),
    logLoss: ratio(totals.loss, total),
    brier: brierOf(totals.squares, total, labels.length),
  };
}
