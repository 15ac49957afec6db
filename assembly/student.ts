// Co-moments, and the Student t log-likelihoods that are estimated from them.

import { addTo, floatAt, intAt } from "./lib/memory";

/** Rows that are centred together, and then stay in the nearest cache while every tile reads them. */
const PANEL_ROWS: usize = 32;
/** Rows that are scored together, and the bytes of one column of them. */
const TILE_ROWS = 8;
const TILE_BYTES: usize = 64;

/** Writes a row's y, whose padding is left alone. Tests that it has no gap, or may have them. */
function centreRow(row: usize, centres: usize, bytes: usize, gaps: bool, y: usize): bool {
  for (let at: usize = 0; at < bytes; at += 8) {
    const x = load<f64>(row + at);
    if (x !== x && !gaps) return false;
    store<f64>(y + at, x === x ? x - load<f64>(centres + at) : 0);
    if (gaps) store<f64>(y + bytes + at, f64(x === x));
  }
  if (!gaps) store<f64>(y + bytes, 1);
  return true;
}

function addPairs(pointer: usize, first: v128, second: v128): void {
  v128.store(pointer, f64x2.add(v128.load(pointer), first));
  v128.store(pointer, f64x2.add(v128.load(pointer, 16), second), 16);
}

/** Adds to a tile of 4 x 4 sums the products of four columns of one panel with four of another. */
function addTile(left: usize, right: usize, panelBytes: usize, stride: usize, tile: usize): void {
  let a0 = f64x2.splat(0);
  let a1 = a0;
  let a2 = a0;
  let a3 = a0;
  let b0 = a0;
  let b1 = a0;
  let b2 = a0;
  let b3 = a0;
  for (const end = left + panelBytes; left < end; left += stride, right += stride) {
    const a = v128.load(right);
    const b = v128.load(right, 16);
    let y = v128.load64_splat(left);
    a0 = f64x2.add(a0, f64x2.mul(y, a));
    b0 = f64x2.add(b0, f64x2.mul(y, b));
    y = v128.load64_splat(left, 8);
    a1 = f64x2.add(a1, f64x2.mul(y, a));
    b1 = f64x2.add(b1, f64x2.mul(y, b));
    y = v128.load64_splat(left, 16);
    a2 = f64x2.add(a2, f64x2.mul(y, a));
    b2 = f64x2.add(b2, f64x2.mul(y, b));
    y = v128.load64_splat(left, 24);
    a3 = f64x2.add(a3, f64x2.mul(y, a));
    b3 = f64x2.add(b3, f64x2.mul(y, b));
  }
  inline.always(addPairs(tile, a0, b0));
  inline.always(addPairs(tile + stride, a1, b1));
  inline.always(addPairs(tile + 2 * stride, a2, b2));
  inline.always(addPairs(tile + 3 * stride, a3, b3));
}

/** `work` holds two panels of one stratum's rows: y, and weight x y. */
export function addProducts(
  block: usize,
  rows: i32,
  cols: i32,
  strata: usize,
  order: usize,
  weights: usize,
  centres: usize,
  gaps: bool,
  work: usize,
  products: usize,
): bool {
  const rowBytes = usize(cols) << 3;
  const side = usize(((gaps ? 2 * cols : cols + 1) + 3) & ~3);
  const stride = side << 3;
  const weighted = work + PANEL_ROWS * stride;
  memory.fill(work, 0, PANEL_ROWS * stride);
  for (let i = 0; i < rows; ) {
    const stratum = intAt(strata, intAt(order, i));
    let filled: usize = 0;
    for (const end = min(rows, i + i32(PANEL_ROWS)); i < end && intAt(strata, intAt(order, i)) === stratum; i++) {
      const r = intAt(order, i);
      const row = block + usize(r) * rowBytes;
      if (!centreRow(row, centres + usize(stratum) * rowBytes, rowBytes, gaps, work + filled)) return false;
      const weight = f64x2.splat(floatAt(weights, r));
      for (const next = filled + stride; filled < next; filled += 16) {
        v128.store(weighted + filled, f64x2.mul(weight, v128.load(work + filled)));
      }
    }
    const square = products + usize(stratum) * side * stride;
    for (let j: usize = 0; j < stride; j += 32) {
      for (let k: usize = 0; k <= j; k += 32) addTile(weighted + j, work + k, filled, stride, square + j * side + k);
    }
  }
  return true;
}

/** Writes the squared lengths of a tile's whitened rows to `lengths`. A vector holds one column of two rows. */
function whitenTile(cells: usize, cols: i32, means: usize, centred: usize, lengths: usize): void {
  let entry = means + (usize(cols) << 3);
  let q0 = f64x2.splat(0);
  let q1 = q0;
  let q2 = q0;
  let q3 = q0;
  for (let j = 0, end: usize = 0; j < cols; j++) {
    const mean = f64x2.splat(floatAt(means, j));
    for (const next = end + TILE_BYTES; end < next; end += 16) {
      const x = v128.load(cells + end);
      v128.store(centred + end, v128.and(f64x2.sub(x, mean), f64x2.eq(x, x)));
    }
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let z = centred; z < centred + end; z += TILE_BYTES, entry += 8) {
      const factor = v128.load64_splat(entry);
      s0 = f64x2.add(s0, f64x2.mul(factor, v128.load(z)));
      s1 = f64x2.add(s1, f64x2.mul(factor, v128.load(z, 16)));
      s2 = f64x2.add(s2, f64x2.mul(factor, v128.load(z, 32)));
      s3 = f64x2.add(s3, f64x2.mul(factor, v128.load(z, 48)));
    }
    q0 = f64x2.add(q0, f64x2.mul(s0, s0));
    q1 = f64x2.add(q1, f64x2.mul(s1, s1));
    q2 = f64x2.add(q2, f64x2.mul(s2, s2));
    q3 = f64x2.add(q3, f64x2.mul(s3, s3));
  }
  v128.store(lengths, q0);
  v128.store(lengths, q1, 16);
  v128.store(lengths, q2, 32);
  v128.store(lengths, q3, 48);
}

/** A tile that hangs over the edge repeats its last row, and drops the repeats. */
export function scoreStudent(
  block: usize,
  cols: i32,
  picks: usize,
  count: i32,
  used: usize,
  table: usize,
  classes: i32,
  freedom: f64,
  work: usize,
  distances: usize,
  joint: usize,
): bool {
  const classBytes = usize(1 + cols + ((cols * (cols + 1)) >> 1)) << 3;
  const centred = work + usize(cols) * TILE_BYTES;
  const lengths = centred + usize(cols) * TILE_BYTES;
  const present = lengths + TILE_BYTES;
  let finite = true;
  for (let i = 0; i < count; i += TILE_ROWS) {
    for (let k = 0; k < TILE_ROWS; k++) {
      const row = block + (usize(intAt(picks, min(i + k, count - 1)) * cols) << 3);
      let cells = 0.0;
      for (let j = 0; j < cols; j++) {
        const x = floatAt(row, j);
        store<f64>(work + usize(j) * TILE_BYTES + (usize(k) << 3), x);
        if (x === x) cells += floatAt(used, j);
      }
      store<f64>(present + (usize(k) << 3), cells);
    }
    for (let c = 0, parameters = table; c < classes; c++, parameters += classBytes) {
      whitenTile(work, cols, parameters + 8, centred, lengths);
      for (let k = 0; k < min(TILE_ROWS, count - i); k++) {
        const at = usize(intAt(picks, i + k) * classes + c) << 3;
        const q = floatAt(lengths, k);
        const p = floatAt(present, k);
        finite = finite && q < Infinity;
        store<f64>(distances + at, q);
        addTo(joint + at, p * load<f64>(parameters) - 0.5 * (freedom + p) * Math.log1p(q / freedom));
      }
    }
  }
  return finite;
}
