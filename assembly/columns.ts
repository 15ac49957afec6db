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

export function locateBins(
  block: usize,
  cols: i32,
  picks: usize,
  count: i32,
  offsets: usize,
  edges: usize,
  slots: usize,
): bool {
  const spare = i32(floatAt(offsets, cols));
  for (let i = 0; i < count; i++) {
    const first = intAt(picks, i) * cols;
    for (let j = 0; j < cols; j++) {
      const x = floatAt(block, first + j);
      if (abs(x) === Infinity) return false;
      let slot = i32(floatAt(offsets, j));
      let left = i32(floatAt(offsets, j + 1)) - slot;
      if (x !== x || left === 0) slot = spare;
      else {
        // A binary search with no branch on the data.
        for (; left > 1; left -= left >> 1) slot += (left >> 1) & -i32(x > floatAt(edges, slot + (left >> 1) - 1));
      }
      setInt(slots, first + j, slot);
    }
  }
  return true;
}
