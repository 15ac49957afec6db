// How much more often a class has two cells together than it would if their columns were independent:
// log((N + 0.5) / (R K / max(n, 1) + 0.5)), where R, K and n are the row sum, column sum and total of the pair's table.
// The sum over a block's pairs is scaled by its columns over its pairs, so that it weighs about as much as they do alone.

import { countTo, histogram } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { cellsKernels } from "../../engine/cells/kernels.js";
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
import { pairScores } from "./pair-scores.js";
import { bindOwnScores, type OwnScores } from "./scorer.js";

const PRIOR_COUNT = 0.5;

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
  function bindRatios(): OwnScores {
    const { scratch } = engine();
    const all = tables();
    const staged = all.map(({ counts, margins }) => {
      const table = scratch.floats(counts.length + margins.length);
      table.array.set(counts);
      table.array.set(margins, counts.length);
      return table;
    });
    return (cells, own, held) => {
      const { multiplyRatios } = cellsKernels();
      const { length } = own;
      const [products, sums] = [scratch.floats(length), new Float64Array(length)];
      products.array.fill(1);
      for (const [t, { i, j, firsts, seconds, scale }] of all.entries()) {
        const [first, second] = [cells.from(i * length), cells.from(j * length)];
        const isSafe = multiplyRatios(
          first,
          second,
          length,
          own,
          held,
          staged[t],
          firsts,
          seconds,
          classes,
          prior,
          unit,
          products,
        );
        if (isSafe && scale === all[t + 1]?.scale) continue;
        const { array } = products;
        for (let r = 0; r < length; r++) sums[r] += scale * Math.log(array[r]);
        array.fill(1);
      }
      return sums;
    };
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
    bindHeldOut: (batch, scorer) => bindOwnScores(scorer.bind(batch), new Locator(batch, axes), bindRatios()),
    describe: () => [],
  };
};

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
