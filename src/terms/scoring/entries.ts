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

/** Copies the listed rows of a table to `out`, one after another, and leaves alone the place of each -1. */
export function gatherRows(table: Float64Array, classes: number, rows: Int32Array, out: Float64Array): void {
  for (let i = 0; i < rows.length; i++) {
    if (rows[i] >= 0) for (let c = 0; c < classes; c++) out[i * classes + c] = table[rows[i] * classes + c];
  }
}
