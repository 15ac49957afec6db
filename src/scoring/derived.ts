// Linear parameters that are worked out for the features that are asked for. A model that has just learned a row can
// then score the next without making its whole table again.

import { range } from "../data/take.js";
import { gatherRows } from "./entries.js";
import type { EmptyRow, Linear } from "./linear.js";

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
