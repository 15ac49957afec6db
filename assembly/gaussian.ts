// Moments and Gaussian log-likelihoods. A vector holds two neighbouring columns of one row.

import { addTo, floatAt, intAt, loadPair, sumLanes } from "./memory";

// Byte offsets in the 64 bytes that hold the running moments of one pair of columns.
const SHIFT = 0;
const MEAN = 16;
const M2 = 32;
const COUNT = 48;

/** The finished sums of one tile: 4 rows by 2 classes. */
const TILE = memory.data(64, 16);

/** One step of Welford's update. `share` is w / (n + w), and `gain` is n * share. Returns the deviation. */
function update(state: usize, shifted: v128, share: v128, gain: v128): v128 {
  const mean = v128.load(state, MEAN);
  const delta = f64x2.sub(shifted, mean);
  v128.store(state, f64x2.add(mean, f64x2.mul(delta, share)), MEAN);
  v128.store(state, f64x2.add(v128.load(state, M2), f64x2.mul(f64x2.mul(delta, gain), delta)), M2);
  return delta;
}

export function addMoments(block: usize, rows: i32, cols: i32, cells: usize, weights: usize, moments: usize): bool {
  const rowBytes = usize(cols) << 3;
  const cellBytes = usize((cols + 1) >> 1) << 6;
  for (let r = 0; r < rows; r++) {
    let x = block + usize(r) * rowBytes;
    let state = moments + usize(intAt(cells, r)) * cellBytes;
    const end = x + rowBytes;
    const count = load<f64>(state, COUNT);
    const weight = floatAt(weights, r);
    if (count === 0) {
      for (let at: usize = 0; at < rowBytes; at += 16) v128.store(state + (at << 2), loadPair(x + at, end), SHIFT);
    }
    store<f64>(state, count + weight, COUNT);
    const share = f64x2.splat(weight / (count + weight));
    const gain = f64x2.mul(f64x2.splat(count), share);
    let check = f64x2.splat(0);
    for (; x + 8 < end; x += 16, state += 64) {
      check = f64x2.add(check, inline.always(update(state, f64x2.sub(v128.load(x), v128.load(state)), share, gain)));
    }
    if (x < end) check = f64x2.add(check, update(state, f64x2.sub(v128.load64_zero(x), v128.load(state)), share, gain));
    if (!(abs(sumLanes(check)) < Infinity)) return false;
  }
  return true;
}

export function addMomentsWithGaps(
  block: usize,
  rows: i32,
  cols: i32,
  cells: usize,
  weights: usize,
  moments: usize,
): void {
  const rowBytes = usize(cols) << 3;
  const cellBytes = usize((cols + 1) >> 1) << 6;
  const zero = f64x2.splat(0);
  for (let r = 0; r < rows; r++) {
    const end = block + usize(r + 1) * rowBytes;
    const weight = f64x2.splat(floatAt(weights, r));
    let state = moments + usize(intAt(cells, r)) * cellBytes;
    for (let at = end - rowBytes; at < end; at += 16, state += 64) {
      const x = loadPair(at, end);
      const present = f64x2.eq(x, x);
      const count = v128.load(state, COUNT);
      const shift = v128.bitselect(x, v128.load(state, SHIFT), v128.and(present, f64x2.eq(count, zero)));
      const total = f64x2.add(count, v128.and(weight, present));
      const share = v128.and(f64x2.div(weight, total), present);
      v128.store(state, shift, SHIFT);
      v128.store(state, total, COUNT);
      inline.always(update(state, v128.and(f64x2.sub(x, shift), present), share, f64x2.mul(count, share)));
    }
  }
}

function addSquare(sum: v128, x: v128, mean: v128, scale: v128): v128 {
  const z = f64x2.mul(f64x2.sub(x, mean), scale);
  return f64x2.add(sum, f64x2.mul(z, z));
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

/** Subtracts one row's cost under one class from `out`, and tells whether the cost is finite. */
function settle(squares: f64, row: usize, cols: i32, table: usize, tableBytes: usize, out: usize): bool {
  let cost = squares + sumLanes(v128.load(table + tableBytes - 16));
  if (!(cost < Infinity)) cost = scoreWithGaps(row, cols, table);
  addTo(out, -cost);
  return cost < Infinity;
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
      v128.store(TILE, pairSums(a0, b0), 0);
      v128.store(TILE, pairSums(a1, b1), 16);
      v128.store(TILE, pairSums(a2, b2), 32);
      v128.store(TILE, pairSums(a3, b3), 48);
      for (let k = 0; k < 4 && i + k < count; k++) {
        const r = usize(intAt(picks, i + k));
        const row = block + r * rowBytes;
        const out = joint + ((r * usize(classes) + usize(c)) << 3);
        if (!inline.always(settle(floatAt(TILE, 2 * k), row, cols, tableA, tableBytes, out))) finite = false;
        if (c + 1 === classes) continue;
        if (!inline.always(settle(floatAt(TILE, 2 * k + 1), row, cols, tableB, tableBytes, out + 8))) finite = false;
      }
    }
  }
  return finite;
}
