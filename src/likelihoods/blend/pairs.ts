// How much more often a class has two cells together than it would if their columns were independent:
// log((N + 0.5) / (R K / max(n, 1) + 0.5)), where R, K and n are the row sum, column sum and total of the pair's table.
// The sum over the P pairs is scaled by D / P, so that it weighs about as much as the D columns do alone.

import { TABLE } from "../../engine/reference/cells.js";
import type { CellLookup } from "../../scoring/blend/cells.js";
import { type CellCounts, sizesOf } from "../../statistics/blend/cell-counts.js";
import { forEachPair } from "../../statistics/blend/layout.js";
import { remainder } from "../../statistics/counts.js";
import type { Likelihood } from "../likelihood.js";

const PRIOR_COUNT = 0.5;
/** A product within this factor of 1 can take any ratio more, and stay in range. */
const SAFE_PRODUCT = 1e100;

function ratio(both: number, first: number, second: number, total: number): number {
  return (both + PRIOR_COUNT) / ((first * second) / Math.max(total, 1) + PRIOR_COUNT);
}

export const pairs: Likelihood<readonly CellCounts[], CellLookup, Int32Array> = ([totals]) => ({
  parameters: () => parametersOf(totals),
  describe: () => [],
});

function parametersOf({ columns, pairs: { tables, counts, classes } }: CellCounts): CellLookup {
  const sizes = sizesOf(columns);
  let pairCount = 0;
  forEachPair(sizes, () => pairCount++);
  const scale = sizes.filter((size) => size > 0).length / Math.max(pairCount, 1);
  const scores = new Float64Array(counts.length);
  const list = Array.from({ length: tables.length / TABLE }, (_, i) => {
    const [first, second, start] = tables.subarray(i * TABLE, (i + 1) * TABLE);
    const [from, to] = [start * classes, (start + sizes[first] * sizes[second]) * classes];
    const pair = new Pair(first, second, sizes[second], classes, counts.subarray(from, to));
    pair.writeScores(scale, scores.subarray(from, to));
    return pair;
  });

  function ownScores(cells: Int32Array, own: Int32Array, weights: Float64Array): Float64Array {
    const logs = new Float64Array(own.length);
    const products = new Float64Array(own.length).fill(1);
    for (const pair of list) pair.multiplyWithout(cells, own, weights, products, logs);
    return logs.map((log, i) => scale * (log + Math.log(products[i])));
  }

  return { classes, columns, tables, scores, ownScores };
}

/** One pair's table, and its margins by class. */
class Pair {
  readonly #first: number;
  readonly #second: number;
  /** How many cells the second column has. */
  readonly #stride: number;
  readonly #classes: number;
  readonly #counts: Float64Array;
  readonly #firsts: Float64Array;
  readonly #seconds: Float64Array;
  readonly #totals: Float64Array;

  constructor(first: number, second: number, stride: number, classes: number, counts: Float64Array) {
    const firsts = new Float64Array(counts.length / stride);
    const seconds = new Float64Array(stride * classes);
    const totals = new Float64Array(classes);
    for (let a = 0, at = 0; a < firsts.length; a += classes) {
      for (let b = 0; b < seconds.length; b += classes) {
        for (let c = 0; c < classes; c++, at++) {
          firsts[a + c] += counts[at];
          seconds[b + c] += counts[at];
        }
      }
      for (let c = 0; c < classes; c++) totals[c] += firsts[a + c];
    }
    this.#first = first;
    this.#second = second;
    this.#stride = stride;
    this.#classes = classes;
    this.#counts = counts;
    this.#firsts = firsts;
    this.#seconds = seconds;
    this.#totals = totals;
  }

  /** Where a class lacks either cell the ratio is 1, and `scores` keeps its 0. */
  writeScores(scale: number, scores: Float64Array): void {
    const [classes, counts, firsts, seconds] = [this.#classes, this.#counts, this.#firsts, this.#seconds];
    for (let a = 0; a < firsts.length; a += classes) {
      for (let c = 0; c < classes; c++) {
        if (firsts[a + c] === 0) continue;
        for (let b = c, at = a * this.#stride + c; b < seconds.length; b += classes, at += classes) {
          if (seconds[b] > 0)
            scores[at] = scale * Math.log(ratio(counts[at], firsts[a + c], seconds[b], this.#totals[c]));
        }
      }
    }
  }

  /** Multiplies each row's product by its own class's ratio without it. One that grows large or small moves to `logs`. */
  multiplyWithout(
    cells: Int32Array,
    own: Int32Array,
    weights: Float64Array,
    products: Float64Array,
    logs: Float64Array,
  ): void {
    const classes = this.#classes;
    const count = own.length;
    for (let i = 0; i < count; i++) {
      const a = cells[this.#first * count + i];
      const b = cells[this.#second * count + i];
      const c = own[i];
      if ((a | b | c) < 0) continue;
      const weight = weights[i];
      products[i] *= ratio(
        remainder(this.#counts[(a * this.#stride + b) * classes + c], weight),
        remainder(this.#firsts[a * classes + c], weight),
        remainder(this.#seconds[b * classes + c], weight),
        remainder(this.#totals[c], weight),
      );
      if (products[i] < SAFE_PRODUCT && products[i] > 1 / SAFE_PRODUCT) continue;
      logs[i] += Math.log(products[i]);
      products[i] = 1;
    }
  }
}
