// Each long loop has a function to itself. These run only a few times, and V8 would otherwise start again, in its
// interpreter, at every loop that it had not yet seen.

import { range } from "../../data/take.js";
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

function areaFor(c: number, ranking: Ranking, rows: Int32Array): number | null {
  const scores = new Float64Array(rows.length);
  const signed = new Float64Array(rows.length);
  readClass(c, ranking, rows, scores, signed);
  return area(ascending(scores), scores, signed);
}

/** Writes each row's score for class `c`, and its weight: positive for the class's own rows, and negative for others. */
function readClass(c: number, ranking: Ranking, rows: Int32Array, scores: Float64Array, signed: Float64Array): void {
  const { classes, actual, probabilities, weights } = ranking;
  for (let i = 0; i < rows.length; i++) {
    scores[i] = probabilities[rows[i] * classes + c];
    signed[i] = (2 * Number(actual[rows[i]] === c) - 1) * (weights ? weights[rows[i]] : 1);
  }
}

/** The chance that a row of the class outscores a row of another, with ties counting half. */
function area(order: Int32Array, scores: Float64Array, signed: Float64Array): number | null {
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
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;
/** The bits of 0.5 as a float32. */
const HALF = 0x3f000000;

/** The indices of probabilities from least to greatest: a radix sort on 31 bits, and then a look at any near ties. */
function ascending(scores: Float64Array): Int32Array {
  let order = range(scores.length);
  if (scores.length < 256) return sortByScore(order, scores);
  const keys = keysOf(scores);
  let spare: Int32Array = new Int32Array(scores.length);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    sortByDigit(keys, shift, firstPlaces(keys, shift), order, spare);
    [order, spare] = [spare, order];
  }
  settleTies(order, keys, scores);
  return order;
}

function sortByScore(order: Int32Array, scores: Float64Array): Int32Array {
  return order.sort((a, b) => scores[a] - scores[b]);
}

/** Probabilities crowd against 1 as they do against 0, so the upper half is keyed by its distance from 1. */
function keysOf(scores: Float64Array): Int32Array {
  const distances = new Float32Array(scores.length);
  const keys = new Int32Array(distances.buffer);
  for (let i = 0; i < scores.length; i++) {
    const upper = Number(scores[i] > 0.5);
    distances[i] = Math.abs(upper - scores[i]);
    keys[i] += upper * 2 * (HALF - keys[i]);
  }
  return keys;
}

/** Where the keys with each digit start, once they are sorted by it. */
function firstPlaces(keys: Int32Array, shift: number): Int32Array {
  const places = new Int32Array(DIGIT_MASK + 2);
  for (let i = 0; i < keys.length; i++) places[((keys[i] >> shift) & DIGIT_MASK) + 1]++;
  for (let digit = 0; digit < DIGIT_MASK; digit++) places[digit + 1] += places[digit];
  return places;
}

function sortByDigit(keys: Int32Array, shift: number, places: Int32Array, from: Int32Array, to: Int32Array): void {
  for (let i = 0; i < from.length; i++) to[places[(keys[from[i]] >> shift) & DIGIT_MASK]++] = from[i];
}

/** Sorts each run of equal keys by the scores themselves. */
function settleTies(order: Int32Array, keys: Int32Array, scores: Float64Array): void {
  for (let from = 0, to = 0; from < order.length; from = to) {
    let sorted = true;
    for (to++; to < order.length && keys[order[to]] === keys[order[from]]; to++) {
      sorted &&= scores[order[to - 1]] <= scores[order[to]];
    }
    if (!sorted) sortByScore(order.subarray(from, to), scores);
  }
}
