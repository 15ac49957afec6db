// Named categories. They are compared as text, so 2 in a record matches "2" in a file.

import type { CodedColumn } from "../../data/column.js";
import { Dictionary, type Key } from "../../data/dictionary.js";
import { isRun } from "../../data/matrix.js";
import { gather } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { columnsKernels } from "../../engine/columns/kernels.js";
import type { Batch } from "../batches/batch.js";
import { offsetsOf, type SparseBlock, unitBlock } from "../batches/sparse.js";

/** A cell's entry is its column's offset plus its code in that column's dictionary. Missing cells share the last. */
export interface CategoryBatch extends Batch<SparseBlock> {
  readonly dictionaries: readonly Dictionary<Key>[];
  readonly offsets: Float64Array;
}

export function encodeCategories(columns: readonly CodedColumn[]): CategoryBatch {
  return categoryBatch(
    columns.map(({ codes, dictionary: values }) => {
      const dictionary = new Dictionary<Key>();
      const recoded = values.map((value) => dictionary.add(String(value)));
      // Codes change only where two values have the same text.
      return { dictionary, codes: dictionary.size < values.length ? codes.map((code) => recoded[code] ?? -1) : codes };
    }),
  );
}

/** A column's cells as codes, with -1 for a missing one. */
interface Categories {
  readonly codes: Int32Array;
  readonly dictionary: Dictionary<Key>;
}

export function categoryBatch(columns: readonly Categories[]): CategoryBatch {
  const cols = columns.length;
  const dictionaries = columns.map(({ dictionary }) => dictionary);
  const offsets = offsetsOf(dictionaries.map(({ size }) => size));
  return {
    dictionaries,
    offsets,
    rows: columns[0].codes.length,
    width: 2 * cols,
    stage(rows) {
      const { scratch } = engine();
      const { length } = rows;
      const block = unitBlock(length, cols);
      const [stacked, bounds] = [scratch.ints(length * cols), scratch.floats(cols + 1)];
      bounds.array.set(offsets);
      for (const [j, { codes }] of columns.entries()) {
        if (isRun(rows)) stacked.array.set(codes.subarray(rows[0], rows[0] + length), j * length);
        else gather(codes, rows, stacked.from(j * length).array);
      }
      columnsKernels().locateCategories(stacked, length, cols, bounds, block.indices);
      return block;
    },
  };
}
