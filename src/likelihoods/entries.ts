// Sparse blocks, which every likelihood that keeps a Tally is counted and scored through.

import { engine } from "../engine/backend.js";
import { countsKernels } from "../engine/counts.js";
import type { Floats, Ints } from "../engine/scratch.js";
import { checkModelSize } from "../limits.js";
import { forEachBatchBlock } from "./blocks.js";
import type { Batch, BlockScorer, Input } from "./likelihood.js";

/** Row i's entries are `starts[i]` up to `starts[i + 1]` of `indices` and `values`. */
export interface Entries {
  readonly starts: Ints;
  readonly indices: Ints;
  readonly values: Floats;
  /** 0 where every entry shares the first value. */
  readonly step: 0 | 1;
}

export function allocateEntries(rows: number, capacity: number, step: Entries["step"] = 1): Entries {
  const { scratch } = engine();
  return {
    starts: scratch.ints(rows + 1),
    indices: scratch.ints(capacity),
    values: scratch.floats(step ? capacity : 1),
    step,
  };
}

/** One entry of value 1 for every cell. The caller writes the indices. */
export function unitEntries(rows: number, cols: number): Entries {
  const entries = allocateEntries(rows, rows * cols, 0);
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

/** Joins the entries of a row that share an index, as SciPy does. Rows in ascending order cost only a look. */
export function sumRepeats(entries: Entries): void {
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

/**
 * Counts a batch. `read` gets each group's features x classes counts, in scratch space, and must copy what it keeps.
 * If `stage` gives nothing, so does this.
 */
export function countEntries<T>(
  input: Input<Entries | undefined>,
  batch: Batch,
  features: number,
  read: (counts: Float64Array) => T,
): T[] | undefined {
  const kernels = countsKernels();
  const { scratch } = engine();
  const size = features * batch.classes;
  checkModelSize(size);
  return scratch.frame(() => {
    const counts = scratch.zeros(batch.groups * size);
    const finished = forEachBatchBlock(input, batch, (block, rows, cells, weights) => {
      if (!block) return false;
      const { starts, indices, values, step } = block;
      return kernels.addCounts(starts, indices, values, step, rows, cells, weights, counts, features, batch.classes);
    });
    if (!finished) return undefined;
    return Array.from({ length: batch.groups }, (_, g) => read(counts.array.subarray(g * size, (g + 1) * size)));
  });
}

/** Scores against a features x classes table in scratch space. */
export function entryScorer(table: Floats, classes: number): BlockScorer<Entries> {
  const kernels = countsKernels();
  return ({ starts, indices, values, step }, picks, count, joint) =>
    kernels.scoreCounts(starts, indices, values, step, picks, count, table, classes, joint);
}

/** Where each of several runs starts when they are laid end to end, and last where they end. */
export function offsetsOf(sizes: readonly number[]): Float64Array {
  const offsets = new Float64Array(sizes.length + 1);
  for (const [j, size] of sizes.entries()) offsets[j + 1] = offsets[j] + size;
  return offsets;
}
