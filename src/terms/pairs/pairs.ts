// How much more often a class has two cells together than it would if their columns were independent:
// log((N + 0.5) / (R K / max(n, 1) + 0.5)), where R, K and n are the row sum, column sum and total of the pair's table.
// The sum over the P pairs is scaled by D / P, so that it weighs about as much as the D columns do alone.

import { pairRatio, TABLE } from "../../engine/cells/contract.js";
import type { PairsTerm } from "../../parameters/shapes.js";
import type { Likelihood } from "../likelihood.js";
import { placesAmong } from "../scoring/entries.js";
import { type CellCounts, sizesOf } from "./cell-counts.js";
import type { CellBatch } from "./encoder.js";
import { forEachPair } from "./layout.js";
import { axisOf, Locator } from "./locate.js";
import { pairScores } from "./pair-scores.js";
import { bindOwnScores } from "./scorer.js";

const PRIOR_COUNT = 0.5;
/** A product within this factor of 1 can take any ratio more, and stay in range. */
const SAFE_PRODUCT = 1e100;

export const pairs: Likelihood<readonly CellCounts[], PairsTerm, unknown, CellBatch> = ([
  { columns, pairs: counted },
]) => {
  const { tables, counts, classes } = counted;
  const sizes = sizesOf(columns);
  let pairCount = 0;
  forEachPair(sizes, () => pairCount++);
  const scale = sizes.filter((size) => size > 0).length / Math.max(pairCount, 1);
  const axes = columns.map(axisOf);
  let margins: Float64Array;

  function ownScores(cells: Int32Array, own: Int32Array, weights: Float64Array): Float64Array {
    const { length } = own;
    const rows = { own, weights, products: new Float64Array(length).fill(1), logs: new Float64Array(length) };
    const cellsOf = (j: number): Int32Array => cells.subarray(j * length, (j + 1) * length);
    for (let t = 0, at = 0; t < tables.length; t += TABLE) {
      const [firsts, seconds] = [sizes[tables[t]], sizes[tables[t + 1]]];
      const table = {
        firsts,
        seconds,
        classes,
        counts: counts.subarray(tables[t + 2] * classes),
        margins: margins.subarray(at),
      };
      multiplyWithout(rows, cellsOf(tables[t]), cellsOf(tables[t + 1]), table);
      at += (firsts + seconds + 1) * classes;
    }
    return rows.logs.map((log, i) => scale * (log + Math.log(rows.products[i])));
  }

  return {
    parameters() {
      const derived = pairScores(counted, sizes, PRIOR_COUNT, scale);
      const used = axes.filter(({ size }) => size > 0);
      const places = placesAmong(
        [...axes.keys()],
        used.map(({ column }) => column),
      );
      margins = derived.margins;
      return {
        shape: "pairs",
        axes: used,
        tables: Array.from({ length: tables.length / TABLE }, (_, t) => {
          const [i, j, start] = tables.subarray(t * TABLE);
          const scores = derived.scores.subarray(start * classes, (start + sizes[i] * sizes[j]) * classes);
          return { first: places[i], second: places[j], scores };
        }),
      };
    },
    bindHeldOut: (batch, scorer) => bindOwnScores(scorer.bind(batch), new Locator(batch, axes), ownScores),
    describe: () => [],
  };
};

/** One pair's table, and its margins as `scorePair` lays them out. */
interface PairTable {
  readonly firsts: number;
  readonly seconds: number;
  readonly classes: number;
  readonly counts: Float64Array;
  readonly margins: Float64Array;
}

/** Each row's ratios are multiplied, which saves a logarithm for each. A product that strays far from 1 moves to `logs`. */
interface HeldRows {
  readonly own: Int32Array;
  readonly weights: Float64Array;
  readonly products: Float64Array;
  readonly logs: Float64Array;
}

/**
 * Takes in each row's ratio in its own class, without its weight. A rounded sum is never below one of its terms, so no
 * difference is negative.
 */
function multiplyWithout(
  { own, weights, products, logs }: HeldRows,
  firstCells: Int32Array,
  secondCells: Int32Array,
  { firsts, seconds, classes, counts, margins }: PairTable,
): void {
  for (let i = 0; i < own.length; i++) {
    const a = firstCells[i];
    const b = secondCells[i];
    const c = own[i];
    if ((a | b | c) < 0) continue;
    const weight = weights[i];
    const both = counts[(a * seconds + b) * classes + c] - weight;
    const first = margins[a * classes + c] - weight;
    const second = margins[(firsts + b) * classes + c] - weight;
    const total = margins[(firsts + seconds) * classes + c] - weight;
    const product = products[i] * pairRatio(both, first, second, total, PRIOR_COUNT);
    const strays = product > SAFE_PRODUCT || product * SAFE_PRODUCT < 1;
    if (strays) logs[i] += Math.log(product);
    products[i] = strays ? 1 : product;
  }
}
