// The columns of a dense or sparse matrix as terms.

import { type Compressed, failCell, failIndex, isRun, loneRow, type Matrix } from "../data/matrix.js";
import { range } from "../data/take.js";
import { countsKernels } from "../engine/counts.js";
import { checkModelSize, MAX_MAGNITUDE } from "../limits.js";
import { denseInput } from "./blocks.js";
import type { Terms } from "./counts.js";
import { allocateEntries, type Entries, sumRepeats } from "./entries.js";
import { positionalTally } from "./tally.js";

export interface CountSettings {
  readonly cols: number;
  readonly names?: readonly string[];
  /**
   * Set where only presence counts: a cell above this is present, or with `null` cells already run from 0 to 1.
   * Feature `cols + j` then counts the rows in which column j is missing.
   */
  readonly binarize?: number | null;
}

export function countColumns({ cols, names, binarize }: CountSettings): Terms<Matrix, Float64Array> {
  const presence = binarize !== undefined;
  const features = presence ? 2 * cols : cols;
  checkModelSize(features);
  let columns: Int32Array | undefined;

  function countOf(x: number, source: Pick<Matrix, "names" | "where">, row: number, j: number): number {
    if (Math.abs(x) > MAX_MAGNITUDE) failCell(source, row, j, x, "is too large to use. Make the cell missing.");
    if (typeof binarize === "number") return x > binarize ? 1 : 0;
    if (presence && (x < 0 || x > 1)) failCell(source, row, j, x, "is not from 0 to 1. Set binarize to a threshold.");
    if (x < 0) failCell(source, row, j, x, "is negative, but this model takes counts. Use a Gaussian model.");
    return x;
  }

  /** Checks and converts every entry, and drops those that count for nothing. */
  function clean(entries: Entries, matrix: Matrix, rows: Int32Array): void {
    const starts = entries.starts.array;
    const indices = entries.indices.array;
    const values = entries.values.array;
    let kept = 0;
    for (let i = 0, e = 0; i < rows.length; i++) {
      for (const end = starts[i + 1]; e < end; e++) {
        const j = indices[e];
        if (j >>> 0 >= cols) failIndex(matrix, rows[i], j);
        const missing = Number.isNaN(values[e]);
        const count = missing ? Number(presence) : countOf(values[e], matrix, rows[i], j);
        indices[kept] = missing ? cols + j : j;
        values[kept] = count;
        if (count > 0) kept++;
      }
      starts[i + 1] = kept;
    }
  }

  return {
    statistic: positionalTally(features),

    encode(matrix) {
      // Under a negative threshold, the zeros that a sparse matrix leaves out are present.
      const sparse = (binarize ?? 0) >= 0 ? matrix.sparse : undefined;
      const stored = sparse ? sparse.data.length : matrix.rows * cols;
      return {
        features,
        stored,
        rows: matrix.rows,
        width: sparse ? 2 + (2 * stored) / Math.max(1, matrix.rows) : 2 * cols,
        footprint: features,
        stage(rows) {
          const entries = sparse ? copyEntries(sparse, rows) : gatherEntries(matrix, rows, binarize);
          if (presence && sparse) sumRepeats(entries);
          const { starts, indices, values } = entries;
          const count = starts.array[rows.length];
          const least = Math.max(0, binarize ?? 0);
          const plain =
            binarize !== null && countsKernels().entriesWithin(indices, values, count, cols, least, MAX_MAGNITUDE);
          if (!plain) clean(entries, matrix, rows);
          else if (presence) values.array.fill(1, 0, count);
          return entries;
        },
      };
    },

    features() {
      columns ??= range(cols);
      return columns;
    },
    gaps: () => (j) => cols + j,
    locate: () => undefined,

    read(row, _, contributions, visit) {
      const source = loneRow(names);
      for (let j = 0; j < cols; j++) {
        if (Number.isNaN(row[j])) contributions.skip(names?.[j] ?? j, row[j]);
        else visit(j, countOf(row[j], source, 0, j), contributions.add(names?.[j] ?? j, row[j]));
      }
      return undefined;
    },

    describe: ({ counts, classes }) => ({
      kind: "terms",
      feature: "columns",
      values: names ?? Array.from(range(cols)),
      counts: counts.slice(0, cols * classes),
    }),
  };
}

/** The cells that are not 0 or, given a threshold, those above it. */
function gatherEntries(matrix: Matrix, rows: Int32Array, threshold: number | null | undefined): Entries {
  const block = denseInput(matrix, 0).stage(rows).values;
  const entries = allocateEntries(rows.length, block.length);
  const [low, high] = typeof threshold === "number" ? [-MAX_MAGNITUDE, threshold] : [0, 0];
  const { starts, indices, values } = entries;
  countsKernels().gatherEntries(block, rows.length, matrix.cols, low, high, starts, indices, values);
  return entries;
}

/** Some rows of a sparse matrix, as they are. */
export function copyEntries({ data, indices, indptr }: Compressed, rows: Int32Array): Entries {
  let count = 0;
  for (let i = 0; i < rows.length; i++) count += indptr[rows[i] + 1] - indptr[rows[i]];
  const entries = allocateEntries(rows.length, count);
  const starts = entries.starts.array;
  const toIndices = entries.indices.array;
  const toValues = entries.values.array;
  starts[0] = 0;
  for (let i = 0; i < rows.length; i++) starts[i + 1] = starts[i] + indptr[rows[i] + 1] - indptr[rows[i]];
  if (isRun(rows)) {
    const first = indptr[rows[0]];
    toIndices.set(indices.subarray(first, first + count));
    toValues.set(data.subarray(first, first + count));
    return entries;
  }
  for (let i = 0; i < rows.length; i++) {
    for (let from = indptr[rows[i]], to = starts[i]; to < starts[i + 1]; from++, to++) {
      toIndices[to] = indices[from];
      toValues[to] = data[from];
    }
  }
  return entries;
}
