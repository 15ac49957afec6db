// This runs inside an exported module, and reads what pack.ts writes.
//
// A packed table is a text of whole numbers. It begins with the table's length and its number of lanes. Place i belongs
// to lane i % lanes. Each lane is either 0 and then its values, or a count of distinct values, those values, and picks.
// An odd pick p stands for distinct value (p + 1) / 2, and an even one for p / 2 + 1 repeats of the first.

/** A number is written in this base, lowest digit first, with the base added to every digit but the last. */
export const BASE = 45;

/**
 * With a `scale`, a value is one number: 0 for -Infinity, or else a signed multiple of 1 / scale. Without one, it is the
 * two halves of a double.
 */
export function unpack(text: string, scale?: number): Float64Array {
  let at = 0;
  function whole(): number {
    const code = text.charCodeAt(at++);
    // The digits are the characters from "#" to "~", without "<" and the backslash.
    const digit = code - (code > 92 ? 37 : code > 60 ? 36 : 35);
    return digit < BASE ? digit : digit - BASE + BASE * whole();
  }

  const bits = new DataView(new ArrayBuffer(8));
  function value(): number {
    const n = whole();
    if (scale) return n === 0 ? -Infinity : (n % 2 ? (1 - n) / 2 : n / 2) / scale;
    bits.setUint32(0, n);
    bits.setUint32(4, whole());
    return bits.getFloat64(0);
  }

  const table = new Float64Array(whole());
  const lanes = whole();
  for (let lane = 0; lane < lanes; lane++) {
    const distinct = Array.from({ length: whole() }, value);
    for (let i = lane; i < table.length; ) {
      const pick = distinct.length > 0 ? whole() : 0;
      const picked = distinct[pick % 2 ? (pick + 1) / 2 : 0] ?? value();
      for (let repeats = pick % 2 ? 0 : pick / 2; repeats >= 0; repeats--, i += lanes) table[i] = picked;
    }
  }
  return table;
}
