// Decimal text to float64, rounded exactly as Number(text) rounds it. Whatever is in doubt is declined.

import { floatAt } from "./memory";

const PLUS: u8 = 43;
const MINUS: u8 = 45;
const ZERO: u8 = 48;

/** The powers of ten that float64 holds exactly. */
const POWERS = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
  1e21, 1e22,
]);

// Engines rebuild a vector constant at every use, in three or four instructions. From memory it takes one.
const ZEROS = memory.data<u8>([48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48], 16);
const NINES = memory.data<u8>([9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9], 16);
const TENS = memory.data<u8>([1, 10, 1, 10, 1, 10, 1, 10, 1, 10, 1, 10, 1, 10, 1, 10], 16);
const HUNDREDS = memory.data<i16>([100, 1, 100, 1, 100, 1, 100, 1], 16);
const MYRIADS = memory.data<i16>([10000, 1, 10000, 1, 10000, 1, 10000, 1], 16);

/** The 16 bytes from n on are the shuffle that moves n digits to the right. A negative index gives 0. */
const RAMP = memory.data<i8>(
  [
    -16, -15, -14, -13, -12, -11, -10, -9, -8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
    14, 15,
  ],
  16,
);
/** The 16 bytes from n on end in n ones. Added to that shuffle, they take the last n digits from beyond the mark. */
const STEP = memory.data<i8>(
  [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
  16,
);

/**
 * Reads up to 15 digits and marks, after an optional minus, with no branch on their number. Stores the value at `out`
 * and returns where it stopped, or returns 0. `marks` has the decimal mark in every lane.
 *
 *     1 2 . 5 , x x ...   ->   ... 0 0 0 1 2 5   ->   pairs, fours, eights   ->   125 / 10
 */
export function readShort(from: usize, marks: v128, out: usize): usize {
  const negative = load<u8>(from) === MINUS;
  const start = from + usize(negative);
  const text = v128.load(start);
  const digits = i8x16.sub(text, v128.load(ZEROS));
  const others = ~i8x16.bitmask(i8x16.eq(i8x16.min_u(digits, v128.load(NINES)), digits));
  const mark = i8x16.bitmask(i8x16.eq(text, marks)) & others & -others;
  const whole = ctz(others);
  const length = ctz(others ^ mark);
  const marked = i32(mark !== 0);
  if (length === marked || length > 15) return 0;

  const decimals = length - whole - marked;
  const shuffle = i8x16.add(v128.load(RAMP + usize(length - marked)), v128.load(STEP + usize(decimals)));
  const packed = i8x16.swizzle(digits, shuffle);
  const pairs = i16x8.shr_u(i16x8.mul(packed, v128.load(TENS)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, v128.load(HUNDREDS));
  const eights = i64x2.extract_lane(i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), v128.load(MYRIADS)), 0);
  const value = f64(i64(u32(eights)) * 100000000 + (eights >> 32)) / floatAt(POWERS, decimals);
  store<u64>(out, reinterpret<u64>(value) | (u64(negative) << 63));
  return start + usize(length);
}

function digitAt(pointer: usize): u32 {
  return u32(load<u8>(pointer)) - ZERO;
}

/** The number that fills `from` up to `to`, of up to 19 significant digits and any exponent, or NaN. */
export function readLong(from: usize, to: usize, decimal: u8): f64 {
  const sign = load<u8>(from);
  const start = from + usize(sign === MINUS || sign === PLUS);
  let at = start;
  let mark: usize = 0;
  let mantissa: u64 = 0;
  for (; at < to; at++) {
    const digit = digitAt(at);
    if (digit < 10) {
      if (mantissa >= 1000000000000000000) return NaN;
      mantissa = mantissa * 10 + digit;
    } else if (load<u8>(at) === decimal && mark === 0) mark = at;
    else break;
  }
  if (at - start === usize(mark !== 0)) return NaN;
  let exponent = mark === 0 ? 0 : i32(mark + 1 - at);
  if (at < to) {
    if ((load<u8>(at++) | 32) !== 101) return NaN; // e or E
    const direction = load<u8>(at);
    at += usize(direction === MINUS || direction === PLUS);
    if (at >= to || to - at > 3) return NaN;
    let written = 0;
    for (; at < to; at++) {
      if (digitAt(at) > 9) return NaN;
      written = written * 10 + digitAt(at);
    }
    exponent += direction === MINUS ? -written : written;
  }
  const value = scale(mantissa, exponent);
  return sign === MINUS ? -value : value;
}

/** The upper 26 bits of `x`, whose products are exact (Dekker, 1971). */
function upper(x: f64): f64 {
  const spread = x * 134217729;
  return spread - (spread - x);
}

/** What rounding took from `product`, which is a * b. */
function roundingOf(a: f64, b: f64, product: f64): f64 {
  const a1 = upper(a);
  const b1 = upper(b);
  return a1 * b1 - product + a1 * (b - b1) + (a - a1) * b1 + (a - a1) * (b - b1);
}

/**
 * mantissa x 10^exponent, worked as the sum of two floats, which is good to about 100 bits. That settles the rounding
 * unless the value lies almost halfway between two floats, and then the result is NaN.
 */
function scale(mantissa: u64, exponent: i32): f64 {
  if (abs(exponent) > 250) return NaN;
  let high = f64(i64(mantissa >> 11)) * 2048;
  let low = f64(i32(mantissa & 2047));
  const sum = high + low;
  low -= sum - high;
  high = sum;
  for (let left = abs(exponent); left > 0; left -= 22) {
    const power = floatAt(POWERS, min(left, 22));
    if (exponent > 0) {
      const product = high * power;
      low = low * power + roundingOf(high, power, product);
      high = product;
    } else {
      const quotient = high / power;
      const product = quotient * power;
      low = (high - product - roundingOf(quotient, power, product) + low) / power;
      high = quotient;
    }
  }
  const doubt = high * 1e-26;
  return high + (low - doubt) === high + (low + doubt) ? high + low : NaN;
}
