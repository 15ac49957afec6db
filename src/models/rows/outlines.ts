// An outline is a hash that is far cheaper than a row's own, because it looks at less. Rows whose outlines differ are
// not copies of each other.

import type { Column } from "../../data/column.js";
import type { Matrix } from "../../data/matrix.js";
import { Table } from "../../data/table.js";
import type { Label } from "../../parameters/shapes.js";
import type { Reading } from "../columns/columns.js";

const MOST_COLUMNS = 4;
const CELLS_AT_ONCE = 2 ** 12;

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

/** One for each of `rows`, which ascend. Its high bits are the best mixed. */
export function outlineRows({ data, columns }: Reading, rows: Int32Array): Int32Array {
  if (Array.isArray(data)) return rows.map((r) => then(0, ofWord(data[r])));
  if (!(data instanceof Table)) return ofMatrix(data as Matrix, rows);
  const outlines = new Int32Array(rows.length);
  const names = columns.names ?? data.names;
  const step = Math.ceil(names.length / MOST_COLUMNS);
  for (let j = 0; j < names.length; j += step) addColumn(outlines, data.require(names[j]), rows);
  return outlines;
}

function addColumn(outlines: Int32Array, column: Column, rows: Int32Array): void {
  if (column.type === "number") {
    for (let i = 0; i < rows.length; i++) outlines[i] = then(outlines[i], ofNumber(column.values[rows[i]]));
    return;
  }
  const { codes, dictionary } = column;
  for (let i = 0; i < rows.length; i++) {
    outlines[i] = then(outlines[i], codes[rows[i]] < 0 ? 0 : ofWord(dictionary[codes[rows[i]]]));
  }
}

function ofMatrix(matrix: Matrix, rows: Int32Array): Int32Array {
  const { sparse, cols } = matrix;
  if (sparse) return rows.map((r) => ofRun(sparse.indices, sparse.indptr[r], sparse.indptr[r + 1]));
  const outlines = new Int32Array(rows.length);
  const atOnce = Math.ceil(CELLS_AT_ONCE / cols);
  const block = new Float64Array(atOnce * cols);
  for (let first = 0; first < rows.length; first += atOnce) {
    const some = rows.subarray(first, first + atOnce);
    matrix.copyRows(some, block);
    for (let i = 0; i < some.length; i++) outlines[first + i] = ofRun(block, i * cols, (i + 1) * cols);
  }
  return outlines;
}

function ofRun(values: ArrayLike<number>, from: number, to: number): number {
  const step = Math.ceil((to - from) / MOST_COLUMNS);
  let outline = 0;
  for (let at = from; at < to; at += step) outline = then(outline, ofNumber(values[at]));
  return outline;
}
