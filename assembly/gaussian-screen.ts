// Finds each row's best Gaussian class in float32, where that is sure to be the best in float64 too.
//
// A class scores K - D, where D is the sum over n columns of t^2, and t = (x - mean) scale. Let u = 2^-24, which bounds
// the relative error of one float32 rounding.
//
// 1. A cell is centred in float64 and then rounded to y. The table holds s = scale and m = (mean - centre) scale, and
//    t = y s - m. Rounding y, s, their product, m and the difference moves t by at most u (3 |y s| + |m| + |t|), which is
//    at most 4u (|t| + |m|).
// 2. So t^2 moves by at most 8u |t| (|t| + |m|) <= u (12 t^2 + 4 m^2), and by u t^2 more when it is rounded.
// 3. The squares are positive, and each passes through at most n / 4 + 3 additions, which move D by u (n / 4 + 3) D.
// 4. Turning D into limits on the score takes roundings worth u (3 D + 2 |K|).
//
// With M the sum of m^2, the error is then within u ((n / 4 + 19) D + 4 M + 2 |K|). The caller doubles that, and takes
// for |K| the magnitudes of all its parts, plus 1. While n <= 2^16, this covers the terms in u^2, float64's own
// rounding, and underflow, which scales from 2^-60 to 2^60 keep below 2^-80 in each t.
//
// A class wins only if its lower limit is above every other's upper limit. A missing cell, or an overflow at any step,
// leaves some D not finite, and the row undecided.

import { setInt } from "./lib/memory";

/** Centres and rounds a row into every fourth vector from `out` on. `tail` masks the last, which may pass the row's end. */
function narrowRow(row: usize, centres: usize, bytes: usize, tail: v128, out: usize): void {
  for (let at: usize = 0; at < bytes; at += 32, out += 64) {
    const first = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(row + at), v128.load(centres + at)));
    const second = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(row + at, 16), v128.load(centres + at, 16)));
    v128.store(out, f64x2.shuffle(first, second, 0, 2));
  }
  v128.store(out - 64, v128.and(v128.load(out - 64), tail));
}

function addSquare(sum: v128, y: v128, scale: v128, mean: v128): v128 {
  const t = f32x4.sub(f32x4.mul(y, scale), mean);
  return f32x4.add(sum, f32x4.mul(t, t));
}

/** The sums of neighbouring lanes: those of `a`, and then those of `b`. */
function pairSums(a: v128, b: v128): v128 {
  return f32x4.add(f32x4.shuffle(a, b, 0, 2, 4, 6), f32x4.shuffle(a, b, 1, 3, 5, 7));
}

/** Writes D for 4 rows by 2 classes, as a vector of rows for each class. Until then, a vector holds 4 columns. */
function measureTile(tile: usize, end: usize, table: usize, out: usize): void {
  let a0 = f32x4.splat(0);
  let a1 = a0;
  let a2 = a0;
  let a3 = a0;
  let b0 = a0;
  let b1 = a0;
  let b2 = a0;
  let b3 = a0;
  do {
    const scaleA = v128.load(table);
    const meanA = v128.load(table, 16);
    const scaleB = v128.load(table, 32);
    const meanB = v128.load(table, 48);
    let y = v128.load(tile);
    a0 = addSquare(a0, y, scaleA, meanA);
    b0 = addSquare(b0, y, scaleB, meanB);
    y = v128.load(tile, 16);
    a1 = addSquare(a1, y, scaleA, meanA);
    b1 = addSquare(b1, y, scaleB, meanB);
    y = v128.load(tile, 32);
    a2 = addSquare(a2, y, scaleA, meanA);
    b2 = addSquare(b2, y, scaleB, meanB);
    y = v128.load(tile, 48);
    a3 = addSquare(a3, y, scaleA, meanA);
    b3 = addSquare(b3, y, scaleB, meanB);
    tile += 64;
    table += 64;
  } while (tile < end);
  v128.store(out, pairSums(pairSums(a0, a1), pairSums(a2, a3)));
  v128.store(out, pairSums(pairSums(b0, b1), pairSums(b2, b3)), 16);
}

/** The sure winner of each of 4 rows, or -1. */
function decide(distances: usize, limits: usize, slope: f32, classes: i32): v128 {
  const more = f32x4.splat(1 + slope);
  const less = f32x4.splat(1 - slope);
  let top = f32x4.splat(-Infinity);
  let second = top;
  let winnersLower = top;
  let winner = i32x4.splat(-1);
  let total = f32x4.splat(0);
  for (let c = 0; c < classes; c++, distances += 16, limits += 8) {
    const distance = v128.load(distances);
    const lower = f32x4.sub(v128.load32_splat(limits), f32x4.mul(distance, more));
    const upper = f32x4.sub(v128.load32_splat(limits, 4), f32x4.mul(distance, less));
    const leads = f32x4.gt(upper, top);
    winner = v128.bitselect(i32x4.splat(c), winner, leads);
    winnersLower = v128.bitselect(lower, winnersLower, leads);
    second = f32x4.pmax(second, f32x4.pmin(top, upper));
    top = f32x4.pmax(top, upper);
    total = f32x4.add(total, distance);
  }
  const sure = v128.and(f32x4.gt(winnersLower, second), f32x4.lt(total, f32x4.splat(Infinity)));
  return v128.or(winner, v128.not(sure));
}

/** A tile that hangs over the edge repeats its last row. */
export function screenGaussian(
  block: usize,
  rows: i32,
  cols: i32,
  centres: usize,
  table: usize,
  limits: usize,
  slope: f32,
  classes: i32,
  work: usize,
  best: usize,
): void {
  const rowBytes = usize(cols) << 3;
  const tileBytes = usize((cols + 3) >> 2) << 6;
  const distances = work + tileBytes;
  const tail = i32x4.le_s(i32x4(0, 1, 2, 3), i32x4.splat((cols - 1) & 3));
  for (let r = 0; r < rows; r += 4) {
    for (let k = 0; k < 4; k++) {
      narrowRow(block + usize(min(r + k, rows - 1)) * rowBytes, centres, rowBytes, tail, work + (usize(k) << 4));
    }
    for (let c = 0; c < classes; c += 2) {
      measureTile(work, distances, table + usize(c >> 1) * tileBytes, distances + (usize(c) << 4));
    }
    let winners = decide(distances, limits, slope, classes);
    for (let i = r; i < min(r + 4, rows); i++, winners = i32x4.shuffle(winners, winners, 1, 2, 3, 0)) {
      setInt(best, i, i32x4.extract_lane(winners, 0));
    }
  }
}
