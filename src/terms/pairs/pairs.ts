// How much more often a class has two cells together than it would if their columns were independent:
// log((N + 0.5) / (R K / max(n, 1) + 0.5)), where R, K and n are the row sum, column sum and total of the pair's table.
// The sum over a block's pairs is scaled by its columns over its pairs, so that it weighs about as much as they do alone.

import { countTo, histogram } from "../../data/take.js";
import { pairRatio } from "../../engine/cells/contract.js";
import { once } from "../../once.js";
import type { PairsTerm } from "../../parameters/shapes.js";
import type { Likelihood } from "../likelihood.js";
import { placesAmong } from "../scoring/entries.js";
import { type CellCounts, sizesOf } from "./cell-counts.js";
import type { CellBatch } from "./encoder.js";
import { type CountedPair, firstRowsScorer } from "./first-rows.js";
import { type GappedColumn, gappedColumns, gappedTable, isPaired } from "./gaps.js";
import { isPairable, pairsIn, startsIn } from "./layout.js";
import { Locator } from "./locate.js";
import { type PairScores, type PairTable, pairScores } from "./pair-scores.js";
import { bindOwnScores } from "./scorer.js";

const PRIOR_COUNT = 0.5;
/** A product within this factor of 1 can take any ratio more, and stay in range. */
const SAFE_PRODUCT = 1e100;

export const pairs: Likelihood<readonly CellCounts[], PairsTerm, unknown, CellBatch> = (
  [totals],
  { weights, unit },
) => {
  const classes = weights.length;
  const prior = PRIOR_COUNT * unit;
  const columns = gappedColumns(totals, weights);
  // A ring pairs a column of one cell too, which counts where a class has a weight below 1.
  const hasPairs = (column: GappedColumn): boolean =>
    totals.pairing.ring ? isPairable(column.axis.size) : isPaired(column);
  const paired = columns.filter(hasPairs);
  const axes = paired.map(({ axis }) => axis);
  const counted = pairsIn(totals.pairs).filter((pair) => pair.every((j) => hasPairs(columns[j])));

  const placed = once((): CountedPair[] => {
    const startOf = startsIn(totals.pairs);
    const scaleOf = scalesOf(totals, paired);
    return counted.map(([i, j]) => ({ i, j, start: startOf(i, j) as number, scale: scaleOf(i) }));
  });

  const tables = once(() => {
    const all = placed().map(({ i, j, start, scale }) => ({
      firsts: columns[i].axis.size,
      seconds: columns[j].axis.size,
      counts: gappedTable(totals.pairs, start, columns[i], columns[j]),
      scale,
    }));
    return pairScores(all, classes, prior, unit).map(({ scores, margins }, t) => {
      const [{ i, j }, { firsts, seconds, counts, scale }] = [placed()[t], all[t]];
      return { i, j, firsts, seconds, counts, scale, scores, margins };
    });
  });

  /**
   * Each row's ratios in its own class, without its weight. They are multiplied for as long as the scale stays the same
   * and the product stays near 1, which saves a logarithm for each.
   */
  function ownScores(cells: Int32Array, own: Int32Array, held: Float64Array): Float64Array {
    const [products, sums] = [new Float64Array(own.length).fill(1), new Float64Array(own.length)];
    for (const [t, table] of tables().entries()) {
      const isSafe = multiplyRatios(table, cells, own, held, unit, products);
      if (isSafe && table.scale === tables()[t + 1]?.scale) continue;
      for (let r = 0; r < own.length; r++) sums[r] += table.scale * Math.log(products[r]);
      products.fill(1);
    }
    return sums;
  }

  return {
    silent: counted.length === 0,
    parameters() {
      const places = placesAmong(
        countTo(columns.length),
        axes.map(({ column }) => column),
      );
      return {
        shape: "pairs",
        axes,
        tables: tables().map(({ i, j, scores }) => ({ first: places[i], second: places[j], scores })),
      };
    },
    firstRows: totals.pairing.ring
      ? undefined
      : () => firstRowsScorer(totals.pairs, columns, placed(), weights, prior, unit),
    bindHeldOut: (batch, scorer) => bindOwnScores(scorer.bind(batch), new Locator(batch, axes), ownScores),
    describe: () => [],
  };
};

/** Multiplies each row's product by its ratio in one table, without its `held` weight. Tests that all can take another. */
function multiplyRatios(
  { i, j, firsts, seconds, counts, margins }: PairTable & PairScores & { readonly i: number; readonly j: number },
  cells: Int32Array,
  own: Int32Array,
  held: Float64Array,
  unit: number,
  products: Float64Array,
): boolean {
  const { length } = own;
  const classes = (margins.length / (firsts + seconds + 1)) | 0;
  let isSafe = true;
  for (let r = 0; r < length; r++) {
    const a = cells[i * length + r];
    const b = cells[j * length + r];
    const c = own[r];
    if ((a | b | c) < 0) continue;
    const weight = held[r];
    const both = counts[(a * seconds + b) * classes + c] - weight;
    const first = margins[a * classes + c] - weight;
    const second = margins[(firsts + b) * classes + c] - weight;
    const total = margins[(firsts + seconds) * classes + c] - weight;
    const product = products[r] * pairRatio(Math.max(both, 0), first, second, total, PRIOR_COUNT * unit, unit);
    if (product > SAFE_PRODUCT || product * SAFE_PRODUCT < 1) isSafe = false;
    products[r] = product;
  }
  return isSafe;
}

/** Gives the scale of the pairs in a column's block. A ring counts every column that has cells, and all their pairs. */
function scalesOf(
  { pairing, columns, pairs: { classes } }: CellCounts,
  paired: readonly GappedColumn[],
): (position: number) => number {
  if (pairing.ring) {
    const sizes = sizesOf(columns);
    const scale = sizes.filter(Boolean).length / pairing.pairs(classes).filter(([i, j]) => sizes[i] && sizes[j]).length;
    return () => scale;
  }
  const blocks = Int32Array.from(paired, ({ axis }) => pairing.blockOf(axis.column));
  const sizes = histogram(blocks, columns.length);
  return (position) => 2 / (sizes[pairing.blockOf(position)] - 1);
}
