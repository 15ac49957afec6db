// The sparse rows that a table may hold beside its named columns.

import type { SparseMatrix } from "./matrix.js";

/** @internal */
export interface SparseRows extends SparseMatrix {
  readonly data: Float64Array;
  readonly indices: Int32Array;
  readonly indptr: Int32Array;
}

/**
 * Row `row`'s columns and their values, in place.
 * @internal
 */
export function entriesOf({ data, indices, indptr }: SparseRows, row: number): Pick<SparseRows, "data" | "indices"> {
  const [start, end] = [indptr[row], indptr[row + 1]];
  return { data: data.subarray(start, end), indices: indices.subarray(start, end) };
}

/** @internal */
export function takeSparse(from: SparseRows, rows: ArrayLike<number>): SparseRows {
  const indptr = new Int32Array(rows.length + 1);
  for (let i = 0; i < rows.length; i++) indptr[i + 1] = indptr[i] + from.indptr[rows[i] + 1] - from.indptr[rows[i]];
  const taken = allocate(indptr, from.cols);
  for (let i = 0; i < rows.length; i++) {
    const { data, indices } = entriesOf(from, rows[i]);
    taken.data.set(data, indptr[i]);
    taken.indices.set(indices, indptr[i]);
  }
  return taken;
}

/**
 * The rows of all the parts, as wide as the widest.
 * @internal
 */
export function joinSparse(parts: readonly SparseRows[]): SparseRows {
  if (parts.length === 1) return parts[0];
  const indptr = new Int32Array(parts.reduce((length, { rows }) => length + rows, 1));
  let row = 0;
  for (const part of parts) {
    for (let r = 0; r < part.rows; r++, row++) indptr[row + 1] = indptr[row] + part.indptr[r + 1] - part.indptr[r];
  }
  const joined = allocate(
    indptr,
    parts.reduce((widest, { cols }) => Math.max(widest, cols), 0),
  );
  let at = 0;
  for (const { data, indices } of parts) {
    joined.data.set(data, at);
    joined.indices.set(indices, at);
    at += data.length;
  }
  return joined;
}

function allocate(indptr: Int32Array, cols: number): SparseRows {
  const rows = indptr.length - 1;
  return { rows, cols, indptr, data: new Float64Array(indptr[rows]), indices: new Int32Array(indptr[rows]) };
}
