// Mutual information, less its expectation when the labels are shuffled (Vinh, Epps and Bailey, 2010).

import type { Crosstab } from "./crosstab.js";

/** A count this much less likely than the likeliest adds nothing to an expectation. */
const NEGLIGIBLE = 1e-14;
/** Chance is reckoned for at most this many rows, at which it is all but 0 and takes a bounded time. */
const MOST_ROWS = 1e9;

const xLogX = (x: number): number => (x > 0 ? x * Math.log2(x) : 0);

/** What a crosstab's keys say of the class beyond chance, in bits. Its weights are the evidence of `rows` rows. */
function bitsBeyondChance(crosstab: Crosstab<unknown>, rows: number): number {
  const ofKeys = [...crosstab.totals.values()];
  const ofClasses = crosstab.byClass.map((weights) => sumOf(weights.values()));
  if (ofKeys.length < 2) return 0;
  const total = sumOf(ofClasses);
  const entropy = (weights: Iterable<number>): number => -sumOf(weights, (weight) => xLogX(weight / total));
  const measured =
    entropy(ofKeys) + entropy(ofClasses) - sumOf(crosstab.byClass, (weights) => entropy(weights.values()));
  const n = Math.min(Math.max(1, Math.round(rows)), MOST_ROWS);
  const bits = measured - chanceBits(asCounts(ofKeys, n), asCounts(ofClasses, n), n);
  return bits > 1e-10 ? bits : 0;
}

function sumOf<Item>(items: Iterable<Item>, term: (item: Item) => number = Number): number {
  let sum = 0;
  for (const item of items) sum += term(item);
  return sum;
}

/** Whole counts in proportion to the weights, which sum to `n`. Gives how often each count occurs. */
function asCounts(weights: readonly number[], n: number): Map<number, number> {
  const scale = n / sumOf(weights);
  const times = new Map<number, number>();
  let [running, given] = [0, 0];
  for (const weight of weights.toSorted((a, b) => a - b)) {
    running += weight;
    const count = Math.round(running * scale) - given;
    given += count;
    if (count > 0) times.set(count, (times.get(count) ?? 0) + 1);
  }
  return times;
}

/** The mean mutual information of all the tables of `n` rows that have these margins. */
function chanceBits(keys: Map<number, number>, classes: Map<number, number>, n: number): number {
  return sumOf(keys, ([a, timesA]) => timesA * sumOf(classes, ([b, timesB]) => timesB * expectedTerm(a, b, n)));
}

/** One cell's part of that. Its count is hypergeometric, so each probability follows from its neighbour's. */
function expectedTerm(a: number, b: number, n: number): number {
  const term = (k: number): number => (k > 0 ? (k / n) * Math.log2((k * n) / (a * b)) : 0);
  const nextOver = (k: number): number => ((a - k) * (b - k)) / ((k + 1) * (n - a - b + k + 1));
  const mode = Math.floor(((a + 1) * (b + 1)) / (n + 2));
  let [mass, sum] = [0, 0];
  for (let k = mode, p = 1; p > NEGLIGIBLE; p *= nextOver(k++)) {
    mass += p;
    sum += p * term(k);
  }
  for (let k = mode - 1, p = 1; k >= Math.max(0, a + b - n) && p > NEGLIGIBLE; k--) {
    p /= nextOver(k);
    mass += p;
    sum += p * term(k);
  }
  return sum / mass;
}

/** The same for a column, in which a gap is one more value. */
export function columnBits(filled: Crosstab<unknown>, classWeights: readonly number[], rows: number): number {
  const all = filled.regroup((key) => key);
  const gap = Symbol();
  for (const [c, whole] of classWeights.entries()) {
    const weight = filled.remainder(c, whole);
    if (weight > 0) all.add(gap, c, weight);
  }
  return bitsBeyondChance(all, rows);
}
