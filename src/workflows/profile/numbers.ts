// A column of numbers by class, in memory that does not grow with the rows.

import { withLowBits } from "../../engine/sketch/low-bits.js";
import { firstNotBelow } from "../../parameters/axis.js";
import type { ObservedMoments } from "../../terms/likelihood.js";
import { Crosstab } from "./crosstab.js";

const MOST_BINS = 16;
const MOST_CELLS = 1024;
const FRACTION_BITS = 52;

/** A stretch of the sorted cells, from `from` up to `to`. */
type Run = readonly [from: number, to: number];

export class NumberSketch {
  /** Values lose as few low bits as leaves MOST_CELLS of them, which does not depend on their order. */
  #cells = new Crosstab<number>();
  #lostBits = 0;
  readonly #moments: { weight: number; mean: number; squares: number }[] = [];

  add(x: number, c: number, weight: number): void {
    this.#cells.add(withLowBits(x, this.#lostBits, false), c, weight);
    if (this.#cells.totals.size > MOST_CELLS && this.#lostBits < FRACTION_BITS) this.#coarsen();
    this.#moments[c] ??= { weight: 0, mean: 0, squares: 0 };
    const moments = this.#moments[c];
    const step = x - moments.mean;
    moments.weight += weight;
    moments.mean += step * (weight / moments.weight);
    moments.squares += weight * step * (x - moments.mean);
  }

  #coarsen(): void {
    const cells = [...this.#cells.totals.keys()];
    const coarse = (x: number): number => withLowBits(x, this.#lostBits, false);
    do this.#lostBits++;
    while (this.#lostBits < FRACTION_BITS && new Set(cells.map(coarse)).size > MOST_CELLS);
    this.#cells = this.#cells.regroup(coarse);
  }

  /** Whether a box would hide it: it has few values, or one of them is in most rows. */
  get isLumpy(): boolean {
    const weights = [...this.#cells.totals.values()];
    return weights.length <= MOST_BINS || 2 * Math.max(...weights) > weights.reduce((a, b) => a + b);
  }

  /** Nothing, for a class with no value. */
  momentsOf(c: number): ObservedMoments | undefined {
    if (!this.#moments[c]) return undefined;
    const { weight, mean, squares } = this.#moments[c];
    return { weight, mean, deviation: Math.sqrt(squares / weight) };
  }

  /** For each share, the least value that so much of a class does not exceed. The class must have values. */
  quantilesOf(c: number, shares: readonly number[]): number[] {
    const { values, before } = cumulated(this.#cells.byClass[c]);
    const total = before[values.length] * (1 - 1e-12);
    return shares.map((share) => values[firstNotBelow(before, 1, values.length, share * total) - 1]);
  }

  /** Bins of about equal weight, keyed by their index, and the least and the greatest value of each. */
  bins(): { crosstab: Crosstab<number>; ranges: [number, number][] } {
    const { values, before } = cumulated(this.#cells.totals);
    const ranges = runsOf(before).map(([from, to]): [number, number] => [values[from], values[to - 1]]);
    const tops = ranges.map(([, top]) => top);
    return { crosstab: this.#cells.regroup((x) => firstNotBelow(tops, 0, tops.length, x)), ranges };
  }
}

/** The values in order, and the weight before each. One more gives the total. */
function cumulated(weights: ReadonlyMap<number, number>): { values: Float64Array; before: number[] } {
  const values = Float64Array.from(weights.keys()).sort();
  const before = [0];
  for (const value of values) before.push(before[before.length - 1] + (weights.get(value) as number));
  return { values, before };
}

/** Halves the heaviest run again and again. Unlike cuts at quantiles, that wastes no bin on a value that most rows have. */
function runsOf(before: readonly number[]): Run[] {
  const weightOf = ([from, to]: Run): number => (to - from > 1 ? before[to] - before[from] : 0);
  const runs: Run[] = before.length > 1 ? [[0, before.length - 1]] : [];
  while (runs.length < MOST_BINS && runs.some(weightOf)) {
    const heaviest = runs.reduce((a, b) => (weightOf(b) > weightOf(a) ? b : a));
    const [from, to] = heaviest;
    const half = (before[from] + before[to]) / 2;
    const above = firstNotBelow(before, from + 1, to - 1, half);
    const cut = above > from + 1 && half - before[above - 1] < before[above] - half ? above - 1 : above;
    runs.splice(runs.indexOf(heaviest), 1, [from, cut], [cut, to]);
  }
  return runs;
}
