// Finds each value's cell, counts tables of cells, and turns the counts of a pair of columns into scores.

import { addTo, floatAt, intAt, setInt } from "./lib/memory";

const MAX_CELLS = 16;
const SAFE_PRODUCT = 1e100;

/** For each of four edges, 32 bits that are set if it is below `x`. */
function fourBelow(x: v128, edges: usize): v128 {
  return i16x8.narrow_i32x4_s(f64x2.lt(v128.load(edges), x), f64x2.lt(v128.load(edges, 16), x));
}

/** How many of a column's edges are below `value`, with no branch on the data. */
function edgesBelow(value: f64, edges: usize): i32 {
  const x = f64x2.splat(value);
  const skipped = i32(value > load<f64>(edges, 56)) << 3;
  const half = edges + (usize(skipped) << 3);
  const below = i16x8.narrow_i32x4_s(inline.always(fourBelow(x, half)), inline.always(fourBelow(x, half + 32)));
  return skipped + (popcnt(i8x16.bitmask(below)) >> 1);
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

/** Tests whether any of some cells is -1. It may read a few past them. */
function anyLacking(cells: usize, bytes: usize): bool {
  let signs = i32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) signs = v128.or(signs, v128.load(cells + at));
  return i32x4.bitmask(signs) !== 0;
}

/** Writes where each row's slot in one table lies among `slots`. A row that lacks a cell gets `spare`, which lies past them. */
function writeAddresses(
  cells: usize,
  columnBytes: usize,
  table: usize,
  slots: usize,
  slotBytes: usize,
  spare: usize,
  gaps: bool,
  out: usize,
): void {
  const first = cells + load<usize>(table) * columnBytes;
  const second = cells + load<usize>(table, 4) * columnBytes;
  const start = i32x4.splat(i32(slots + load<usize>(table, 8) * slotBytes));
  const stride = v128.load32_splat(table, 12);
  const size = i32x4.splat(i32(slotBytes));
  const spares = i32x4.splat(i32(spare));
  for (let at: usize = 0; at < columnBytes; at += 32) {
    const a = v128.load(first + at);
    const b = v128.load(second + at);
    const c = v128.load(first + at, 16);
    const d = v128.load(second + at, 16);
    // A cell times a stride fits in 16 bits, where multiplying is quicker.
    let low = i32x4.add(start, i32x4.mul(i32x4.add(i16x8.mul(a, stride), b), size));
    let high = i32x4.add(start, i32x4.mul(i32x4.add(i16x8.mul(c, stride), d), size));
    if (gaps) {
      low = i32x4.min_u(spares, v128.or(low, i32x4.shr_s(v128.or(a, b), 31)));
      high = i32x4.min_u(spares, v128.or(high, i32x4.shr_s(v128.or(c, d), 31)));
    }
    v128.store(out + at, low);
    v128.store(out + at, high, 16);
  }
}

/** Takes one table at a time, so that it stays in the cache. */
export function countTables(
  cells: usize,
  cols: i32,
  count: i32,
  tables: usize,
  length: i32,
  ends: usize,
  weights: usize,
  weighted: bool,
  classes: i32,
  spare: i32,
  work: usize,
  counts: usize,
): void {
  const columnBytes = usize(count) << 2;
  const slotBytes = usize(classes) << 3;
  const gaps = anyLacking(cells, usize(cols) * columnBytes);
  for (let t = 0; t < length; t++) {
    const table = tables + (usize(t) << 4);
    writeAddresses(cells, columnBytes, table, counts, slotBytes, counts + usize(spare) * slotBytes, gaps, work);
    for (let own: usize = 0, at = work; own < slotBytes; own += 8) {
      const end = work + (load<usize>(ends + (own >> 1)) << 2);
      for (; !weighted && at + 32 <= end; at += 32) {
        addTo(load<usize>(at) + own, 1);
        addTo(load<usize>(at, 4) + own, 1);
        addTo(load<usize>(at, 8) + own, 1);
        addTo(load<usize>(at, 12) + own, 1);
        addTo(load<usize>(at, 16) + own, 1);
        addTo(load<usize>(at, 20) + own, 1);
        addTo(load<usize>(at, 24) + own, 1);
        addTo(load<usize>(at, 28) + own, 1);
      }
      for (; at < end; at += 4) addTo(load<usize>(at) + own, weighted ? load<f64>(weights + ((at - work) << 1)) : 1);
    }
  }
}

/** Two neighbouring classes, from four slots. */
function sumOfFour(a: usize, b: usize, c: usize, d: usize): v128 {
  return f64x2.add(f64x2.add(v128.load(a), v128.load(b)), f64x2.add(v128.load(c), v128.load(d)));
}

/** Takes four tables at a time, so that they stay in the cache. Past the last table, every row has the spare slot. */
export function scoreTables(
  cells: usize,
  cols: i32,
  picks: usize,
  count: i32,
  tables: usize,
  length: i32,
  scores: usize,
  classes: i32,
  spare: i32,
  work: usize,
  joint: usize,
): void {
  const columnBytes = usize(count) << 2;
  const listBytes = columnBytes + 32;
  const slotBytes = usize(classes) << 3;
  const zeros = scores + usize(spare) * slotBytes;
  const gaps = anyLacking(cells, usize(cols) * columnBytes);
  for (let first = 0; first < length; first += 4) {
    for (let t = first, list = work; t < first + 4; t++, list += listBytes) {
      if (t < length)
        writeAddresses(cells, columnBytes, tables + (usize(t) << 4), scores, slotBytes, zeros, gaps, list);
      else for (let i = 0; i < count; i++) setInt(list, i, i32(zeros));
    }
    if (classes === 2) addTwoClasses(work, listBytes, picks, columnBytes, joint);
    else addClasses(work, listBytes, picks, columnBytes, slotBytes, joint);
  }
}

/** Adds to each picked row its slots in four lists of addresses. */
function addClasses(lists: usize, listBytes: usize, picks: usize, bytes: usize, slotBytes: usize, joint: usize): void {
  for (const end = picks + bytes; picks < end; picks += 4, lists += 4) {
    const a = load<usize>(lists);
    const b = load<usize>(lists + listBytes);
    const c = load<usize>(lists + 2 * listBytes);
    const d = load<usize>(lists + 3 * listBytes);
    const row = joint + load<usize>(picks) * slotBytes;
    for (let at: usize = 0; at < slotBytes; at += 16) {
      const sums = f64x2.add(v128.load(row + at), inline.always(sumOfFour(a + at, b + at, c + at, d + at)));
      inline.always(storeClasses(row + at, sums, at + 8 < slotBytes));
    }
  }
}

/** As `addClasses`, where a slot is one vector. */
function addTwoClasses(lists: usize, listBytes: usize, picks: usize, bytes: usize, joint: usize): void {
  for (const end = picks + bytes; picks < end; picks += 4, lists += 4) {
    const a = load<usize>(lists);
    const b = load<usize>(lists + listBytes);
    const c = load<usize>(lists + 2 * listBytes);
    const d = load<usize>(lists + 3 * listBytes);
    const row = joint + (load<usize>(picks) << 4);
    v128.store(row, f64x2.add(v128.load(row), inline.always(sumOfFour(a, b, c, d))));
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

export function multiplyRatios(
  first: usize,
  second: usize,
  count: i32,
  own: usize,
  held: usize,
  table: usize,
  firsts: i32,
  seconds: i32,
  classes: i32,
  prior: f64,
  unit: f64,
  products: usize,
): bool {
  const margins = table + (usize(firsts * seconds * classes) << 3);
  const least = f64x2(0, unit);
  let safe = true;
  for (let i = 0; i < count; i++) {
    const a = intAt(first, i);
    const b = intAt(second, i);
    const c = intAt(own, i);
    if ((a | b | c) < 0) continue;
    const weight = floatAt(held, i);
    const full = f64x2(
      floatAt(table, (a * seconds + b) * classes + c),
      floatAt(margins, (firsts + seconds) * classes + c),
    );
    // The slot's count, and the table's total.
    const left = f64x2.pmax(f64x2.sub(full, f64x2.splat(weight)), least);
    const sums = (floatAt(margins, a * classes + c) - weight) * (floatAt(margins, (firsts + b) * classes + c) - weight);
    const product =
      floatAt(products, i) * ((f64x2.extract_lane(left, 0) + prior) / (sums / f64x2.extract_lane(left, 1) + prior));
    if (product > SAFE_PRODUCT || product < 1 / SAFE_PRODUCT) safe = false;
    store<f64>(products + (usize(i) << 3), product);
  }
  return safe;
}
