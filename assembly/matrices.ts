// Dense linear algebra for the blend's discriminants and Student t.

import { floatAt, intAt, sumLanes } from "./lib/memory";

function dot(a: usize, b: usize, bytes: usize): f64 {
  let even = f64x2.splat(0);
  let odd = f64x2.splat(0);
  let at: usize = 0;
  for (; at + 32 <= bytes; at += 32) {
    even = f64x2.add(even, f64x2.mul(v128.load(a + at), v128.load(b + at)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)));
  }
  let sum = sumLanes(f64x2.add(even, odd));
  for (; at < bytes; at += 8) sum += load<f64>(a + at) * load<f64>(b + at);
  return sum;
}

function addScaled(to: usize, factor: f64, from: usize, bytes: usize): void {
  const factors = f64x2.splat(factor);
  let at: usize = 0;
  for (; at + 32 <= bytes; at += 32) {
    v128.store(to + at, f64x2.add(v128.load(to + at), f64x2.mul(factors, v128.load(from + at))));
    v128.store(to + at, f64x2.add(v128.load(to + at, 16), f64x2.mul(factors, v128.load(from + at, 16))), 16);
  }
  for (; at < bytes; at += 8) store<f64>(to + at, load<f64>(to + at) + factor * load<f64>(from + at));
}

/** Row by row. The rows above are already inverted, so a row of L is their product with the matrix's row. */
export function invertFactor(matrix: usize, size: i32, leastPivot: f64, work: usize): void {
  for (let before: usize = 0, row = matrix; before < usize(size) << 3; before += 8, row += before) {
    for (let at: usize = 0, above = matrix; at < before; at += 8, above += at) {
      store<f64>(work + at, dot(above, row, at + 8));
    }
    const pivot = load<f64>(row + before) - dot(work, work, before);
    const sound = pivot >= leastPivot;
    const inverse = 1 / sqrt(sound ? pivot : load<f64>(row + before));
    memory.fill(row, 0, before);
    for (let at: usize = 0, above = matrix; sound && at < before; at += 8, above += at) {
      addScaled(row, -load<f64>(work + at) * inverse, above, at + 8);
    }
    store<f64>(row + before, inverse);
  }
}

function addPair(to: usize, pair: v128): void {
  v128.store(to, f64x2.add(v128.load(to), pair));
}

/** Keeps eight sums of a row in registers, and then two, so that few columns cost no traffic to memory. */
export function addProduct(
  left: usize,
  count: i32,
  inner: i32,
  right: usize,
  cols: i32,
  picks: usize,
  out: usize,
): void {
  const innerBytes = usize(inner) << 3;
  const rowBytes = usize(cols) << 3;
  let first: usize = 0;
  for (; first + 64 <= rowBytes; first += 64) {
    for (let i = 0; i < count; i++) {
      let a = f64x2.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (
        let x = left + usize(i) * innerBytes, end = x + innerBytes, at = right + first;
        x < end;
        x += 8, at += rowBytes
      ) {
        const factor = v128.load64_splat(x);
        a = f64x2.add(a, f64x2.mul(factor, v128.load(at)));
        b = f64x2.add(b, f64x2.mul(factor, v128.load(at, 16)));
        c = f64x2.add(c, f64x2.mul(factor, v128.load(at, 32)));
        d = f64x2.add(d, f64x2.mul(factor, v128.load(at, 48)));
      }
      const to = out + usize(intAt(picks, i)) * rowBytes + first;
      addPair(to, a);
      addPair(to + 16, b);
      addPair(to + 32, c);
      addPair(to + 48, d);
    }
  }
  for (; first < rowBytes; first += 16) {
    for (let i = 0; i < count; i++) {
      let sums = f64x2.splat(0);
      for (
        let x = left + usize(i) * innerBytes, end = x + innerBytes, at = right + first;
        x < end;
        x += 8, at += rowBytes
      ) {
        sums = f64x2.add(sums, f64x2.mul(v128.load64_splat(x), v128.load(at)));
      }
      const to = out + usize(intAt(picks, i)) * rowBytes + first;
      if (first + 8 < rowBytes) addPair(to, sums);
      else store<f64>(to, load<f64>(to) + f64x2.extract_lane(sums, 0));
    }
  }
}

export function centreRows(
  block: usize,
  cols: i32,
  picks: usize,
  count: i32,
  centres: usize,
  reach: usize,
  out: usize,
): bool {
  let within = true;
  for (let i = 0, to = out; i < count; i++) {
    const row = block + (usize(intAt(picks, i) * cols) << 3);
    for (let j = 0; j < cols; j++, to += 8) {
      const z = floatAt(row, j) - floatAt(centres, j);
      if (abs(z) > floatAt(reach, j)) within = false;
      store<f64>(to, z === z ? z : 0);
    }
  }
  return within;
}
