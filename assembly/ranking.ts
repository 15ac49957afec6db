// ROC AUC and average precision. A pair is 16 bytes: a score, and a signed weight. No score is negative, so they sort
// as their bits do.

import { intAt, setInt } from "./lib/memory";

// These mirror src/engine/ranking.ts.
const NO_AREA: f64 = -1;
const MOST_BITS = 11;

const PAIR: usize = 16;
/** So few pairs are sorted by insertion. More are split on at least 5 bits, so splits nest at most 13 deep. */
const FEW: usize = 16;

/** Without the sign, which only -0 and a NaN may have. A NaN comes after every number. */
function keyAt(pair: usize): u64 {
  return load<u64>(pair) & (u64.MAX_VALUE >> 1);
}

function sortByInsertion(start: usize, end: usize): void {
  for (let next = start + PAIR; next < end; next += PAIR) {
    const pair = v128.load(next);
    const key = keyAt(next);
    let at = next;
    for (; at > start && keyAt(at - PAIR) > key; at -= PAIR) v128.store(at, v128.load(at - PAIR));
    v128.store(at, pair);
  }
}

/**
 * Deals the pairs into buckets that divide the range of their keys evenly, and then each large bucket likewise, so
 * scores may crowd anywhere. That leaves each pair among a few neighbours of its place. Ties keep their order.
 */
function sortRoughly(start: usize, end: usize, spare: usize, places: usize): void {
  let least = u64.MAX_VALUE;
  let most: u64 = 0;
  for (let at = start; at < end; at += PAIR) {
    least = min(least, keyAt(at));
    most = max(most, keyAt(at));
  }
  if (least >= most) return;
  const bits = min(MOST_BITS, 32 - clz(i32((end - start) / PAIR)));
  const shift = u64(max(0, 64 - i32(clz(most - least)) - bits));
  const buckets = i32((most - least) >> shift) + 1;

  memory.fill(places, 0, usize(buckets) << 2);
  for (let at = start; at < end; at += PAIR) {
    const bucket = i32((keyAt(at) - least) >> shift);
    setInt(places, bucket, intAt(places, bucket) + 1);
  }
  for (let bucket = 0, before = 0; bucket < buckets; bucket++) {
    const size = intAt(places, bucket);
    setInt(places, bucket, before);
    before += size;
  }
  for (let at = start; at < end; at += PAIR) {
    const bucket = i32((keyAt(at) - least) >> shift);
    const place = intAt(places, bucket);
    setInt(places, bucket, place + 1);
    v128.store(spare + usize(place) * PAIR, v128.load(at));
  }
  memory.copy(start, spare, end - start);

  for (let bucket = 0, from = start; bucket < buckets; bucket++) {
    const to = start + usize(intAt(places, bucket)) * PAIR;
    if (to - from > FEW * PAIR) sortRoughly(from, to, spare, places + (usize(buckets) << 2));
    from = to;
  }
}

/**
 * The sum of each run's own weight times the precision down to it, from the highest score. A run of equal scores is the
 * class's weight in it, and then that of the others.
 */
function sumPrecisions(runs: usize, end: usize): f64 {
  let own: f64 = 0;
  let others: f64 = 0;
  let sum: f64 = 0;
  for (let at = end; at > runs; ) {
    at -= PAIR;
    own += load<f64>(at);
    others += load<f64>(at, 8);
    sum += load<f64>(at) * (own / (own + others + f64.MIN_NORMAL_VALUE));
  }
  return sum;
}

export function areaUnderCurve(pairs: usize, count: i32, spare: usize, places: usize, precisions: usize): f64 {
  const end = pairs + usize(count) * PAIR;
  sortRoughly(pairs, end, spare, places);
  sortByInsertion(pairs, end);
  if (count > 0 && keyAt(end - PAIR) > reinterpret<u64>(f64.POSITIVE_INFINITY)) return NaN;
  let own: f64 = 0;
  let others: f64 = 0;
  let wins: f64 = 0;
  let restSum: f64 = 0;
  let run = spare;
  for (let at = pairs; at < end; run += PAIR) {
    const key = keyAt(at);
    let net: f64 = 0;
    let gross: f64 = 0;
    do {
      net += load<f64>(at, 8);
      gross += abs(load<f64>(at, 8));
      at += PAIR;
    } while (at < end && keyAt(at) === key);
    const tiedOthers = (gross - net) * 0.5;
    wins += (gross - tiedOthers) * (others + tiedOthers * 0.5);
    own += gross - tiedOthers;
    others += tiedOthers;
    restSum += tiedOthers * (others / (own + others + f64.MIN_NORMAL_VALUE));
    store<f64>(run, gross - tiedOthers);
    store<f64>(run, tiedOthers, 8);
  }
  if (!(own > 0 && others > 0)) return NO_AREA;
  store<f64>(precisions, min<f64>(1, sumPrecisions(spare, run) / own));
  store<f64>(precisions, min<f64>(1, restSum / others), 8);
  return min<f64>(1, wins / own / others);
}
