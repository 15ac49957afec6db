import type { Derive } from "./shapes.js";

/** Copies the listed rows of a table to `out`, one after another, and leaves alone the place of each -1. */
export function gatherRows(table: Float64Array, classes: number, rows: Int32Array, out: Float64Array): void {
  for (let i = 0; i < rows.length; i++) {
    if (rows[i] < 0) continue;
    for (let from = rows[i] * classes, to = i * classes, end = to + classes; to < end; ) out[to++] = table[from++];
  }
}

/** The listed rows of a table, in `out`. By default that is a new table, with zeros for each -1. */
export function rowsOf(
  table: Float64Array | Derive,
  rows: Int32Array,
  classes: number,
  out: Float64Array = new Float64Array(rows.length * classes),
): Float64Array {
  if (typeof table === "function") table(rows, out);
  else gatherRows(table, classes, rows, out);
  return out;
}
