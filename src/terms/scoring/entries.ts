// Lookups and linear parameters both score a sparse block against a table of features x classes.

import { countsKernels } from "../../engine/counts/kernels.js";
import type { Floats } from "../../engine/scratch.js";
import type { SparseBlock } from "../batches/sparse.js";
import type { BlockScorer } from "../scorer.js";

export function entryScorer(table: Floats, classes: number): BlockScorer<SparseBlock> {
  const kernels = countsKernels();
  return ({ starts, indices, values, step }, picks, count, joint) =>
    kernels.scoreCounts(starts, indices, values, step, picks, count, table, classes, joint);
}

/** Tables of scores end to end, with a spare row of zeros for the cells that pick none. */
export function stackScores(tables: readonly { readonly scores: Float64Array }[], classes: number): Float64Array {
  const stacked = new Float64Array(tables.reduce((length, { scores }) => length + scores.length, classes));
  let end = 0;
  for (const { scores } of tables) {
    stacked.set(scores, end);
    end += scores.length;
  }
  return stacked;
}

/** For each of a batch's `columns`, its place among `some` of them, or -1. Both lists ascend. */
export function placesAmong(columns: readonly number[], some: readonly number[]): Int32Array {
  let next = 0;
  return Int32Array.from(columns, (column) => (column === some[next] ? next++ : -1));
}
