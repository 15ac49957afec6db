// Finds each sparse row's best class in float32, where that is sure to be the best in float64 too. The table is half the
// size, and a vector holds four neighbouring classes.
//
// A class scores b + the sum over n entries of x w, where x >= 0. Let u = 2^-24, S be the sum of x, and W and B the
// largest |w| and |b|. Rounding x, w and their product, and then n additions, move the score by at most
// u (n + 3) (S W + B). Twice that covers the terms in u^2 and float64's own rounding while n <= 2^20. Adding 10^-30 to
// S, W and B covers underflow, and nothing overflows while (S + 1) (W + 1) + B < 10^37.
//
// Two scores may err in opposite ways, so a class wins only by more than twice the bound.

import { floatAt, intAt, setInt } from "./lib/memory";

const ROUNDING = 1.0 / 16777216;
const TINY = 1e-30;

/** Scores `vectors` x 4 classes, and returns S. Inlined for each constant `vectors`, so no test of it survives. */
function scoreStrip(
  vectors: i32,
  from: i32,
  to: i32,
  indices: usize,
  values: usize,
  table: usize,
  stride: usize,
  baseline: usize,
  out: usize,
): f64 {
  let s0 = v128.load(baseline);
  let s1 = v128.load(baseline, 16);
  let s2 = v128.load(baseline, 32);
  let s3 = v128.load(baseline, 48);
  let s4 = v128.load(baseline, 64);
  let total = 0.0;
  for (let e = from; e < to; e++) {
    const value = floatAt(values, e);
    const x = f32x4.splat(f32(value));
    const weights = table + usize(intAt(indices, e)) * stride;
    total += value;
    s0 = f32x4.add(s0, f32x4.mul(x, v128.load(weights)));
    s1 = f32x4.add(s1, f32x4.mul(x, v128.load(weights, 16)));
    s2 = f32x4.add(s2, f32x4.mul(x, v128.load(weights, 32)));
    if (vectors > 3) s3 = f32x4.add(s3, f32x4.mul(x, v128.load(weights, 48)));
    if (vectors > 3) s4 = f32x4.add(s4, f32x4.mul(x, v128.load(weights, 64)));
  }
  v128.store(out, s0);
  v128.store(out, s1, 16);
  v128.store(out, s2, 32);
  v128.store(out, s3, 48);
  v128.store(out, s4, 64);
  return total;
}

/** The class that leads by more than `margin`, or -1. Only vector instructions choose without a branch. */
function decide(scores: usize, classes: i32, margin: f64): i32 {
  let top = f32x4.splat(-Infinity);
  let second = top;
  let winner = 0;
  for (let c = 0; c < classes; c++) {
    const score = v128.load32_splat(scores + (usize(c) << 2));
    winner += (c - winner) & i32x4.extract_lane(f32x4.gt(score, top), 0);
    second = f32x4.pmax(second, f32x4.pmin(top, score));
    top = f32x4.pmax(top, score);
  }
  return f64(f32x4.extract_lane(top, 0)) - f64(f32x4.extract_lane(second, 0)) > margin ? winner : -1;
}

/** A strip may be wider than the classes that are left. Its spare lanes read past them, and are ignored. */
export function screenCounts(
  starts: usize,
  indices: usize,
  values: usize,
  rows: i32,
  table: usize,
  largestWeight: f64,
  baseline: usize,
  largestBaseline: f64,
  classes: i32,
  work: usize,
  best: usize,
): void {
  const stride = usize(classes) << 2;
  for (let r = 0; r < rows; r++) {
    const from = intAt(starts, r);
    const to = intAt(starts, r + 1);
    let total = 0.0;
    for (let at: usize = 0; at < stride; at += 80) {
      total =
        stride - at > 48
          ? inline.always(scoreStrip(5, from, to, indices, values, table + at, stride, baseline + at, work + at))
          : inline.always(scoreStrip(3, from, to, indices, values, table + at, stride, baseline + at, work + at));
    }
    const bounded = to - from <= 1 << 20 && (total + 1) * (largestWeight + 1) + largestBaseline < 1e37;
    const size = (total + TINY) * (largestWeight + TINY) + largestBaseline + TINY;
    setInt(best, r, bounded ? decide(work, classes, 4 * ROUNDING * f64(to - from + 3) * size) : -1);
  }
}
