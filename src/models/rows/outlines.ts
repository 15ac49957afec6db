// An outline is a hash that is far cheaper than a row's own, because it looks at less. Rows whose outlines differ are
// not copies of each other.

import type { Column } from "../../data/column.js";
import type { Matrix } from "../../data/matrix.js";
import { countTo } from "../../data/take.js";
import type { Label } from "../../parameters/shapes.js";
import type { Reading } from "../columns/columns.js";
import { hasCells, takeCells } from "./cells.js";

const MOST_COLUMNS = 8;
/** The columns are chosen among this many, by this many rows. */
const CANDIDATES = 32;
const ROWS_READ = 64;
/** No more columns are taken once their values could combine in this many ways. */
const ENOUGH_WAYS = 2 ** 11;
const SPARSE_ENTRIES = 4;

const float = /* @__PURE__ */ new Float32Array(1);
const word = /* @__PURE__ */ new Int32Array(float.buffer);

// A gap gives 0, whatever the type of its column.

function ofNumber(value: number): number {
  float[0] = value || 0;
  return word[0];
}

function ofWord(cell: Label | null | undefined): number {
  const text = String(cell ?? "");
  return text.length ^ (text.charCodeAt(text.length >> 1) << 12) ^ (text.charCodeAt(text.length - 1) << 20);
}

const then = (outline: number, cell: number): number => Math.imul(outline ^ (outline >>> 15) ^ cell, 0x9e3779b1);

/** The positions of a few columns that tell rows apart well. Any would do, but with these fewer rows share an outline. */
export function outlineColumns(reading: Reading): number[] {
  if (!hasCells(reading)) return [];
  const spread = (among: number, most: number): number[] =>
    countTo(Math.min(among, most)).map((i, _, { length }) => Math.floor((i * among) / length));
  const positions = spread(reading.columns.count, CANDIDATES);
  const candidates = takeCells(reading, positions, Int32Array.from(spread(reading.rows, ROWS_READ))).map(
    (column, k) => ({ position: positions[k], values: differentIn(column) }),
  );
  const chosen: number[] = [];
  let ways = 1;
  for (const { position, values } of candidates.sort((a, b) => b.values - a.values).slice(0, MOST_COLUMNS)) {
    if (ways < ENOUGH_WAYS) chosen.push(position);
    ways *= values;
  }
  return chosen;
}

function differentIn(column: Column): number {
  const sorted = (column.type === "number" ? column.values : column.codes).sort();
  let count = 1;
  for (let i = 1; i < sorted.length; i++) if (sorted[i] > sorted[i - 1]) count++;
  return count;
}

/** One for each of `rows`, which ascend, from the columns at `positions`. Its high bits are the best mixed. */
export function outlineRows(reading: Reading, positions: readonly number[], rows: Int32Array): Int32Array {
  const { data } = reading;
  if (Array.isArray(data)) return rows.map((r) => then(0, ofWord(data[r])));
  const { sparse } = data as Matrix;
  if (sparse) return rows.map((r) => ofRun(sparse.indices, sparse.indptr[r], sparse.indptr[r + 1]));
  const outlines = new Int32Array(rows.length);
  for (const column of takeCells(reading, positions, rows)) addColumn(outlines, column);
  return outlines;
}

function addColumn(outlines: Int32Array, column: Column): void {
  if (column.type === "number") {
    const { values } = column;
    for (let i = 0; i < values.length; i++) outlines[i] = then(outlines[i], ofNumber(values[i]));
    return;
  }
  const { codes, dictionary } = column;
  for (let i = 0; i < codes.length; i++)
    outlines[i] = then(outlines[i], codes[i] < 0 ? 0 : ofWord(dictionary[codes[i]]));
}

function ofRun(values: Int32Array, from: number, to: number): number {
  const step = Math.ceil((to - from) / SPARSE_ENTRIES);
  let outline = 0;
  for (let at = from; at < to; at += step) outline = then(outline, ofNumber(values[at]));
  return outline;
}
