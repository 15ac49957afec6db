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
import { type GappedColumn, gappedColumns, gappedTable, isPaired } from "./gaps.js";
import { isPairable, pairsIn, startsIn } from "./layout.js";
import { Locator } from "./locate.js";
import { pairScores } from "./pair-scores.js";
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

  const tables = once(() => {
    const startOf = startsIn(totals.pairs);
    const scaleOf = scalesOf(totals, paired);
    const all = counted.map(([i, j]) => ({
      i,
      j,
      firsts: columns[i].axis.size,
      seconds: columns[j].axis.size,
      counts: gappedTable(totals.pairs, startOf(i, j) as number, columns[i], columns[j]),
      scale: scaleOf(i),
    }));
    return pairScores(all, classes, prior, unit).map((scored, t) => ({ ...all[t], ...scored }));
  });

  /**
   * Each row's ratios in its own class, without its weight. They are multiplied for as long as the scale stays the same
   * and the product stays near 1, which saves a logarithm for each.
   */
  function ownScores(cells: Int32Array, own: Int32Array, held: Float64Array): Float64Array {
    const { length } = own;
    const [products, sums] = [new Float64Array(length).fill(1), new Float64Array(length)];
    for (const [t, { i, j, firsts, seconds, counts, margins, scale }] of tables().entries()) {
      const isLast = scale !== tables()[t + 1]?.scale;
      for (let r = 0; r < length; r++) {
        const a = cells[i * length + r];
        const b = cells[j * length + r];
        const c = own[r];
        if ((a | b | c) >= 0) {
          const both = Math.max(counts[(a * seconds + b) * classes + c] - held[r], 0);
          const first = margins[a * classes + c] - held[r];
          const second = margins[(firsts + b) * classes + c] - held[r];
          const total = margins[(firsts + seconds) * classes + c] - held[r];
          products[r] *= pairRatio(both, first, second, total, prior, unit);
        }
        if (isLast || products[r] > SAFE_PRODUCT || products[r] * SAFE_PRODUCT < 1) {
          sums[r] += scale * Math.log(products[r]);
          products[r] = 1;
        }
      }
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
    bindHeldOut: (batch, scorer) => bindOwnScores(scorer.bind(batch), new Locator(batch, axes), ownScores),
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
