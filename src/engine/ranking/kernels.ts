// Each long loop has a function to itself. These run only a few times, and V8 would otherwise start again, in its
// interpreter, at every loop that it had not yet seen.

import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/ranking.js";
import { NO_AREA, type RankingKernels } from "./contract.js";

export function rankingKernels(): RankingKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: RankingKernels = {
  areaUnderCurve({ array: pairs }, count, { array: spare }, _places, { array: precisions }) {
    const [scores, signed] = [spare.subarray(0, count), spare.subarray(count, 2 * count)];
    // A NaN ties with nothing, itself included, so no run of ties could get past it.
    if (!unzip(pairs, scores, signed)) return Number.NaN;
    const runs = runsOf(ascending(scores), scores, signed, pairs);
    const roc = area(runs);
    if (roc !== NO_AREA) precisions.set([averagePrecision(runs, runs.length - 2, -2), averagePrecision(runs, 1, 2)]);
    return roc;
  },
};

/** Tests that every score is a number. */
function unzip(pairs: Float64Array, scores: Float64Array, signed: Float64Array): boolean {
  for (let i = 0; i < scores.length; i++) {
    if (Number.isNaN(pairs[2 * i])) return false;
    scores[i] = pairs[2 * i];
    signed[i] = pairs[2 * i + 1];
  }
  return true;
}

/** For each run of equal scores, from the lowest: the class's weight in it, and then that of the others. */
function runsOf(order: Int32Array, scores: Float64Array, signed: Float64Array, runs: Float64Array): Float64Array {
  let length = 0;
  for (let from = 0, to = 0; from < order.length; from = to) {
    let net = 0;
    let gross = 0;
    for (; to < order.length && scores[order[to]] === scores[order[from]]; to++) {
      net += signed[order[to]];
      gross += Math.abs(signed[order[to]]);
    }
    const tiedOthers = (gross - net) / 2;
    runs[length++] = gross - tiedOthers;
    runs[length++] = tiedOthers;
  }
  return runs.subarray(0, length);
}

/** The chance that a row of the class outscores a row of another, with ties counting half. */
function area(runs: Float64Array): number {
  let own = 0;
  let others = 0;
  let wins = 0;
  for (let at = 0; at < runs.length; at += 2) {
    wins += runs[at] * (others + runs[at + 1] / 2);
    own += runs[at];
    others += runs[at + 1];
  }
  return own > 0 && others > 0 ? Math.min(1, wins / own / others) : NO_AREA;
}

/** Of the side whose weight is at `first`, taking the runs from there on by `step`. */
function averagePrecision(runs: Float64Array, first: number, step: number): number {
  let found = 0;
  let mistaken = 0;
  let sum = 0;
  for (let at = first; at >= 0 && at < runs.length; at += step) {
    found += runs[at];
    mistaken += runs[at ^ 1];
    if (found > 0) sum += runs[at] * (found / (found + mistaken));
  }
  return Math.min(1, sum / found);
}

const DIGIT_BITS = 11;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;
/** The bits of 0.5 as a float32. */
const HALF = 0x3f000000;

/** The indices of probabilities from least to greatest: a radix sort on 31 bits, and then a look at any near ties. */
function ascending(scores: Float64Array): Int32Array {
  let order: Int32Array = new Int32Array(scores.length);
  for (let i = 0; i < order.length; i++) order[i] = i;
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
