// A hash of each row's values and class, by which its copies are found. It is a sum over the filled cells, so neither the
// order of the columns nor an empty one changes it.

import type { CodedColumn, Column } from "../../data/column.js";
import type { Matrix } from "../../data/matrix.js";
import { Table } from "../../data/table.js";
import type { Label } from "../../parameters/shapes.js";
import type { ModelBatch } from "../terms.js";
import type { TrainingRows } from "../training-rows.js";
import { visitRows } from "./cells.js";

type LabelledRows = Pick<TrainingRows, "batch" | "labels" | "codes">;

/** Two lanes of 32 bits. */
type Hash = readonly [number, number];

const bits = /* @__PURE__ */ new Float64Array(1);
const halves = /* @__PURE__ */ new Int32Array(bits.buffer);

function mix(x: number): number {
  const a = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

function hashOf(value: Label): Hash {
  if (typeof value === "number") {
    bits[0] = value + 0;
    return [halves[0], halves[1]];
  }
  const text = String(value);
  let [low, high] = [0x811c9dc5, text.length];
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = Math.imul(high + text.charCodeAt(i), 0x9e3779b1) ^ (high >>> 15);
  }
  return [low, high];
}

/** A whole number that is not negative. */
export function hashOfLabel(label: Label): number {
  const [low, high] = hashOf(label);
  return mix(mix(low) + high) >>> 0;
}

/** Adds a value with the given halves, in the column whose hash has the halves `key0` and `key1`, to the lanes of row i. */
function addCell(lanes: Int32Array, i: number, key0: number, key1: number, low: number, high: number): void {
  const first = mix((Math.imul(low ^ key0, 0x2c1b3c6d) + (high ^ key1)) | 0);
  lanes[2 * i] = (lanes[2 * i] + first) | 0;
  lanes[2 * i + 1] = (lanes[2 * i + 1] + (Math.imul(first ^ (first >>> 15) ^ low, 0x297a2d39) >>> 1)) | 0;
}

/** The halves of each value's hash, once some row has had it. */
const byDictionary = /* @__PURE__ */ new WeakMap<readonly Label[], Int32Array>();

function addNumbers(lanes: Int32Array, values: Float64Array, rows: Int32Array, key0: number, key1: number): void {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  for (let i = 0; i < rows.length; i++) {
    const r = rows[i];
    const x = values[r];
    // -0 is 0.
    if (!Number.isNaN(x)) addCell(lanes, i, key0, key1, words[2 * r], x === 0 ? 0 : words[2 * r + 1]);
  }
}

function addColumn(lanes: Int32Array, column: Column, rows: Int32Array): void {
  const [key0, key1] = hashOf(column.name);
  if (column.type === "number") addNumbers(lanes, column.values, rows, key0, key1);
  else addCodes(lanes, column, rows, key0, key1);
}

function addCodes(
  lanes: Int32Array,
  { codes, dictionary }: CodedColumn,
  rows: Int32Array,
  key0: number,
  key1: number,
): void {
  const known = byDictionary.get(dictionary) ?? new Int32Array(2 * dictionary.length);
  byDictionary.set(dictionary, known);
  for (let i = 0; i < rows.length; i++) {
    const at = 2 * codes[rows[i]];
    if (at < 0) continue;
    if ((known[at] | known[at + 1]) === 0) known.set(hashOf(dictionary[at / 2]), at);
    addCell(lanes, i, key0, key1, known[at], known[at + 1]);
  }
}

/** Each row's hash, or 0 until it is asked for. Every fold asks for the same rows, with the same classes. */
const byBatch = /* @__PURE__ */ new WeakMap<ModelBatch, Float64Array>();

/** A whole number from 1 to 2^52 for each of `rows`, which ascend. */
export function hashRows(training: LabelledRows, rows: Int32Array): Float64Array {
  const known = byBatch.get(training.batch) ?? new Float64Array(training.batch.rows);
  byBatch.set(training.batch, known);
  const fresh = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (known[rows[i]] === 0) fresh[count++] = rows[i];
  const lanes = lanesOf(training, fresh.subarray(0, count));
  for (let i = 0; i < count; i++) known[fresh[i]] = (lanes[2 * i + 1] >>> 12) * 2 ** 32 + (lanes[2 * i] >>> 0) + 1;
  const hashes = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) hashes[i] = known[rows[i]];
  return hashes;
}

function lanesOf({ batch: { reading }, labels, codes }: LabelledRows, rows: Int32Array): Int32Array {
  const { data, columns } = reading;
  const lanes = new Int32Array(2 * rows.length);
  addColumn(lanes, { name: "\0class", type: "categorical", codes, dictionary: labels }, rows);
  if (data instanceof Table) for (const name of columns.names ?? data.names) addColumn(lanes, data.require(name), rows);
  else if (Array.isArray(data)) for (const [i, r] of rows.entries()) addCell(lanes, i, 0, 0, ...hashOf(data[r] ?? ""));
  else addMatrix(lanes, data as Matrix, rows);
  return lanes;
}

/** A cell that is 0 adds nothing, so a dense row and a sparse one agree. */
function addMatrix(lanes: Int32Array, matrix: Matrix, rows: Int32Array): void {
  const { sparse, cols } = matrix;
  const add = (i: number, j: number, value: number): void => {
    bits[0] = value;
    if (value) addCell(lanes, i, mix(j + 1), j, halves[0], halves[1]);
  };
  if (sparse) {
    const { indptr, indices, data } = sparse;
    for (let i = 0; i < rows.length; i++) {
      for (let e = indptr[rows[i]]; e < indptr[rows[i] + 1]; e++) add(i, indices[e], data[e]);
    }
  } else {
    visitRows(matrix, rows, (i, cells, start) => {
      for (let j = 0; j < cols; j++) add(i, j, cells[start + j]);
    });
  }
}
