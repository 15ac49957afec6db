// Work on whole rows of joint log probabilities. A vector holds one class of two neighbouring rows.

import { addTo, intAt, setInt } from "./lib/memory";

export function fillRows(baseline: usize, classes: i32, picks: usize, count: i32, joint: usize): void {
  const rowBytes = usize(classes) << 3;
  for (let i = 0; i < count; i++) {
    const row = joint + usize(intAt(picks, i)) * rowBytes;
    for (let at: usize = 0; at < rowBytes; at += 8) store<f64>(row + at, load<f64>(baseline + at));
  }
}

function loadLanes(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

function storeLanes(first: usize, second: usize, lanes: v128): void {
  v128.store64_lane(first, lanes, 0);
  v128.store64_lane(second, lanes, 1);
}

export function argMax(joint: usize, rows: i32, classes: i32, best: usize): bool {
  const rowBytes = usize(classes) << 3;
  const impossible = f64x2.splat(-Infinity);
  let possible = true;
  for (let r = 0; r < rows; r += 2) {
    const next = min(r + 1, rows - 1);
    const first = joint + usize(r) * rowBytes;
    const second = joint + usize(next) * rowBytes;
    let top = impossible;
    let winner = i32x4.splat(-1);
    for (let c = 0; c < classes; c++) {
      const score = loadLanes(first + (usize(c) << 3), second + (usize(c) << 3));
      winner = v128.bitselect(i32x4.splat(c), winner, f64x2.gt(score, top));
      top = f64x2.pmax(top, score);
    }
    setInt(best, r, i32x4.extract_lane(winner, 0));
    setInt(best, next, i32x4.extract_lane(winner, 2));
    if (i32x4.bitmask(winner) !== 0) possible = false;
  }
  return possible;
}

/** 1 / n! for n from 13 down to 0: enough for |r| <= ln(2) / 2 to within rounding. */
const TAYLOR = memory.data<f64>([
  1.0 / 6227020800,
  1.0 / 479001600,
  1.0 / 39916800,
  1.0 / 3628800,
  1.0 / 362880,
  1.0 / 40320,
  1.0 / 5040,
  1.0 / 720,
  1.0 / 120,
  1.0 / 24,
  1.0 / 6,
  0.5,
  1,
  1,
]);

/** e^x for x <= 0, as 2^k * e^r. The power of two is applied in two steps, so that subnormal results are right. */
function exp(exponent: v128): v128 {
  const rounder = f64x2.splat(6755399441055744); // Adding 1.5 * 2^52 leaves the nearest integer in the low bits.
  const x = f64x2.pmax(exponent, f64x2.splat(-750));
  const rounded = f64x2.add(f64x2.mul(x, f64x2.splat(Math.LOG2E)), rounder);
  const k = f64x2.sub(rounded, rounder);
  const coarse = f64x2.sub(x, f64x2.mul(k, f64x2.splat(0.6931471803691238))); // ln 2, in two parts
  const r = f64x2.sub(coarse, f64x2.mul(k, f64x2.splat(1.9082149292705877e-10)));
  const r2 = f64x2.mul(r, r);
  let series = f64x2.splat(0);
  for (let term = TAYLOR; term < TAYLOR + 14 * 8; term += 16) {
    const twoTerms = f64x2.add(f64x2.mul(v128.load64_splat(term), r), v128.load64_splat(term, 8));
    series = f64x2.add(f64x2.mul(series, r2), twoTerms);
  }
  const raised = i64x2.shl(i64x2.add(rounded, i64x2.splat(1023 + 100)), 52);
  return f64x2.mul(f64x2.mul(series, raised), f64x2.splat(reinterpret<f64>(u64(1023 - 100) << 52)));
}

export function normalize(joint: usize, rows: i32, classes: i32, best: usize, out: usize, sums: usize): void {
  const rowBytes = usize(classes) << 3;
  const bytes = usize(rows) * rowBytes;
  for (let r = 0; r < rows; r++) {
    const row = joint + usize(r) * rowBytes;
    const top = load<f64>(row + (usize(intAt(best, r)) << 3));
    for (let at = row; at < row + rowBytes; at += 8) store<f64>(at, load<f64>(at) - top);
  }
  for (let at: usize = 0; at < bytes; at += 16) {
    const second = min(at + 8, bytes - 8);
    storeLanes(out + at, out + second, exp(loadLanes(joint + at, joint + second)));
  }
  for (let r = 0; r < rows; r++) {
    const row = out + usize(r) * rowBytes;
    let sum = 0.0;
    for (let at = row; at < row + rowBytes; at += 8) sum += load<f64>(at);
    store<f64>(sums + (usize(r) << 3), sum);
    const inverse = 1 / sum;
    for (let at = row; at < row + rowBytes; at += 8) store<f64>(at, load<f64>(at) * inverse);
  }
}

export function addWeighed(part: usize, weight: f64, classes: i32, picks: usize, count: i32, joint: usize): void {
  const rowBytes = usize(classes) << 3;
  for (let i = 0; i < count; i++) {
    const row = usize(intAt(picks, i)) * rowBytes;
    for (let at = row; at < row + rowBytes; at += 8) {
      const score = load<f64>(part + at);
      addTo(joint + at, score === -Infinity ? score : weight * score);
    }
  }
}
