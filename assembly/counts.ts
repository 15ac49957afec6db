// Sparse rows of counts: gathering them, adding them up, and scoring them. A vector holds two neighbouring classes.

import { addTo, floatAt, intAt, setInt } from "./lib/memory";

/** A bit for each of 4 cells that lies in [low, high]. */
function inside(cells: usize, onePoint: bool, low: v128, high: v128): i32 {
  const a = v128.load(cells);
  const b = v128.load(cells, 16);
  const first = onePoint ? f64x2.eq(a, low) : v128.and(f64x2.ge(a, low), f64x2.le(a, high));
  const second = onePoint ? f64x2.eq(b, low) : v128.and(f64x2.ge(b, low), f64x2.le(b, high));
  return i32x4.bitmask(i32x4.shuffle(first, second, 0, 2, 4, 6));
}

/** A bit for each of `count` cells, up to 64, that lies outside [low, high]. */
function outside(cells: usize, count: i32, onePoint: bool, low: v128, high: v128): u64 {
  let bits: u64 = 0;
  for (let at = cells + (usize((count - 1) & ~7) << 3); at >= cells; at -= 64) {
    const later = inline.always(inside(at + 32, onePoint, low, high));
    bits = (bits << 8) | u64((later << 4) | inline.always(inside(at, onePoint, low, high)));
  }
  return ~bits & (~u64(0) >> (64 - count));
}

/** Tests 64 cells at a time with no branch on their values, and then visits only those that are kept. */
export function gatherEntries(
  block: usize,
  rows: i32,
  cols: i32,
  low: f64,
  high: f64,
  starts: usize,
  indices: usize,
  values: usize,
): void {
  const lows = f64x2.splat(low);
  const highs = f64x2.splat(high);
  let kept = 0;
  for (let r = 0; r < rows; r++) {
    setInt(starts, r, kept);
    const row = block + (usize(r * cols) << 3);
    for (let first = 0; first < cols; first += 64) {
      const cells = row + (usize(first) << 3);
      const count = min(64, cols - first);
      let bits =
        low === high
          ? inline.always(outside(cells, count, true, lows, highs))
          : inline.always(outside(cells, count, false, lows, highs));
      for (; bits !== 0; bits &= bits - 1, kept++) {
        const j = first + i32(ctz(bits));
        setInt(indices, kept, j);
        store<f64>(values + (usize(kept) << 3), floatAt(row, j));
      }
    }
  }
  setInt(starts, rows, kept);
}

export function entriesWithin(indices: usize, values: usize, count: i32, features: i32, low: f64, high: f64): bool {
  const lows = f64x2.splat(low);
  const highs = f64x2.splat(high);
  const limit = i32x4.splat(features);
  let within = i32x4.splat(-1);
  let e = 0;
  for (; e + 4 <= count; e += 4) {
    const first = v128.load(values + (usize(e) << 3));
    const second = v128.load(values + (usize(e) << 3), 16);
    const above = v128.and(f64x2.gt(first, lows), f64x2.gt(second, lows));
    const below = v128.and(f64x2.le(first, highs), f64x2.le(second, highs));
    const known = i32x4.lt_u(v128.load(indices + (usize(e) << 2)), limit);
    within = v128.and(within, v128.and(known, v128.and(above, below)));
  }
  for (; e < count; e++) {
    const x = floatAt(values, e);
    if (!(x > low && x <= high && u32(intAt(indices, e)) < u32(features))) return false;
  }
  return i32x4.all_true(within);
}

export function addCounts(
  starts: usize,
  indices: usize,
  values: usize,
  step: i32,
  rows: i32,
  strata: usize,
  weights: usize,
  counts: usize,
  features: i32,
  classes: i32,
): void {
  const featureBytes = usize(classes) << 3;
  for (let r = 0; r < rows; r++) {
    const stratum = usize(intAt(strata, r));
    const column = counts + (stratum / classes) * usize(features) * featureBytes + ((stratum % classes) << 3);
    const weight = floatAt(weights, r);
    for (let e = intAt(starts, r), end = intAt(starts, r + 1); e < end; e++) {
      addTo(column + usize(intAt(indices, e)) * featureBytes, weight * floatAt(values, e & -step));
    }
  }
}

/** Adds a pair of sums to `out`, or as many of them as there are classes `left`. */
function addPair(out: usize, sums: v128, left: i32): void {
  if (left > 1) v128.store(out, f64x2.add(v128.load(out), sums));
  else if (left === 1) addTo(out, f64x2.extract_lane(sums, 0));
}

/**
 * Sums one row's entries over `vectors` pairs of classes, and adds the first `width` sums to `out`. Inlined for each
 * constant `vectors`, so no test of it survives.
 */
function addStrip(
  vectors: i32,
  from: i32,
  to: i32,
  indices: usize,
  values: usize,
  step: i32,
  table: usize,
  stride: usize,
  width: i32,
  out: usize,
): void {
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  let s4 = s0;
  const last = indices + (usize(to) << 2);
  let value = values + (usize(from * step) << 3);
  for (let index = indices + (usize(from) << 2); index < last; index += 4, value += usize(step) << 3) {
    const x = v128.load64_splat(value);
    const weights = table + load<usize>(index) * stride;
    s0 = f64x2.add(s0, f64x2.mul(x, v128.load(weights)));
    if (vectors > 1) s1 = f64x2.add(s1, f64x2.mul(x, v128.load(weights, 16)));
    if (vectors > 1) s2 = f64x2.add(s2, f64x2.mul(x, v128.load(weights, 32)));
    if (vectors > 3) s3 = f64x2.add(s3, f64x2.mul(x, v128.load(weights, 48)));
    if (vectors > 3) s4 = f64x2.add(s4, f64x2.mul(x, v128.load(weights, 64)));
  }
  inline.always(addPair(out, s0, width));
  if (vectors > 1) inline.always(addPair(out + 16, s1, width - 2));
  if (vectors > 1) inline.always(addPair(out + 32, s2, width - 4));
  if (vectors > 3) inline.always(addPair(out + 48, s3, width - 6));
  if (vectors > 3) inline.always(addPair(out + 64, s4, width - 8));
}

/** A strip may be wider than the classes that are left. Its spare lanes read past them, and are dropped. */
export function scoreCounts(
  starts: usize,
  indices: usize,
  values: usize,
  step: i32,
  picks: usize,
  count: i32,
  table: usize,
  classes: i32,
  joint: usize,
): void {
  const stride = usize(classes) << 3;
  for (let i = 0; i < count; i++) {
    const r = intAt(picks, i);
    const from = intAt(starts, r);
    const to = intAt(starts, r + 1);
    for (let c = 0; c < classes; c += 10) {
      const width = min(classes - c, 10);
      const strip = table + (usize(c) << 3);
      const out = joint + usize(r) * stride + (usize(c) << 3);
      if (width > 6) inline.always(addStrip(5, from, to, indices, values, step, strip, stride, width, out));
      else if (width > 2) inline.always(addStrip(3, from, to, indices, values, step, strip, stride, width, out));
      else inline.always(addStrip(1, from, to, indices, values, step, strip, stride, width, out));
    }
  }
}
