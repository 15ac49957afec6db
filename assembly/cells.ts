// Finds each value's cell, and counts or scores tables of cells. The loops take one table at a time, so that it stays
// in the cache while the rows go by.

import { addTo, floatAt, intAt, setInt } from "./lib/memory";

const MAX_CELLS = 16;

/** A binary search with no branch on the data: how many of the first 15 edges are below `x`. */
function edgesBelow(x: f64, edges: usize): i32 {
  let at = edges + (usize(x > load<f64>(edges, 56)) << 6);
  at += usize(x > load<f64>(at, 24)) << 5;
  at += usize(x > load<f64>(at, 8)) << 4;
  return i32((at - edges) >> 3) + i32(x > load<f64>(at));
}

export function firstOutside(numbers: usize, rows: i32, cols: i32, from: i32, edges: usize, bounds: usize): i32 {
  for (let k = from / rows, at = from; k < cols; k++) {
    const own = edges + (usize(k * MAX_CELLS) << 3);
    const ranges = bounds + (usize(k * MAX_CELLS) << 4);
    for (const end = (k + 1) * rows; at < end; at++) {
      const x = floatAt(numbers, at);
      const range = ranges + (usize(inline.always(edgesBelow(x, own))) << 4);
      if (!(x >= load<f64>(range) && x <= load<f64>(range, 8)) && x === x) return at;
    }
  }
  return -1;
}

export function locateCells(
  numbers: usize,
  rows: i32,
  cols: i32,
  positions: usize,
  picks: usize,
  count: i32,
  edges: usize,
  cells: usize,
): bool {
  for (let k = 0; k < cols; k++) {
    const column = numbers + (usize(k * rows) << 3);
    const own = edges + (usize(k * MAX_CELLS) << 3);
    const out = cells + (usize(intAt(positions, k) * count) << 2);
    for (let i = 0; i < count; i++) {
      const x = floatAt(column, intAt(picks, i));
      if (abs(x) === Infinity) return false;
      setInt(out, i, inline.always(edgesBelow(x, own)) | -i32(x !== x));
    }
  }
  return true;
}

export function countTables(
  cells: usize,
  count: i32,
  tables: usize,
  length: i32,
  classOf: usize,
  weights: usize,
  classes: i32,
  counts: usize,
): void {
  const columnBytes = usize(count) << 2;
  const slotBytes = usize(classes) << 3;
  for (let t = 0; t < 4 * length; t += 4) {
    const first = cells + usize(intAt(tables, t)) * columnBytes;
    const second = cells + usize(intAt(tables, t + 1)) * columnBytes;
    const table = counts + usize(intAt(tables, t + 2)) * slotBytes;
    const stride = intAt(tables, t + 3);
    for (let at: usize = 0; at < columnBytes; at += 4) {
      const a = load<i32>(first + at);
      const b = load<i32>(second + at);
      if ((a | b) < 0) continue;
      const slot = table + usize(a * stride + b) * slotBytes;
      addTo(slot + (load<usize>(classOf + at) << 3), load<f64>(weights + (at << 1)));
    }
  }
}

export function scoreTables(
  cells: usize,
  picks: usize,
  count: i32,
  tables: usize,
  length: i32,
  scores: usize,
  classes: i32,
  joint: usize,
): void {
  const columnBytes = usize(count) << 2;
  const slotBytes = usize(classes) << 3;
  const pairedBytes = slotBytes & ~15;
  for (let t = 0; t < 4 * length; t += 4) {
    const first = cells + usize(intAt(tables, t)) * columnBytes;
    const second = cells + usize(intAt(tables, t + 1)) * columnBytes;
    const table = scores + usize(intAt(tables, t + 2)) * slotBytes;
    const stride = intAt(tables, t + 3);
    for (let at: usize = 0; at < columnBytes; at += 4) {
      const a = load<i32>(first + at);
      const b = load<i32>(second + at);
      if ((a | b) < 0) continue;
      const slot = table + usize(a * stride + b) * slotBytes;
      const out = joint + load<usize>(picks + at) * slotBytes;
      for (let c: usize = 0; c < pairedBytes; c += 16) {
        v128.store(out + c, f64x2.add(v128.load(out + c), v128.load(slot + c)));
      }
      if (classes & 1) addTo(out + pairedBytes, load<f64>(slot + pairedBytes));
    }
  }
}
