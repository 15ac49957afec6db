// Helpers that list, count and gather rows by their indices.

import { fail, show } from "../errors.js";

export function byIndex(row: number): string {
  return `Row ${row}`;
}

export function checkRowIndex(index: number, rows: number): void {
  if (!(index >>> 0 === index && index < rows)) fail("INVALID_DATA", `There is no row ${show(index)} among ${rows}.`);
}

/** How often each value below `size` occurs. -1 is left out. */
export function histogram(values: Int32Array, size: number): Int32Array {
  const counts = new Int32Array(size + 1);
  for (let i = 0; i < values.length; i++) counts[values[i] + 1]++;
  return counts.subarray(1);
}

/** The elements of `values` at `rows`, written to `out`. */
export function gather<T, Out extends { [index: number]: T }>(
  values: ArrayLike<T>,
  rows: ArrayLike<number>,
  out: Out,
): Out {
  for (let i = 0; i < rows.length; i++) out[i] = values[rows[i]];
  return out;
}

/** The indices below `length` that pass `test`, ascending. */
export function indicesWhere(length: number, test: (index: number) => boolean): Int32Array {
  const indices = new Int32Array(length);
  let count = 0;
  for (let i = 0; i < length; i++) if (test(i)) indices[count++] = i;
  return count === length ? indices : indices.slice(0, count);
}

/** 0, 1, ..., length - 1. */
export function range(length: number): Int32Array {
  const indices = new Int32Array(length);
  for (let i = 0; i < length; i++) indices[i] = i;
  return indices;
}

/** The array itself if it has `length` elements, or else a copy at least twice as long. */
export function withRoom<T extends Int32Array | Uint8Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const grown = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  grown.set(array);
  return grown;
}

/** The items in order, cut into groups of `size`. The last group may be shorter. */
export function groupsOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, g) => items.slice(g * size, (g + 1) * size));
}

/** As `range`, in a plain array. */
export function countTo(length: number): number[] {
  const indices = new Array<number>(length);
  for (let i = 0; i < length; i++) indices[i] = i;
  return indices;
}

/** Where each of `names` stands among `others`, or -1. Returns nothing if the two lists are the same. */
export function placesByName(names: readonly string[], others: readonly string[]): number[] | undefined {
  if (names.length === others.length && names.every((name, j) => name === others[j])) return undefined;
  const places = new Map(others.map((name, j) => [name, j]));
  return names.map((name) => places.get(name) ?? -1);
}
