// Linear parameters that are worked out for the features that are asked for. A model that has just learned a row can
// then score the next without making its whole table again.

import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import type { SparseBatch, SparseBlock } from "../batches/sparse.js";
import type { BlockScorer, Names, Scorer } from "../scorer.js";
import { entryScorer, gatherRows } from "../scoring/entries.js";
import type { CountRow } from "./encoder.js";
import { type EmptyRow, type Linear, linearScorer } from "./scorer.js";

/** Writes each listed feature's row of a table to `out`, one after another, and leaves alone the place of each -1. */
export type Derive = (features: Int32Array, out: Float64Array) => void;

/** The tables of a `Linear`, by the row. */
export interface Derived {
  readonly classes: number;
  readonly weights: Derive;
  /** Where a feature that is absent scores too. */
  readonly absence?: { readonly offsets: Derive; emptyRow(): EmptyRow };
}

/** The parameters of the listed features, which are numbered from 0 in that order. */
export function tabulate({ classes, weights, absence }: Derived, features: Int32Array): Linear {
  const offsets = absence && tableOf(absence.offsets, features, classes);
  return { shape: "linear", classes, weights: tableOf(weights, features, classes), offsets };
}

export function tableOf(derive: Derive, features: Int32Array, classes: number): Float64Array {
  const table = new Float64Array(features.length * classes);
  derive(features, table);
  return table;
}

/** Makes the table of all `size` features once as many have been derived singly, and so at most doubles the work. */
export function cached(derive: Derive, size: number, classes: number): Derive {
  let derived = 0;
  let table: Float64Array | undefined;
  return (features, out) => {
    if (derived > size) table ??= tableOf(derive, range(size), classes);
    if (table) gatherRows(table, classes, features, out);
    else derive(features, out);
    derived += features.length;
  };
}

/**
 * Of `cols` columns. Sparse rows are scored without a table, until they have had as many entries as it has rows. A fold
 * scores one batch, so the first table is derived straight into scratch memory, and only a second is kept.
 */
export function columnScorer(derived: Derived, cols: number, names: Names): Scorer<SparseBatch, CountRow> {
  let entries = 0;
  let tabulated: Scorer<SparseBatch, CountRow> | undefined;
  const byTable = (): Scorer<SparseBatch, CountRow> => {
    tabulated ??= linearScorer(tabulate(derived, range(cols)), names);
    return tabulated;
  };
  const needsTable = ({ stored }: SparseBatch): boolean =>
    Boolean(tabulated || derived.absence) || entries + stored >= cols;
  return {
    bind(batch) {
      if (tabulated || derived.absence || entries >= cols) return byTable().bind(batch);
      entries += batch.stored;
      return entries < cols ? byEntry(derived) : byScratchTable(derived, cols);
    },
    bindScreen: (batch, baseline) => (needsTable(batch) ? byTable().bindScreen?.(batch, baseline) : undefined),
    scoreRow: (row, contributions) => byTable().scoreRow(row, contributions),
  };
}

function byScratchTable({ classes, weights }: Derived, cols: number): BlockScorer<SparseBlock> {
  const table = engine().scratch.floats(cols * classes);
  weights(range(cols), table.array);
  return entryScorer(table, classes);
}

/** Gives each entry a row of weights of its own. */
function byEntry({ classes, weights }: Derived): BlockScorer<SparseBlock> {
  const { scratch } = engine();
  return (block, picks, count, joint) =>
    scratch.frame(() => {
      const entries = block.starts.array[joint.length / classes];
      const table = scratch.floats(entries * classes);
      const indices = scratch.ints(entries);
      weights(block.indices.array.subarray(0, entries), table.array);
      indices.array.set(range(entries));
      entryScorer(table, classes)({ ...block, indices }, picks, count, joint);
    });
}
