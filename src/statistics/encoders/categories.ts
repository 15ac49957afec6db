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

  encode(columns) {
    const cols = columns.length;
    const dictionaries = columns.map(() => new Dictionary<Key>());
    const recoded = columns.map(({ dictionary }, j) => dictionary.map((value) => dictionaries[j].add(String(value))));
    const offsets = offsetsOf(dictionaries.map(({ size }) => size));
    // Shifted by one, so that the code of a missing cell, -1, needs no test.
    const slots = recoded.map((codes, j) =>
      Int32Array.from([offsets[cols], ...codes.map((code) => offsets[j] + code)]),
    );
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
  },
};
