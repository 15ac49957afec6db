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
const VECTORS = memory.data(8 * 16, 16);
const ZEROS = 0;
const NINES = 16;
const MARKS = 32;
const TENS = 48;
const HUNDREDS = 64;
const MYRIADS = 80;
/** By length and then by the place of the mark: the shuffle that moves the digits to the right, closing up over it. */
const SHUFFLES = memory.data(16 * 16 * 16, 16);

/** Must come before `readShort`. */
export function prepareShort(decimal: u8): void {
  v128.store(VECTORS, i8x16.splat(decimal), MARKS);
  if (load<u8>(VECTORS) !== 0) return;
  v128.store(VECTORS, i8x16.splat(ZERO), ZEROS);
  v128.store(VECTORS, i8x16.splat(9), NINES);
  v128.store(VECTORS, i16x8.splat(10 * 256 + 1), TENS);
  v128.store(VECTORS, i32x4.splat(100 + (1 << 16)), HUNDREDS);
  v128.store(VECTORS, i32x4.splat(10000 + (1 << 16)), MYRIADS);
  for (let at = 0; at < 16 * 16 * 16; at++) {
    const length = at >> 8;
    const mark = (at >> 4) & 15;
    const source = (at & 15) - 16 + length;
    store<i8>(SHUFFLES + usize(at), i8(source - i32(mark < length && source <= mark)));
  }
}

/**
 * Reads up to 15 digits and marks, after an optional minus, with no branch on their number. Stores the value at `out`
 * and returns where it stopped, or returns 0.
 *
 *     1 2 . 5 , x x ...   ->   ... 0 0 0 1 2 5   ->   pairs, fours, eights   ->   125 / 10
 */
export function readShort(from: usize, out: usize): usize {
  const negative = load<u8>(from) === MINUS;
  const start = from + usize(negative);
  const text = v128.load(start);
  const digits = i8x16.sub(text, v128.load(VECTORS, ZEROS));
  const others = ~i8x16.bitmask(i8x16.eq(i8x16.min_u(digits, v128.load(VECTORS, NINES)), digits));
  const mark = i8x16.bitmask(i8x16.eq(text, v128.load(VECTORS, MARKS))) & others & -others;
  const whole = ctz(others);
  const length = ctz(others ^ mark);
  const marked = i32(mark !== 0);
  if (length === marked || length > 15) return 0;

  const packed = i8x16.swizzle(digits, v128.load(SHUFFLES + usize((length << 8) | (whole << 4))));
  const pairs = i16x8.shr_u(i16x8.mul(packed, v128.load(VECTORS, TENS)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, v128.load(VECTORS, HUNDREDS));
  const eights = i64x2.extract_lane(
    i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), v128.load(VECTORS, MYRIADS)),
    0,
  );
  const value = f64(i64(u32(eights)) * 100000000 + (eights >> 32)) / floatAt(POWERS, length - whole - marked);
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
