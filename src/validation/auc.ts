import { range } from "../data/take.js";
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
  const scores = new Float64Array(rows.length);
  // Positive for the class's own rows, and negative for the others.
  const signed = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    scores[i] = probabilities[rows[i] * classes + c];
    signed[i] = (2 * Number(actual[rows[i]] === c) - 1) * (weights ? weights[rows[i]] : 1);
  }
  const order = ascending(scores);
  let own = 0;
  let others = 0;
  let wins = 0;
  for (let from = 0, to = 0; from < order.length; from = to) {
    let net = 0;
    let gross = 0;
    for (; to < order.length && scores[order[to]] === scores[order[from]]; to++) {
      net += signed[order[to]];
      gross += Math.abs(signed[order[to]]);
    }
    const tiedOthers = (gross - net) / 2;
    wins += (gross - tiedOthers) * (others + tiedOthers / 2);
    own += gross - tiedOthers;
    others += tiedOthers;
  }
  return own > 0 && others > 0 ? Math.min(1, wins / own / others) : null;
}

const DIGIT_BITS = 11;
/** The bits of 0.5 as a float32. */
const HALF = 0x3f000000;

/** The indices of probabilities from least to greatest: a radix sort on 31 bits, and then a look at any near ties. */
function ascending(scores: Float64Array): Int32Array {
  const { length } = scores;
  const byScore = (a: number, b: number): number => scores[a] - scores[b];
  let order = range(length);
  if (length < 256) return order.sort(byScore);

  // Probabilities crowd against 1 as they do against 0, so the upper half is keyed by its distance from 1.
  const distances = new Float32Array(length);
  const keys = new Int32Array(distances.buffer);
  for (let i = 0; i < length; i++) {
    const upper = Number(scores[i] > 0.5);
    distances[i] = Math.abs(upper - scores[i]);
    keys[i] += upper * 2 * (HALF - keys[i]);
  }
  let spare: Int32Array = new Int32Array(length);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    sortByDigit(keys, shift, order, spare);
    [order, spare] = [spare, order];
  }
  for (let from = 0, to = 0; from < length; from = to) {
    let sorted = true;
    for (to++; to < length && keys[order[to]] === keys[order[from]]; to++)
      sorted &&= byScore(order[to - 1], order[to]) <= 0;
    if (!sorted) order.subarray(from, to).sort(byScore);
  }
  return order;
}

function sortByDigit(keys: Int32Array, shift: number, from: Int32Array, to: Int32Array): void {
  const mask = 2 ** DIGIT_BITS - 1;
  const places = new Int32Array(mask + 2);
  for (let i = 0; i < keys.length; i++) places[((keys[i] >> shift) & mask) + 1]++;
  for (let digit = 0; digit < mask; digit++) places[digit + 1] += places[digit];
  for (let i = 0; i < from.length; i++) to[places[(keys[from[i]] >> shift) & mask]++] = from[i];
}
