import { areaUnderCurve } from "../../engine/ranking.js";
import { mean } from "./metrics.js";

/** Predictions by row. `probabilities` is rows x `classes`. */
export interface Ranking {
  readonly classes: number;
  readonly actual: ArrayLike<number>;
  readonly probabilities: Float64Array;
  readonly weights?: ArrayLike<number>;
}

/** The mean one-against-the-rest ROC AUC over some rows, of the classes that have rows on both sides. */
export function rocAuc(ranking: Ranking, rows: Int32Array): number | null {
  // Two classes have one curve, and scikit-learn reads it from the second.
  const classes = ranking.classes === 2 ? [1] : Array.from({ length: ranking.classes }, (_, c) => c);
  return mean(classes.map((c) => areaUnderCurve(rows.length, (pairs) => readClass(c, ranking, rows, pairs))));
}

/** Writes each row's score for class `c`, and its weight: positive for the class's own rows, and negative for others. */
function readClass(c: number, ranking: Ranking, rows: Int32Array, pairs: Float64Array): void {
  const { classes, actual, probabilities, weights } = ranking;
  for (let i = 0; i < rows.length; i++) {
    pairs[2 * i] = probabilities[rows[i] * classes + c];
    pairs[2 * i + 1] = (2 * Number(actual[rows[i]] === c) - 1) * (weights ? weights[rows[i]] : 1);
  }
}
