// A hash of each row's values and class, by which its copies are found. It is a sum over the filled cells, so neither the
// order of the columns nor an empty one changes it.

import type { Column } from "../../data/column.js";
import { isMissing } from "../../data/records.js";
import { Table } from "../../data/table.js";
import type { Label } from "../../parameters/shapes.js";
import type { TrainingRows } from "../training-rows.js";
import { keepRows } from "./kept-rows.js";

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

/** Adds a value with the given halves, in the column that has the hash `key`, to the two lanes of row i. */
function addCell(lanes: Int32Array, i: number, key: Hash, low: number, high: number): void {
  const first = mix(low ^ key[0]) + high;
  lanes[2 * i] += mix(first ^ key[1]);
  lanes[2 * i + 1] += mix(Math.imul(first, 0x2c1b3c6d) + low + key[0] + key[1]);
}

/** Every fold asks for the hashes of the same values. */
const byDictionary = /* @__PURE__ */ new WeakMap<readonly Label[], Hash[]>();

function addColumn(lanes: Int32Array, column: Column, rows: Int32Array): void {
  const key = hashOf(column.name);
  if (column.type === "number") {
    for (let i = 0; i < rows.length; i++) {
      bits[0] = column.values[rows[i]] + 0;
      if (!Number.isNaN(bits[0])) addCell(lanes, i, key, halves[0], halves[1]);
    }
    return;
  }
  const { codes, dictionary } = column;
  const hashes = byDictionary.get(dictionary) ?? new Array<Hash>(dictionary.length);
  byDictionary.set(dictionary, hashes);
  for (let i = 0; i < rows.length; i++) {
    const code = codes[rows[i]];
    if (code < 0) continue;
    hashes[code] ??= hashOf(dictionary[code]);
    addCell(lanes, i, key, hashes[code][0], hashes[code][1]);
  }
}

/** A whole number from 1 to 2^52 for each of `rows`, which ascend. */
export function hashRows({ batch: { reading }, labels, codes }: TrainingRows, rows: Int32Array): Float64Array {
  const { data, columns } = reading;
  const lanes = new Int32Array(2 * rows.length);
  addColumn(lanes, { name: "\0class", type: "categorical", codes, dictionary: labels }, rows);
  if (data instanceof Table) for (const name of columns.names ?? data.names) addColumn(lanes, data.require(name), rows);
  else {
    for (const [i, { keys, cells }] of keepRows(reading, rows).entries()) {
      for (const [e, cell] of cells.entries())
        if (!isMissing(cell)) addCell(lanes, i, hashOf(keys[e]), ...hashOf(cell));
    }
  }
  return new Float64Array(rows.length).map((_, i) => (lanes[2 * i] >>> 12) * 2 ** 32 + (lanes[2 * i + 1] >>> 0) + 1);
}
