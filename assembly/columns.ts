// Turns columns into blocks, and dense cells into slots: rows of a table that the kernels in counts.ts count or score.

import { floatAt, intAt, setInt } from "./lib/memory";

/** Tiles of 2 rows by 2 columns. At an odd edge, the last tile overlaps the one before. */
export function interleave(columns: usize, rows: i32, cols: i32, block: usize): void {
  const columnBytes = usize(rows) << 3;
  const rowBytes = usize(cols) << 3;
  if (rows === 1 || cols === 1) memory.copy(block, columns, usize(rows) * rowBytes);
  for (let band = 0; band < rows && rows > 1 && cols > 1; band += 32) {
    for (let j = 0; j < cols; j += 2) {
      const left = columns + usize(min(j, cols - 2)) * columnBytes;
      const out = block + (usize(min(j, cols - 2)) << 3);
      for (let i = band, end = min(band + 32, rows); i < end; i += 2) {
        const r = usize(min(i, rows - 2));
        const a = v128.load(left + (r << 3));
        const b = v128.load(left + columnBytes + (r << 3));
        v128.store(out + r * rowBytes, f64x2.shuffle(a, b, 0, 2));
        v128.store(out + (r + 1) * rowBytes, f64x2.shuffle(a, b, 1, 3));
      }
    }
  }
}

export function locateCategories(codes: usize, rows: i32, cols: i32, offsets: usize, slots: usize): void {
  const spare = i32(floatAt(offsets, cols));
  for (let j = 0; j < cols; j++) {
    const first = i32(floatAt(offsets, j));
    const size = u32(i32(floatAt(offsets, j + 1)) - first);
    for (let r = 0, at = j; r < rows; r++, at += cols) {
      const code = intAt(codes, j * rows + r);
      setInt(slots, at, u32(code) < size ? first + code : spare);
    }
  }
}

const UNSEEN = 1;
const INVALID = 2;

/** Pairs of columns are taken on trust, and checked together. A row that fails, and any odd cell, goes one by one. */
export function locateCodes(block: usize, cols: i32, picks: usize, count: i32, offsets: usize, slots: usize): i32 {
  const rowBytes = usize(cols) << 3;
  const rounder = f64x2.splat(4503599627370496); // Adding 2^52 leaves a whole number in the low 32 bits.
  let outcome = 0;
  for (let i = 0; i < count; i++) {
    const row = block + usize(intAt(picks, i)) * rowBytes;
    const out = slots + ((row - block) >> 1);
    let seen = i32x4.splat(-1);
    for (let at: usize = 0; at + 8 < rowBytes; at += 16) {
      const x = v128.load(row + at);
      const slot = f64x2.add(x, v128.load(offsets + at));
      const whole = f64x2.eq(f64x2.abs(f64x2.floor(x)), x);
      seen = v128.and(seen, v128.and(whole, f64x2.lt(slot, v128.load(offsets + at, 8))));
      const bits = f64x2.add(slot, rounder);
      v128.store64_lane(out + (at >> 1), i32x4.shuffle(bits, bits, 0, 2, 0, 2), 0);
    }
    for (let j = i32x4.all_true(seen) ? cols & ~1 : 0; j < cols; j++) {
      const x = floatAt(row, j);
      const whole = abs(floor(x)) === x && x < Infinity;
      const known = whole && x + floatAt(offsets, j) < floatAt(offsets, j + 1);
      if (!known && x === x) outcome = max(outcome, whole ? UNSEEN : INVALID);
      setInt(out, j, i32(known ? x + floatAt(offsets, j) : floatAt(offsets, cols)));
    }
  }
  return outcome;
}

/** Up to this many slots, comparing a cell with every edge is quicker than searching. */
const FEW_SLOTS = 40;

/** A binary search with no branch on the data: how many of the first `size` - 1 edges are below `x`. */
function edgesBelow(x: f64, edges: usize, size: i32): i32 {
  let below = 0;
  for (let left = size; left > 1; left -= left >> 1) {
    below += (left >> 1) & -i32(x > floatAt(edges, below + (left >> 1) - 1));
  }
  return below;
}

function pairAt(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

/** The low halves of the lanes of two pairs. */
function narrow(first: v128, second: v128): v128 {
  return i32x4.shuffle(first, second, 0, 2, 4, 6);
}

/** Four rows at a time share each edge. Past the last pick, the last is repeated. */
export function locateBins(
  block: usize,
  cols: i32,
  picks: usize,
  count: i32,
  offsets: usize,
  edges: usize,
  slots: usize,
): bool {
  const rowBytes = usize(cols) << 3;
  const spare = i32x4.splat(i32(floatAt(offsets, cols)));
  let infinite = i32x4.splat(0);
  for (let j = 0; j < cols; j++) {
    const first = i32(floatAt(offsets, j));
    const size = i32(floatAt(offsets, j + 1)) - first;
    const own = edges + (usize(first) << 3);
    const start = size > 0 ? i32x4.splat(first) : spare;
    const column = block + (usize(j) << 3);
    const out = slots + (usize(j) << 2);
    for (let i = 0; i < count; i += 4) {
      const a = usize(intAt(picks, i)) * rowBytes;
      const b = usize(intAt(picks, min(i + 1, count - 1))) * rowBytes;
      const c = usize(intAt(picks, min(i + 2, count - 1))) * rowBytes;
      const d = usize(intAt(picks, min(i + 3, count - 1))) * rowBytes;
      const ab = pairAt(column + a, column + b);
      const cd = pairAt(column + c, column + d);
      let slot = start;
      if (size <= FEW_SLOTS) {
        for (let at = own, last = own + (usize(size) << 3); at + 8 < last; at += 8) {
          const edge = v128.load64_splat(at);
          slot = i32x4.sub(slot, narrow(f64x2.gt(ab, edge), f64x2.gt(cd, edge)));
        }
      } else {
        slot = i32x4(
          first + edgesBelow(load<f64>(column + a), own, size),
          first + edgesBelow(load<f64>(column + b), own, size),
          first + edgesBelow(load<f64>(column + c), own, size),
          first + edgesBelow(load<f64>(column + d), own, size),
        );
      }
      // Only a gap or an infinity differs from itself by anything but 0.
      if (v128.any_true(v128.or(f64x2.sub(ab, ab), f64x2.sub(cd, cd)))) {
        const most = f64x2.splat(Infinity);
        infinite = v128.or(infinite, v128.or(f64x2.eq(f64x2.abs(ab), most), f64x2.eq(f64x2.abs(cd), most)));
        slot = v128.bitselect(slot, spare, narrow(f64x2.eq(ab, ab), f64x2.eq(cd, cd)));
      }
      v128.store32_lane(out + (a >> 1), slot, 0);
      v128.store32_lane(out + (b >> 1), slot, 1);
      v128.store32_lane(out + (c >> 1), slot, 2);
      v128.store32_lane(out + (d >> 1), slot, 3);
    }
  }
  return !v128.any_true(infinite);
}
