// The cells of a dense or sparse matrix, as counts.

import { failCell, failIndex, type Matrix, type Origin } from "../../data/matrix.js";
import { countsKernels } from "../../engine/counts/kernels.js";
import { MAX_MAGNITUDE } from "../../limits.js";
import type { Domain } from "../../parameters/shapes.js";
import type { Encoder } from "../batches/batch.js";
import { stageCells } from "../batches/dense.js";
import { allocateSparse, type SparseBatch, type SparseBlock, stageSparse, sumRepeats } from "../batches/sparse.js";
import type { Encoding } from "../term.js";

export type Binarize = Encoding["binarize"];

/** What a cell counts for. Throws if it is not of the kind that `binarize` says. */
export function countOf(x: number, binarize: Binarize, origin: Origin, row: number, j: number): number {
  if (Math.abs(x) > MAX_MAGNITUDE) failCell(origin, row, j, x, "is too large to use. Make the cell missing.");
  if (typeof binarize === "number") return x > binarize ? 1 : 0;
  if (binarize === null && (x < 0 || x > 1)) {
    failCell(origin, row, j, x, "is not from 0 to 1. Set binarize to a threshold.");
  }
  if (x < 0) failCell(origin, row, j, x, "is negative, but this model takes counts. Use a Gaussian model.");
  return x;
}

/** An entry for each cell that counts for anything and, where only presence counts, for each missing one. */
export function countEncoder(binarize: Binarize): Encoder<Matrix, SparseBatch> {
  const presence = binarize !== undefined;
  return (matrix) => {
    const { cols } = matrix;
    // Under a negative threshold, the zeros that a sparse matrix leaves out are present.
    const sparse = (binarize ?? 0) >= 0 ? matrix.sparse : undefined;
    const stored = sparse ? sparse.data.length : matrix.rows * cols;
    return {
      features: presence ? 2 * cols : cols,
      marks: presence ? "missing" : undefined,
      stored,
      rows: matrix.rows,
      width: sparse ? 2 + (2 * stored) / Math.max(1, matrix.rows) : 2 * cols,
      stage(rows) {
        const block = sparse ? stageSparse(sparse, rows) : gatherEntries(matrix, rows, binarize);
        if (presence && sparse) sumRepeats(block);
        const { starts, indices, values } = block;
        const count = starts.array[rows.length];
        const least = Math.max(0, binarize ?? 0);
        const plain =
          binarize !== null && countsKernels().entriesWithin(indices, values, count, cols, least, MAX_MAGNITUDE);
        if (!plain) clean(block, matrix, rows, binarize);
        else if (presence) values.array.fill(1, 0, count);
        return block;
      },
    };
  };
}

/** The cells that are not 0 or, given a threshold, those above it. */
function gatherEntries(matrix: Matrix, rows: Int32Array, binarize: Binarize): SparseBlock {
  const cells = stageCells(matrix, rows);
  const block = allocateSparse(rows.length, cells.length);
  const [low, high] = typeof binarize === "number" ? [-MAX_MAGNITUDE, binarize] : [0, 0];
  const { starts, indices, values } = block;
  countsKernels().gatherEntries(cells, rows.length, matrix.cols, low, high, starts, indices, values);
  return block;
}

/** Checks and converts every entry, and drops those that count for nothing. */
function clean(block: SparseBlock, matrix: Matrix, rows: Int32Array, binarize: Binarize): void {
  const { cols } = matrix;
  const starts = block.starts.array;
  const indices = block.indices.array;
  const values = block.values.array;
  let kept = 0;
  for (let i = 0, e = 0; i < rows.length; i++) {
    for (const end = starts[i + 1]; e < end; e++) {
      const j = indices[e];
      if (j >>> 0 >= cols) failIndex(matrix, rows[i], j);
      const missing = Number.isNaN(values[e]);
      const count = missing ? Number(binarize !== undefined) : countOf(values[e], binarize, matrix, rows[i], j);
      indices[kept] = missing ? cols + j : j;
      values[kept] = count;
      if (count > 0) kept++;
    }
    starts[i + 1] = kept;
  }
}

/** An entry for each cell that is filled, and another for its count unless that is 0. */
export function encodeFilledCounts(matrix: Matrix): SparseBatch {
  const { rows, cols } = matrix;
  const stage = (some: Int32Array): SparseBlock => stageFilled(matrix, some);
  return { features: 2 * cols, marks: "filled", stored: 2 * rows * cols, rows, width: 4 * cols, stage };
}

/** The cells that `countOf` takes. */
export function countDomain(binarize?: Binarize): Domain {
  const least = typeof binarize === "number" ? -MAX_MAGNITUDE : 0;
  return { least, most: binarize === null ? 1 : MAX_MAGNITUDE, whole: false };
}

function stageFilled(matrix: Matrix, rows: Int32Array): SparseBlock {
  const { cols } = matrix;
  const staged = stageCells(matrix, rows);
  const block = allocateSparse(rows.length, 2 * staged.length);
  const [cells, starts, indices, values] = [staged.array, block.starts.array, block.indices.array, block.values.array];
  starts[0] = 0;
  for (let i = 0, kept = 0; i < rows.length; starts[++i] = kept) {
    for (let j = 0; j < cols; j++) {
      const x = cells[i * cols + j];
      if (Number.isNaN(x)) continue;
      indices[kept] = j;
      values[kept] = countOf(x, undefined, matrix, rows[i], j);
      if (x > 0) kept++;
      indices[kept] = cols + j;
      values[kept++] = 1;
    }
  }
  return block;
}
