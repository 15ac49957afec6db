import { marginScores, ratio } from "./margins.js";

/** What each fold is scored by, apart from its ranking. */
export type FoldScores = Record<"balancedAccuracy" | "macroF1" | "mcc" | "logLoss" | "brier", number | null>;

/** A round of more folds times classes than this has only each fold's accuracy. */
export const MOST_FOLD_CELLS = 2 ** 18;

/** Weighted sums over each fold's predictions. */
export class FoldSums {
  /** Each is folds x classes. */
  readonly actuals: Float64Array;
  readonly predictions: Float64Array;
  readonly hits: Float64Array;
  readonly loss: Float64Array;
  readonly squares: Float64Array;
  readonly #classes: number;

  constructor(folds: number, classes: number) {
    this.actuals = new Float64Array(folds * classes);
    this.predictions = new Float64Array(folds * classes);
    this.hits = new Float64Array(folds * classes);
    this.loss = new Float64Array(folds);
    this.squares = new Float64Array(folds);
    this.#classes = classes;
  }

  add(fold: number, actual: number, predicted: number, weight: number, loss: number, squares: number): void {
    const start = fold * this.#classes;
    this.actuals[start + actual] += weight;
    this.predictions[start + predicted] += weight;
    this.hits[start + actual] += weight * Number(actual === predicted);
    this.loss[fold] += weight * loss;
    this.squares[fold] += weight * squares;
  }

  scores(fold: number): FoldScores {
    const classes = this.#classes;
    const own = (byFold: Float64Array): Float64Array => byFold.subarray(fold * classes, (fold + 1) * classes);
    const actuals = own(this.actuals);
    const total = actuals.reduce((sum, weight) => sum + weight, 0);
    const { balancedAccuracy, macroF1, mcc } = marginScores({
      actuals,
      predictions: own(this.predictions),
      hits: own(this.hits),
    });
    return {
      balancedAccuracy,
      macroF1,
      mcc,
      logLoss: ratio(this.loss[fold], total),
      brier: brierOf(this.squares[fold], total, classes),
    };
  }
}

/** Halved for two classes, as in scikit-learn. */
export function brierOf(squares: number, total: number, classes: number): number | null {
  return ratio(squares / (classes === 2 ? 2 : 1), total);
}
