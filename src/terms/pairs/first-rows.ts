// A model that learns between predictions scores few rows, which need only their own slots of each table.

import { rowOn } from "../../parameters/axis.js";
import { addRow, type Tally } from "../../parameters/tally.js";
import { type GappedColumn, gappedTable } from "./gaps.js";
import type { PairCounts } from "./layout.js";
import { pairScores } from "./pair-scores.js";

/** Scoring this many rows by their own slots costs about as much as deriving every table. */
const FEW_ROWS = 32;

export interface CountedPair {
  readonly i: number;
  readonly j: number;
  /** The first slot of its table. */
  readonly start: number;
  readonly scale: number;
}

/**
 * Scores a row and returns true, until it has scored a few. With gaps as cells, a table's margins are its columns' own
 * counts. If those are whole, the table of two by two around a slot gives that slot the very same score.
 */
export function firstRowsScorer(
  counts: PairCounts,
  columns: readonly GappedColumn[],
  pairs: readonly CountedPair[],
  weights: Float64Array,
  prior: number,
  unit: number,
): (tally: Tally) => boolean {
  const { classes } = counts;
  const length = pairs.length * classes;
  let rowsLeft = columns.every((column) => areWhole(column.counts.counts)) ? FEW_ROWS : 0;

  /** Each pair's classes stand as further classes of one table. A pair with no slot is left as zeros, and scores 0. */
  function aroundSlots(cells: readonly number[]): Float64Array {
    const around = new Float64Array(4 * length);
    for (let t = 0; t < pairs.length; t++) {
      const { i, j, start } = pairs[t];
      const [first, second, a, b] = [columns[i], columns[j], cells[i], cells[j]];
      if ((a | b) < 0) continue;
      const table = gappedTable(counts, start, first, second);
      const [slot, rowSums, columnSums] = [a * second.axis.size + b, first.counts.counts, second.counts.counts];
      for (let c = 0, at = t * classes; c < classes; c++, at++) {
        const both = table[slot * classes + c];
        around[at] = both;
        around[at + length] = rowSums[a * classes + c] - both;
        around[at + 2 * length] = columnSums[b * classes + c] - both;
        around[at + 3 * length] = weights[c] - around[at + length] - around[at + 2 * length] - both;
      }
    }
    return around;
  }

  return ({ row, sums }) => {
    if (rowsLeft === 0) return false;
    rowsLeft--;
    const around = aroundSlots(columns.map(({ axis }) => (axis.size > 0 ? rowOn(axis, row[axis.column]) : -1)));
    const [{ scores }] = pairScores([{ firsts: 2, seconds: 2, counts: around, scale: 1 }], length, prior, unit);
    for (let t = 0; t < pairs.length; t++) addRow(sums, scores, t, pairs[t].scale);
    return true;
  };
}

function areWhole(counts: Float64Array): boolean {
  for (let at = 0; at < counts.length; at++) if (!Number.isSafeInteger(counts[at])) return false;
  return true;
}
