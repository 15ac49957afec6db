import { firstNotBelow } from "../engine/reference/categories.js";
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
  return mean(classes.map((c) => areaFor(c, ranking, rows)));
}

/** The chance that a row of the class outscores a row of another, with ties counting half. */
function areaFor(c: number, { classes, actual, probabilities, weights }: Ranking, rows: Int32Array): number | null {
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (actual[rows[i]] === c) count++;
  if (count === 0) return null;
  const scores = new Float64Array(count);
  for (let i = 0, at = 0; at < count; i++)
    if (actual[rows[i]] === c) scores[at++] = probabilities[rows[i] * classes + c];
  scores.sort();

  // The weight of the class's rows from each score up. Equal scores are booked at the first of them.
  const from = new Float64Array(count + 1);
  if (weights) {
    for (const r of rows) {
      if (actual[r] === c) from[firstNotBelow(scores, 0, count, probabilities[r * classes + c])] += weights[r];
    }
  } else {
    for (let at = 0, first = 0; at < count; at++) {
      if (scores[at] !== scores[first]) first = at;
      from[first]++;
    }
  }
  for (let at = count - 1; at >= 0; at--) from[at] += from[at + 1];

  let others = 0;
  let wins = 0;
  for (let i = 0; i < rows.length; i++) {
    const r = rows[i];
    if (actual[r] === c) continue;
    const score = probabilities[r * classes + c];
    const at = firstNotBelow(scores, 0, count, score);
    const weight = weights ? weights[r] : 1;
    others += weight;
    wins += weight * (at < count && scores[at] === score ? (from[at] + from[at + 1]) / 2 : from[at]);
  }
  return others > 0 && from[0] > 0 ? Math.min(1, wins / others / from[0]) : null;
}
