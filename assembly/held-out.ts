// Gaussian log-likelihoods of training rows, each taken out of the moments. A vector holds two neighbouring columns.

import { addTo, floatAt, intAt, sumLanes } from "./lib/memory";

const LOG_TWO_PI = 1.8378770664093453;

// Byte offsets in a set of normals: its head, and then in the 64 bytes of each pair of columns.
const LAST_WEIGHT = 0;
const HOLDS_ROW = 8;
const HEAD: usize = 16;
const MEAN = 0;
const VARIANCE = 16;
const COUNT = 32;
const SHARE = 48;

// Byte offsets in the 64 bytes that describe a pair of the held row's cells.
const SMOOTHING = 0;
const X = 16;
const ADDED = 32;
const PRESENT = 48;

// Engines rebuild a vector constant at every use. One that is loaded stays in a register.
const ONE = memory.data<f64>([1]);
const FRACTION = memory.data<u64>([0xfffffffffffff]);

/** 1 / n for odd n from 19 down to 1: enough for |s| < 0.172 to within rounding. */
const ATANH = memory.data<f64>([1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 0.2, 1.0 / 3, 1]);

/** log(x 2^exponent) for x from 1 to 4, as k log 2 + 2 atanh(s). */
function log(x: f64, exponent: i64): f64 {
  const k = i64(x > Math.SQRT2) + i64(x > 2 * Math.SQRT2);
  const m = reinterpret<f64>(reinterpret<i64>(x) - (k << 52));
  const s = (m - 1) / (m + 1);
  const square = s * s;
  let series = 0.0;
  for (let term = ATANH; term < ATANH + 80; term += 16) {
    series = series * (square * square) + (load<f64>(term) * square + load<f64>(term, 8));
  }
  return f64(exponent + k) * Math.LN2 + 2 * s * series;
}

/** The value where the mask is set, and NaN elsewhere. */
function onlyIf(mask: v128, value: v128): v128 {
  return v128.or(value, v128.not(mask));
}

/** A share is the held row's weight over that of the other values, or NaN if too little would be left. */
function setShares(normals: usize, bytes: usize, weight: f64, cancels: f64): void {
  store<f64>(normals, weight, LAST_WEIGHT);
  for (let pair = normals + HEAD; pair < normals + HEAD + bytes; pair += 64) {
    const rest = f64x2.sub(v128.load(pair, COUNT), f64x2.splat(weight));
    v128.store(
      pair,
      onlyIf(f64x2.gt(rest, f64x2.splat(cancels * weight)), f64x2.div(f64x2.splat(weight), rest)),
      SHARE,
    );
  }
}

/** The variance once a value is taken out, over 1 + share. `square` is its squared deviation from the mean. */
function restOf(variance: v128, square: v128, share: v128): v128 {
  return f64x2.sub(variance, f64x2.mul(square, share));
}

/** Clears in `kept` the lanes that lose too much of their variance, unless they are among the gaps. */
function guard(kept: v128, rest: v128, least: v128, gaps: bool, present: v128): v128 {
  const enough = f64x2.ge(rest, least);
  return gaps ? v128.andnot(kept, v128.andnot(present, enough)) : v128.and(kept, enough);
}

/**
 * Fills `cells`, and returns what to multiply each one's ADDED by. Returns NaN if an overall variance cancels or, unless
 * it looks for `gaps`, if there is one.
 */
function readRow(
  gaps: bool,
  row: usize,
  overall: usize,
  bytes: usize,
  cells: usize,
  ownVariance: bool,
  cancels: v128,
): f64 {
  const zero = f64x2.splat(0);
  let widest = zero;
  let kept = i32x4.splat(-1);
  for (let pair = overall + HEAD, cell = cells; cell < cells + bytes; pair += 64, cell += 64, row += 16) {
    const x = v128.load(row);
    const variance = v128.load(pair, VARIANCE);
    const share = v128.load(pair, SHARE);
    const deviation = f64x2.sub(x, v128.load(pair, MEAN));
    const rest = restOf(variance, f64x2.mul(deviation, deviation), share);
    const present = v128.and(f64x2.eq(x, x), f64x2.ne(variance, zero));
    kept = inline.always(guard(kept, rest, f64x2.mul(cancels, variance), gaps, present));
    let spread = f64x2.add(rest, f64x2.mul(rest, share));
    if (gaps) {
      spread = v128.bitselect(spread, variance, present);
      v128.store(cell, present, PRESENT);
    }
    widest = f64x2.pmax(widest, spread);
    if (ownVariance) v128.store(cell, f64x2.mul(v128.load(cell, SMOOTHING), spread), ADDED);
    v128.store(cell, x, X);
  }
  if (!i64x2.all_true(kept)) return NaN;
  return ownVariance ? 1 : max(f64x2.extract_lane(widest, 0), f64x2.extract_lane(widest, 1));
}

/**
 * Minus twice the row's log-likelihood under one set of normals, or NaN. Multiplying the variances together saves a
 * logarithm for each, and the product's exponent is kept apart so that it cannot overflow.
 */
function costOf(
  gaps: bool,
  holdsRow: bool,
  normals: usize,
  bytes: usize,
  cells: usize,
  scale: v128,
  cancels: v128,
): f64 {
  const one = v128.load64_splat(ONE);
  const fraction = v128.load64_splat(FRACTION);
  let squares = f64x2.splat(0);
  let exponents = squares;
  let minusFilled = squares;
  let kept = i32x4.splat(-1);
  let product = one;
  let lowest = one;
  let highest = one;
  for (let pair = normals + HEAD, cell = cells; cell < cells + bytes; pair += 64, cell += 64) {
    const deviation = f64x2.sub(v128.load(cell, X), v128.load(pair, MEAN));
    const present = v128.load(cell, PRESENT);
    let square = f64x2.mul(deviation, deviation);
    let variance = v128.load(pair, VARIANCE);
    if (holdsRow) {
      const share = v128.load(pair, SHARE);
      const growth = f64x2.add(one, share);
      const rest = restOf(variance, square, share);
      kept = inline.always(guard(kept, rest, f64x2.mul(cancels, variance), gaps, present));
      variance = f64x2.mul(rest, growth);
      square = f64x2.mul(f64x2.mul(square, growth), growth);
    }
    variance = f64x2.add(variance, f64x2.mul(v128.load(cell, ADDED), scale));
    let distance = f64x2.div(square, variance);
    if (gaps) {
      distance = v128.and(distance, present);
      variance = v128.bitselect(variance, one, present);
      minusFilled = i64x2.add(minusFilled, present);
    }
    squares = f64x2.add(squares, distance);
    product = f64x2.mul(product, variance);
    lowest = f64x2.pmin(lowest, product);
    highest = f64x2.pmax(highest, product);
    exponents = i64x2.add(exponents, i64x2.shr_u(product, 52));
    product = v128.or(v128.and(product, fraction), one);
  }
  const normal = v128.and(
    f64x2.ge(lowest, f64x2.splat(f64.MIN_NORMAL_VALUE)),
    f64x2.lt(highest, f64x2.splat(Infinity)),
  );
  if (!i64x2.all_true(v128.and(normal, kept))) return NaN;
  const exponent = i64x2.extract_lane(exponents, 0) + i64x2.extract_lane(exponents, 1) - 1023 * i64(bytes >> 5);
  const filled = gaps ? -f64(i64x2.extract_lane(minusFilled, 0) + i64x2.extract_lane(minusFilled, 1)) : f64(bytes >> 5);
  const logVariances = log(f64x2.extract_lane(product, 0) * f64x2.extract_lane(product, 1), exponent);
  return sumLanes(squares) + filled * LOG_TWO_PI + logVariances;
}

/** Masking cells is costly, so a row is first read as if it had no gaps. */
export function scoreHeldOut(
  block: usize,
  rows: i32,
  cols: i32,
  own: usize,
  weights: usize,
  table: usize,
  classes: i32,
  cells: usize,
  ownVariance: bool,
  cancels: f64,
  joint: usize,
): void {
  const bytes = usize((cols + 1) >> 1) << 6;
  const least = f64x2.splat(cancels);
  let skipsColumns = false;
  for (let at: usize = 0; at < bytes; at += 64) {
    if (v128.any_true(f64x2.eq(v128.load(table + HEAD + at, VARIANCE), f64x2.splat(0)))) skipsColumns = true;
    v128.store(cells + at, v128.load(cells + at, SMOOTHING), ADDED);
  }
  for (let r = 0; r < rows; r++) {
    if (intAt(own, r) < 0) continue;
    const weight = floatAt(weights, r);
    if (load<f64>(table, LAST_WEIGHT) !== weight) setShares(table, bytes, weight, cancels);
    const row = block + (usize(r * cols) << 3);
    let scale = skipsColumns ? NaN : inline.always(readRow(false, row, table, bytes, cells, ownVariance, least));
    const gaps = scale !== scale;
    if (gaps) scale = inline.always(readRow(true, row, table, bytes, cells, ownVariance, least));
    const scales = f64x2.splat(scale);
    // Starting from the row's own class makes the order of the two kinds of loop predictable.
    for (let i = 0, c = intAt(own, r); i < classes; i++, c = select(0, c + 1, c + 1 === classes)) {
      const normals = table + usize(1 + 2 * c + i32(i === 0)) * (HEAD + bytes);
      const holdsRow = load<f64>(normals, HOLDS_ROW) !== 0;
      if (holdsRow && load<f64>(normals, LAST_WEIGHT) !== weight) setShares(normals, bytes, weight, cancels);
      let cost: f64;
      if (gaps) cost = inline.always(costOf(true, holdsRow, normals, bytes, cells, scales, least));
      else if (holdsRow) cost = inline.always(costOf(false, true, normals, bytes, cells, scales, least));
      else cost = inline.always(costOf(false, false, normals, bytes, cells, scales, least));
      addTo(joint + (usize(r * classes + c) << 3), cost < Infinity ? -0.5 * cost : NaN);
    }
  }
}
