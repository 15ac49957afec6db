// Rows as lists of entries, which is the form in which counts, categories and words all reach the kernels.

import type { Dictionary, Key } from "../../data/dictionary.js";
import type { Compressed } from "../../data/matrix.js";
import { engine } from "../../engine/backend.js";
import type { Floats, Ints } from "../../engine/scratch.js";
import type { Batch } from "./batch.js";

/** Rows that count their features: the columns of a matrix, or the words of a text. */
export interface SparseBatch extends Batch<SparseBlock> {
  /** Entries have indices below this. */
  readonly features: number;
  /** At least the number of entries in all the rows. */
  readonly stored: number;
  /** The columns that the indices stand for, if they have been numbered afresh. */
  readonly keys?: Dictionary<Key>;
  /** Where it matters which cells are missing: what an entry at `cols + j` says of column j. */
  readonly marks?: "missing" | "filled";
}

/** Row i's entries are `starts[i]` up to `starts[i + 1]` of `indices` and `values`. */
export interface SparseBlock {
  readonly starts: Ints;
  readonly indices: Ints;
  readonly values: Floats;
  /** 0 where every entry shares the first value. */
  readonly step: 0 | 1;
}

export function allocateSparse(rows: number, capacity: number, step: SparseBlock["step"] = 1): SparseBlock {
  const { scratch } = engine();
  return {
    starts: scratch.ints(rows + 1),
    indices: scratch.ints(capacity),
    values: scratch.floats(step ? capacity : 1),
    step,
  };
}

/** One entry of value 1 for every cell. The caller writes the indices. */
export function unitBlock(rows: number, cols: number): SparseBlock {
  const entries = allocateSparse(rows, rows * cols, 0);
  const starts = entries.starts.array;
  for (let i = 0; i <= rows; i++) starts[i] = i * cols;
  entries.values.array.fill(1);
  return entries;
}

function ascends(starts: Int32Array, indices: Int32Array): boolean {
  for (let i = 1; i < starts.length; i++) {
    for (let e = starts[i - 1] + 1, end = starts[i]; e < end; e++) if (indices[e - 1] >= indices[e]) return false;
  }
  return true;
}

/** Joins the entries of a row that share an index, as SciPy does. Rows in ascending order are only read. */
export function sumRepeats(entries: SparseBlock): void {
  const starts = entries.starts.array;
  const indices = entries.indices.array;
  const values = entries.values.array;
  if (ascends(starts, indices)) return;
  let kept = 0;
  for (let i = 1, e = 0; i < starts.length; i++) {
    const places = new Map<number, number>();
    for (const end = starts[i]; e < end; e++) {
      const place = places.get(indices[e]);
      if (place !== undefined) values[place] += values[e];
      else {
        places.set(indices[e], kept);
        indices[kept] = indices[e];
        values[kept++] = values[e];
      }
    }
    starts[i] = kept;
  }
}

/** With fewer entries than this, making views costs more than copying one by one. */
const SHORTEST_COPY = 64;

/** Some rows of a sparse matrix, as they are. */
export function stageSparse({ data, indices, indptr }: Compressed, rows: Int32Array): SparseBlock {
  let count = 0;
  for (let i = 0; i < rows.length; i++) count += indptr[rows[i] + 1] - indptr[rows[i]];
  const entries = allocateSparse(rows.length, count);
  const starts = entries.starts.array;
  const toIndices = entries.indices.array;
  const toValues = entries.values.array;
  starts[0] = 0;
  for (let i = 0; i < rows.length; i++) starts[i + 1] = starts[i] + indptr[rows[i] + 1] - indptr[rows[i]];
  // Folds leave rows in runs, and a run is copied at once.
  for (let i = 0, end = 1; i < rows.length; i = end++) {
    while (end < rows.length && rows[end] === rows[end - 1] + 1) end++;
    const first = indptr[rows[i]];
    const last = indptr[rows[end - 1] + 1];
    if (last - first >= SHORTEST_COPY) {
      toIndices.set(indices.subarray(first, last), starts[i]);
      toValues.set(data.subarray(first, last), starts[i]);
      continue;
    }
    for (let from = first, to = starts[i]; from < last; from++, to++) {
      toIndices[to] = indices[from];
      toValues[to] = data[from];
    }
  }
  return entries;
}

/** Where each of some lists starts, once they are laid end to end, and then where the last one ends. */
export function offsetsOf(sizes: readonly number[]): Float64Array {
  const offsets = new Float64Array(sizes.length + 1);
  for (const [j, size] of sizes.entries()) offsets[j + 1] = offsets[j] + size;
  return offsets;
}
