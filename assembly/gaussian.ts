// Moments and Gaussian log-likelihoods. A vector holds two neighbouring columns of one row.

import { addTo, floatAt, intAt, loadPair, sumLanes } from "./lib/memory";

// Byte offsets in the 64 bytes that hold the running moments of one pair of columns.
const SHIFT = 0;
const MEAN = 16;
const M2 = 32;
const COUNT = 48;

/**
 * Merges `run` rows into the moments of one pair of columns, given their sums around `origin`. Tests that
 * those are finite. Beside a `lone` last column lies whatever follows the row, which nobody reads.
 */
function mergePair(pair: usize, origin: v128, sum: v128, squares: v128, run: v128, lone: bool): bool {
  const before = v128.load(pair, COUNT);
  const total = f64x2.add(before, run);
  const share = f64x2.div(run, total);
  if (!v128.any_true(before)) v128.store(pair, origin, SHIFT);
  const offset = f64x2.mul(sum, f64x2.div(f64x2.splat(1), run));
  const mean = v128.load(pair, MEAN);
  const delta = f64x2.sub(f64x2.add(f64x2.sub(origin, v128.load(pair, SHIFT)), offset), mean);
  const within = f64x2.sub(squares, f64x2.mul(offset, sum));
  const between = f64x2.mul(f64x2.mul(delta, f64x2.mul(before, share)), delta);
  v128.store(pair, f64x2.add(mean, f64x2.mul(delta, share)), MEAN);
  v128.store(pair, f64x2.add(v128.load(pair, M2), f64x2.add(within, between)), M2);
  v128.store(pair, total, COUNT);
  return isFinitePair(lone ? f64x2.shuffle(delta, delta, 0, 0) : delta);
}

/**
 * Sums 8 columns of the rows listed from `first` to `last`, around those of the first, with every sum in a register.
 * Merges into `state` as many of them as the row has `left`, and tests that those are finite.
 */
function addStrip(strip: usize, left: i32, rowBytes: usize, first: usize, last: usize, state: usize): bool {
  const origin = strip + load<usize>(first) * rowBytes;
  const o0 = v128.load(origin);
  const o1 = v128.load(origin, 16);
  const o2 = v128.load(origin, 32);
  const o3 = v128.load(origin, 48);
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  let q0 = s0;
  let q1 = s0;
  let q2 = s0;
  let q3 = s0;
  for (let next = first + 4; next < last; next += 4) {
    const x = strip + load<usize>(next) * rowBytes;
    let d = f64x2.sub(v128.load(x), o0);
    s0 = f64x2.add(s0, d);
    q0 = f64x2.add(q0, f64x2.mul(d, d));
    d = f64x2.sub(v128.load(x, 16), o1);
    s1 = f64x2.add(s1, d);
    q1 = f64x2.add(q1, f64x2.mul(d, d));
    d = f64x2.sub(v128.load(x, 32), o2);
    s2 = f64x2.add(s2, d);
    q2 = f64x2.add(q2, f64x2.mul(d, d));
    d = f64x2.sub(v128.load(x, 48), o3);
    s3 = f64x2.add(s3, d);
    q3 = f64x2.add(q3, f64x2.mul(d, d));
  }
  const run = f64x2.splat(f64((last - first) >> 2));
  return (
    inline.always(mergePair(state, o0, s0, q0, run, left === 1)) &&
    (left <= 2 || inline.always(mergePair(state + 64, o1, s1, q1, run, left === 3))) &&
    (left <= 4 || inline.always(mergePair(state + 128, o2, s2, q2, run, left === 5))) &&
    (left <= 6 || inline.always(mergePair(state + 192, o3, s3, q3, run, left === 7)))
  );
}

/**
 * Sums each stratum's run of rows around the run's own first row, and merges that into the moments. The squares then
 * exceed M2 by at most the length of the run, so their difference keeps its digits whatever the offset.
 */
export function addMoments(block: usize, rows: i32, cols: i32, strata: usize, order: usize, moments: usize): bool {
  const rowBytes = usize(cols) << 3;
  for (let from = 0, to = 0; from < rows; from = to) {
    const stratum = intAt(strata, intAt(order, from));
    while (to < rows && intAt(strata, intAt(order, to)) === stratum) to++;
    const state = moments + ((usize(stratum) * usize((cols + 1) >> 1)) << 6);
    const first = order + (usize(from) << 2);
    const last = order + (usize(to) << 2);
    for (let j = 0; j < cols; j += 8) {
      if (!addStrip(block + (usize(j) << 3), cols - j, rowBytes, first, last, state + (usize(j) << 5))) return false;
    }
  }
  return true;
}

export function addMomentsWithGaps(
  block: usize,
  rows: i32,
  cols: i32,
  strata: usize,
  weights: usize,
  moments: usize,
): void {
  const rowBytes = usize(cols) << 3;
  const stratumBytes = usize((cols + 1) >> 1) << 6;
  const zero = f64x2.splat(0);
  for (let r = 0; r < rows; r++) {
    const end = block + usize(r + 1) * rowBytes;
    const weight = f64x2.splat(floatAt(weights, r));
    let state = moments + usize(intAt(strata, r)) * stratumBytes;
    for (let at = end - rowBytes; at < end; at += 16, state += 64) {
      const x = loadPair(at, end);
      const present = f64x2.eq(x, x);
      const count = v128.load(state, COUNT);
      const shift = v128.bitselect(x, v128.load(state, SHIFT), v128.and(present, f64x2.eq(count, zero)));
      const total = f64x2.add(count, v128.and(weight, present));
      const share = v128.and(f64x2.div(weight, total), present);
      v128.store(state, shift, SHIFT);
      v128.store(state, total, COUNT);
      const mean = v128.load(state, MEAN);
      const delta = v128.and(f64x2.sub(f64x2.sub(x, shift), mean), present);
      const gain = f64x2.mul(f64x2.mul(delta, f64x2.mul(count, share)), delta);
      v128.store(state, f64x2.add(mean, f64x2.mul(delta, share)), MEAN);
      v128.store(state, f64x2.add(v128.load(state, M2), gain), M2);
    }
  }
}

function addSquare(sum: v128, x: v128, mean: v128, scale: v128): v128 {
  const z = f64x2.mul(f64x2.sub(x, mean), scale);
  return f64x2.add(sum, f64x2.mul(z, z));
}

function isFinitePair(pair: v128): bool {
  return !v128.any_true(f64x2.sub(pair, pair));
}

/** [a.0 + a.1, b.0 + b.1] */
function pairSums(a: v128, b: v128): v128 {
  return f64x2.add(f64x2.shuffle(a, b, 0, 2), f64x2.shuffle(a, b, 1, 3));
}

/** One row against one class, skipping missing cells. With none missing, it rounds exactly as a tile does. */
function scoreWithGaps(row: usize, cols: i32, table: usize): f64 {
  const end = row + (usize(cols) << 3);
  let norms = table + (usize((cols + 1) >> 1) << 5);
  const zero = f64x2.splat(0);
  let squares = zero;
  let norm = zero;
  for (let at = row, pair = table; at < end; at += 16, pair += 32, norms += 16) {
    const x = loadPair(at, end);
    const present = f64x2.eq(x, x);
    squares = f64x2.add(squares, v128.and(addSquare(zero, x, v128.load(pair), v128.load(pair, 16)), present));
    norm = f64x2.add(norm, v128.and(v128.load(norms), present));
  }
  return sumLanes(squares) + sumLanes(norm);
}

/**
 * Scores tiles of 4 rows by 2 classes, whose 8 sums stay in registers. A tile that hangs over the edge repeats its
 * last row or class, and drops the repeats.
 */
export function scoreGaussian(
  block: usize,
  cols: i32,
  picks: usize,
  count: i32,
  table: usize,
  classes: i32,
  joint: usize,
): bool {
  const rowBytes = usize(cols) << 3;
  const tableBytes = usize((cols + 1) >> 1) * 48 + 16;
  let finite = true;
  for (let i = 0; i < count; i += 4) {
    const height = min(4, count - i);
    const x0 = block + usize(intAt(picks, i)) * rowBytes;
    const x1 = block + usize(intAt(picks, min(i + 1, count - 1))) * rowBytes;
    const x2 = block + usize(intAt(picks, min(i + 2, count - 1))) * rowBytes;
    const x3 = block + usize(intAt(picks, min(i + 3, count - 1))) * rowBytes;
    for (let c = 0; c < classes; c += 2) {
      const tableA = table + usize(c) * tableBytes;
      const tableB = table + usize(min(c + 1, classes - 1)) * tableBytes;
      let a0 = f64x2.splat(0);
      let a1 = a0;
      let a2 = a0;
      let a3 = a0;
      let b0 = a0;
      let b1 = a0;
      let b2 = a0;
      let b3 = a0;
      // An odd last column is loaded beside the next value in memory. That lane's scale is 0, and if the value is
      // not finite, the row only takes the careful path.
      for (let at: usize = 0; at < rowBytes; at += 16) {
        const meanA = v128.load(tableA + (at << 1));
        const scaleA = v128.load(tableA + (at << 1), 16);
        const meanB = v128.load(tableB + (at << 1));
        const scaleB = v128.load(tableB + (at << 1), 16);
        let x = v128.load(x0 + at);
        a0 = addSquare(a0, x, meanA, scaleA);
        b0 = addSquare(b0, x, meanB, scaleB);
        x = v128.load(x1 + at);
        a1 = addSquare(a1, x, meanA, scaleA);
        b1 = addSquare(b1, x, meanB, scaleB);
        x = v128.load(x2 + at);
        a2 = addSquare(a2, x, meanA, scaleA);
        b2 = addSquare(b2, x, meanB, scaleB);
        x = v128.load(x3 + at);
        a3 = addSquare(a3, x, meanA, scaleA);
        b3 = addSquare(b3, x, meanB, scaleB);
      }
      const norms = pairSums(v128.load(tableA + tableBytes - 16), v128.load(tableB + tableBytes - 16));
      // The rows' sums queue up in registers, which cannot be indexed.
      let next = pairSums(a0, b0);
      let second = pairSums(a1, b1);
      let third = pairSums(a2, b2);
      const fourth = pairSums(a3, b3);
      for (let k = 0; k < height; k++, next = second, second = third, third = fourth) {
        const r = usize(intAt(picks, i + k));
        let costs = f64x2.add(next, norms);
        if (!isFinitePair(costs)) {
          const row = block + r * rowBytes;
          costs = f64x2(scoreWithGaps(row, cols, tableA), scoreWithGaps(row, cols, tableB));
          finite = finite && isFinitePair(costs);
        }
        const out = joint + ((r * usize(classes) + usize(c)) << 3);
        if (c + 1 < classes) v128.store(out, f64x2.sub(v128.load(out), costs));
        else addTo(out, -f64x2.extract_lane(costs, 0));
      }
    }
  }
  return finite;
}
