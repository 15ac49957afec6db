// Turns dense cells into slots: rows of a table that the kernels in counts.ts then count or score.

import { floatAt, intAt, loadPair, setInt } from "./memory";

const UNSEEN = 1;
const INVALID = 2;

/** A vector holds two neighbouring columns of one row. */
export function locateCodes(block: usize, cols: i32, picks: usize, count: i32, offsets: usize, slots: usize): i32 {
  const rowBytes = usize(cols) << 3;
  const zero = f64x2.splat(0);
  const infinity = f64x2.splat(Infinity);
  const rounder = f64x2.splat(4503599627370496); // Adding 2^52 leaves a whole number in the low 32 bits.
  const spare = f64x2.splat(floatAt(offsets, cols));
  const bothLanes = i32x4.splat(-1);
  const firstLane = i64x2(-1, 0);
  let unseen = zero;
  let invalid = zero;
  for (let i = 0; i < count; i++) {
    const row = block + usize(intAt(picks, i)) * rowBytes;
    const out = slots + ((row - block) >> 1);
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const paired = at + 8 < rowBytes;
      const x = loadPair(row + at, row + rowBytes);
      const slot = f64x2.add(x, v128.load(offsets + at));
      const present = v128.and(f64x2.eq(x, x), paired ? bothLanes : firstLane);
      const whole = v128.and(f64x2.eq(f64x2.floor(x), x), v128.and(f64x2.ge(x, zero), f64x2.lt(x, infinity)));
      const seen = v128.and(whole, f64x2.lt(slot, v128.load(offsets + at, 8)));
      invalid = v128.or(invalid, v128.andnot(present, whole));
      unseen = v128.or(unseen, v128.andnot(present, seen));
      const bits = f64x2.add(v128.bitselect(slot, spare, seen), rounder);
      v128.store32_lane(out + (at >> 1), bits, 0);
      if (paired) v128.store32_lane(out + (at >> 1), bits, 2, 4);
    }
  }
  return v128.any_true(invalid) ? INVALID : v128.any_true(unseen) ? UNSEEN : 0;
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
