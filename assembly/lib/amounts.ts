// Numbers with a currency or a unit, in their commonest forms. Whatever is in doubt is declined.

import { floatAt } from "./memory";
import { digitAt, POWERS } from "./numbers";

const SPACE: u8 = 32;
const OPEN: u8 = 40;
const CLOSE: u8 = 41;
const MINUS: u8 = 45;
const NO_BREAK_SPACE: u16 = 0xa0c2;

// These mirror UNIT in src/engine/delimited/contract.ts.
const DECIMAL = 0;
const THOUSANDS = 1;
const PLACES = 2;
const PREFIX = 4;
const SUFFIX = 18;
export const UNIT_BYTES = 32;

/** Whether the text at `at` starts with an affix, which is its length and then its bytes. */
function hasAffix(at: usize, affix: usize): bool {
  for (let i: usize = 0; i < usize(load<u8>(affix)); i++) if (load<u8>(at + i) !== load<u8>(affix + i, 1)) return false;
  return true;
}

/**
 * The value of `-$1,433.20`, `($5)`, `8.04 %` or the like, which fills `from` up to `to`, or NaN. It has at most 15
 * digits, so that one division rounds it exactly.
 */
export function readAmount(from: usize, to: usize, unit: usize): f64 {
  const bracketed = load<u8>(from) === OPEN && load<u8>(to - 1) === CLOSE;
  const negative = bracketed || load<u8>(from) === MINUS;
  const prefix = usize(load<u8>(unit, PREFIX));
  const suffix = usize(load<u8>(unit, SUFFIX));
  if (to - from <= usize(negative) + prefix + suffix + usize(bracketed)) return NaN;
  let at = from + usize(negative);
  let end = to - usize(bracketed) - suffix;
  if (!hasAffix(at, unit + PREFIX) || !hasAffix(end, unit + SUFFIX)) return NaN;
  at += prefix;
  if (prefix > 0) at += load<u16>(at) === NO_BREAK_SPACE ? 2 : usize(load<u8>(at) === SPACE);
  if (suffix > 0) end -= load<u16>(end - 2) === NO_BREAK_SPACE ? 2 : usize(load<u8>(end - 1) === SPACE);

  let mantissa: i64 = 0;
  let digits = 0;
  // The digits since the last thousands mark.
  let run = 0;
  for (; at < end; at++) {
    if (digitAt(at) < 10) {
      mantissa = mantissa * 10 + digitAt(at);
      digits++;
      run++;
    } else if (load<u8>(at) === load<u8>(unit, THOUSANDS) && (run === 3 || (run === digits && run > 0 && run < 3)))
      run = 0;
    else break;
  }
  if (digits === 0 || (run !== digits && run !== 3)) return NaN;
  let places = 0;
  if (at + 1 < end && load<u8>(at) === load<u8>(unit, DECIMAL)) {
    for (at++; at < end && digitAt(at) < 10; at++, places++) mantissa = mantissa * 10 + digitAt(at);
  }
  if (at !== end || digits + places > 15) return NaN;
  const size = f64(mantissa) / floatAt(POWERS, places + i32(load<u8>(unit, PLACES)));
  return negative ? -size : size;
}
