// Decimal text to float64, rounded exactly as Number(text) rounds it. Whatever is in doubt is declined.

import { floatAt, sumLanes } from "./memory";

const PLUS: u8 = 43;
const MINUS: u8 = 45;
const ZERO: u8 = 48;

/** The powers of ten that float64 holds exactly. */
export const POWERS = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
  1e21, 1e22,
]);

// Engines rebuild a vector constant at every use, in three or four instructions. From memory it takes one.
const ZEROS = memory.data<u8>([48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48], 16);
const NINES = memory.data<u8>([9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9], 16);
const TENS = memory.data<u8>([1, 10, 1, 10, 1, 10, 1, 10, 1, 10, 1, 10, 1, 10, 1, 10], 16);
const HUNDREDS = memory.data<i16>([100, 1, 100, 1, 100, 1, 100, 1], 16);
const MYRIADS = memory.data<i16>([10000, 1, 10000, 1, 10000, 1, 10000, 1], 16);
const HALVES = memory.data<f64>([1e8, 1], 16);
const SIGNS = memory.data<f64>([1, -1]);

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
 * Reads the number that fills `from` up to `to` into `out`, with no branch on its length, or tests false. It takes up to
 * 15 digits and a mark, after an optional minus. `marks` has the decimal mark in every lane.
 *
 *     1 2 . 5 , x x ...   ->   ... 0 0 0 1 2 5   ->   pairs, fours, eights   ->   125 / 10
 */
export function readShort(from: usize, to: usize, marks: v128, out: usize): bool {
  const negative = usize(load<u8>(from) === MINUS);
  const text = v128.load(from + negative);
  const length = to - from - negative;
  const whole = usize(ctz(i8x16.bitmask(i8x16.eq(text, marks)) | (1 << i32(length))));
  const digits = length - usize(whole < length);
  if (digits - 1 > 14) return false;

  const decimals = digits - whole;
  const shuffle = i8x16.add(v128.load(digits, RAMP), v128.load(decimals, STEP));
  const packed = i8x16.swizzle(i8x16.sub(text, v128.load(ZEROS)), shuffle);
  if (v128.any_true(i8x16.sub_sat_u(packed, v128.load(NINES)))) return false;
  const pairs = i16x8.shr_u(i16x8.mul(packed, v128.load(TENS)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, v128.load(HUNDREDS));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), v128.load(MYRIADS));
  const halves = f64x2.mul(f64x2.convert_low_i32x4_s(eights), v128.load(HALVES));
  store<f64>(out, (sumLanes(halves) * load<f64>(negative << 3, SIGNS)) / load<f64>(decimals << 3, POWERS));
  return true;
}

export function digitAt(pointer: usize): u32 {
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
