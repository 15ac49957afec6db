// Finds each value's cell, counts tables of cells, and turns the counts of a pair of columns into scores.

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

/** Takes one table at a time, so that it stays in the cache, and four rows at a time where none has a gap. */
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
  const slotSize = i32x4.splat(classes);
  for (let t = 0; t < 4 * length; t += 4) {
    const first = cells + usize(intAt(tables, t)) * columnBytes;
    const second = cells + usize(intAt(tables, t + 1)) * columnBytes;
    const table = counts + (usize(intAt(tables, t + 2) * classes) << 3);
    const stride = intAt(tables, t + 3);
    const rowSize = i32x4.splat(stride * classes);
    for (let at: usize = 0; at < columnBytes; at += 16) {
      const a = v128.load(first + at);
      const b = v128.load(second + at);
      if (at + 16 <= columnBytes && i32x4.bitmask(v128.or(a, b)) === 0) {
        const indices = i32x4.add(i32x4.add(i32x4.mul(a, rowSize), i32x4.mul(b, slotSize)), v128.load(classOf + at));
        const places = i32x4.add(i32x4.splat(i32(table)), i32x4.shl(indices, 3));
        const added = weights + (at << 1);
        addTo(usize(i32x4.extract_lane(places, 0)), load<f64>(added));
        addTo(usize(i32x4.extract_lane(places, 1)), load<f64>(added, 8));
        addTo(usize(i32x4.extract_lane(places, 2)), load<f64>(added, 16));
        addTo(usize(i32x4.extract_lane(places, 3)), load<f64>(added, 24));
        continue;
      }
      for (let i = i32(at >> 2), end = min(i + 4, count); i < end; i++) {
        if ((intAt(first, i) | intAt(second, i)) < 0) continue;
        const slot = intAt(first, i) * stride + intAt(second, i);
        addTo(table + (usize(slot * classes + intAt(classOf, i)) << 3), floatAt(weights, i));
      }
    }
  }
}

/** Four rows at a time share each table. Past the last pick, the last is written again. */
export function locateSlots(
  cells: usize,
  picks: usize,
  count: i32,
  tables: usize,
  length: i32,
  spare: i32,
  slots: usize,
): void {
  const columnBytes = usize(count) << 2;
  const rowBytes = usize(length) << 2;
  const spares = i32x4.splat(spare);
  for (let i = 0; i < count; i += 4) {
    const own = cells + (usize(i) << 2);
    const out0 = slots + usize(intAt(picks, i)) * rowBytes;
    const out1 = slots + usize(intAt(picks, min(i + 1, count - 1))) * rowBytes;
    const out2 = slots + usize(intAt(picks, min(i + 2, count - 1))) * rowBytes;
    const out3 = slots + usize(intAt(picks, min(i + 3, count - 1))) * rowBytes;
    for (let at: usize = 0, table = tables; at < rowBytes; at += 4, table += 16) {
      const a = v128.load(own + load<usize>(table) * columnBytes);
      const b = v128.load(own + load<usize>(table, 4) * columnBytes);
      const within = i32x4.add(i32x4.mul(a, v128.load32_splat(table, 12)), b);
      const slot = v128.bitselect(
        spares,
        i32x4.add(v128.load32_splat(table, 8), within),
        i32x4.shr_s(v128.or(a, b), 31),
      );
      // Backwards, so that the last pick's own lane replaces those beyond it.
      v128.store32_lane(out3 + at, slot, 3);
      v128.store32_lane(out2 + at, slot, 2);
      v128.store32_lane(out1 + at, slot, 1);
      v128.store32_lane(out0 + at, slot, 0);
    }
  }
}

function multiplyAdd(a: v128, b: v128, c: f64): v128 {
  return f64x2.add(f64x2.mul(a, b), f64x2.splat(c));
}

/** Of positive normal numbers. With x = 2^k m and m within a factor of sqrt(2) of 1, log m = 2 atanh((m - 1) / (m + 1)). */
function logOf(x: v128): v128 {
  const one = f64x2.splat(1);
  const biased = i64x2.shr_u(i64x2.add(x, i64x2.sub(one, f64x2.splat(Math.SQRT1_2))), 52);
  const m = i64x2.add(i64x2.sub(x, i64x2.shl(biased, 52)), one);
  // The low bits of 2^52 hold a whole number as it is.
  const k = f64x2.sub(v128.or(biased, f64x2.splat(4503599627370496)), f64x2.splat(4503599627370496 + 1023));
  const s = f64x2.div(f64x2.sub(m, one), f64x2.add(m, one));
  const z = f64x2.mul(s, s);
  const zz = f64x2.mul(z, z);
  let even = multiplyAdd(f64x2.splat(2.0 / 17), zz, 2.0 / 13);
  let odd = multiplyAdd(f64x2.splat(2.0 / 19), zz, 2.0 / 15);
  even = multiplyAdd(multiplyAdd(multiplyAdd(even, zz, 2.0 / 9), zz, 2.0 / 5), zz, 2.0);
  odd = multiplyAdd(multiplyAdd(multiplyAdd(odd, zz, 2.0 / 11), zz, 2.0 / 7), zz, 2.0 / 3);
  return f64x2.add(f64x2.mul(k, f64x2.splat(Math.LN2)), f64x2.mul(s, f64x2.add(even, f64x2.mul(z, odd))));
}

function storeClasses(out: usize, pair: v128, both: bool): void {
  if (both) v128.store(out, pair);
  else v128.store64_lane(out, pair, 0);
}

/** A vector holds two neighbouring classes. */
export function scorePair(
  table: usize,
  firsts: i32,
  seconds: i32,
  classes: i32,
  prior: f64,
  unit: f64,
  scale: f64,
  margins: usize,
): void {
  const slotBytes = usize(classes) << 3;
  const rowBytes = usize(seconds) * slotBytes;
  const priors = f64x2.splat(prior);
  const zeros = f64x2.splat(0);
  for (let c = 0; c < classes; c += 2) {
    const both = c + 1 < classes;
    const own = table + (usize(c) << 3);
    const rowSums = margins + (usize(c) << 3);
    const columnSums = rowSums + usize(firsts) * slotBytes;
    let total = zeros;
    for (let a: usize = 0; a < usize(firsts); a++) {
      let sum = zeros;
      for (let b: usize = 0; b < rowBytes; b += slotBytes) {
        const count = v128.load(own + a * rowBytes + b);
        sum = f64x2.add(sum, count);
        storeClasses(columnSums + b, a > 0 ? f64x2.add(v128.load(columnSums + b), count) : count, both);
      }
      storeClasses(rowSums + a * slotBytes, sum, both);
      total = f64x2.add(total, sum);
    }
    storeClasses(columnSums + rowBytes, total, both);
    for (let a: usize = 0; a < usize(firsts); a++) {
      const sum = v128.load(rowSums + a * slotBytes);
      // A row of zeros is its own scores.
      if (!v128.any_true(sum)) continue;
      const share = f64x2.div(sum, f64x2.pmax(total, f64x2.splat(unit)));
      for (let b: usize = 0, at = own + a * rowBytes; b < rowBytes; b += slotBytes, at += slotBytes) {
        const expected = f64x2.mul(share, v128.load(columnSums + b));
        const ratio = f64x2.div(f64x2.add(v128.load(at), priors), f64x2.add(expected, priors));
        storeClasses(at, f64x2.mul(f64x2.splat(scale), inline.always(logOf(ratio))), both);
      }
    }
  }
}
