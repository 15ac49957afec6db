// Named categories. They are compared as text, so 2 in a record matches "2" in a file.

import { Dictionary, type Key } from "../../data/dictionary.js";
import type { Label } from "../../data/labels.js";
import type { CodedColumn } from "../../data/table.js";
import type { Batch, Encoder } from "./batch.js";
import { offsetsOf, type SparseBlock, unitBlock } from "./sparse.js";

/** A cell's entry is its column's offset plus its code in that column's dictionary. Missing cells share the last. */
export interface CategoryBatch extends Batch<SparseBlock> {
  readonly dictionaries: readonly Dictionary<Key>[];
  readonly offsets: Float64Array;
}

export type CategoryRow = readonly (Label | null)[];

export const categoryEncoder: Encoder<readonly CodedColumn[], CategoryRow, CategoryBatch, CategoryRow> = {
  encodeRow: (row) => row,

  encode: (columns) =>
    categoryBatch(
      columns.map(({ codes, dictionary: values }) => {
        const dictionary = new Dictionary<Key>();
        return { codes, dictionary, recoded: values.map((value) => dictionary.add(String(value))) };
      }),
    ),
};

/** A column's cells as codes, with -1 for a missing one. */
interface Categories {
  readonly codes: Int32Array;
  readonly dictionary: Dictionary<Key>;
  /** Each code's place in the dictionary, if that is not the code itself. */
  readonly recoded?: readonly number[];
}

export function categoryBatch(columns: readonly Categories[]): CategoryBatch {
  const cols = columns.length;
  const dictionaries = columns.map(({ dictionary }) => dictionary);
  const offsets = offsetsOf(dictionaries.map(({ size }) => size));
  // Shifted by one, so that the code of a missing cell needs no test.
  const slots = columns.map(({ dictionary, recoded }, j) => {
    const slotOf = new Int32Array(1 + (recoded?.length ?? dictionary.size));
    slotOf[0] = offsets[cols];
    for (let code = 0; code + 1 < slotOf.length; code++) slotOf[code + 1] = offsets[j] + (recoded?.[code] ?? code);
    return slotOf;
  });
  return {
    dictionaries,
    offsets,
    rows: columns[0].codes.length,
    width: 2 * cols,
    stage(rows) {
      const block = unitBlock(rows.length, cols);
      const indices = block.indices.array;
      for (const [j, { codes }] of columns.entries()) {
        const slotOf = slots[j];
        for (let i = 0; i < rows.length; i++) indices[i * cols + j] = slotOf[codes[rows[i]] + 1];
      }
      return block;
    },
  };
}
