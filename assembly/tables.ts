// Whole tables of counts, things x classes. A vector holds two neighbouring counts.

import { loadPair } from "./lib/memory";

function isWhole(counts: v128): v128 {
  return f64x2.eq(f64x2.floor(counts), counts);
}

export function addMargins(counts: usize, things: i32, classes: i32, totals: usize): i32 {
  const rowBytes = usize(classes) << 3;
  const zero = f64x2.splat(0);
  let whole = i32x4.splat(-1);
  let seen = 0;
  for (let i = 0; i < things; i++, counts += rowBytes) {
    let any = zero;
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const pair = loadPair(counts + at, counts + rowBytes);
      v128.store(totals + at, f64x2.add(v128.load(totals + at), pair));
      whole = v128.and(whole, isWhole(pair));
      any = v128.or(any, f64x2.gt(pair, zero));
    }
    seen += i32(v128.any_true(any));
  }
  return i32x4.all_true(whole) ? seen : ~seen;
}

export function subtractWhole(whole: usize, part: usize, pairs: i32): bool {
  const zero = f64x2.splat(0);
  const limit = f64x2.splat(2147483648);
  let exact = i32x4.splat(-1);
  for (let at: usize = 0; at < usize(pairs) << 4; at += 16) {
    const all = v128.load(whole + at);
    const some = v128.load(part + at);
    const rest = f64x2.sub(all, some);
    const inRange = v128.and(f64x2.ge(rest, zero), f64x2.lt(all, limit));
    exact = v128.and(exact, v128.and(inRange, v128.and(isWhole(all), isWhole(some))));
    v128.store(part + at, rest);
  }
  return i32x4.all_true(exact);
}
