import type { TextKernels } from "../text.js";

/** The kinds of character. Digits and the underscore are letters. */
export const SEPARATOR = 0;
export const LETTER = 1;
export const MARK = 2;
export const UNSPACED = 3;

export const SPACE = 32;
/** The numbers in a record. */
export const RECORD = 3;

/** Terms and their codes, as `countTerms` lays them out. */
export interface TermTable {
  slots: Int32Array;
  records: Int32Array;
  spellings: Uint8Array;
}

export const reference: TextKernels = {
  splitWords({ array: text }, { array: kinds }, length, { array: units }, { array: starts }) {
    const kindAt = (at: number): number => (text[at] > 127 ? kinds[at] : Number(isAsciiLetter(text[at])));
    const after = (at: number): number => at + widthOf(text[at]);
    let count = 0;
    starts[0] = 0;
    const add = (from: number, to: number): void => {
      let out = starts[count];
      for (let at = from; at < to; at++) units[out++] = text[at] >= 65 && text[at] <= 90 ? text[at] + 32 : text[at];
      units[out] = SPACE;
      starts[++count] = out + 1;
    };
    for (let at = 0; at < length; ) {
      const first = at;
      const kind = kindAt(at);
      at = after(at);
      if (kind === UNSPACED) {
        if (kindAt(at) < MARK) add(first, at);
        for (let last = first; kindAt(at) >= MARK; last = at, at = after(at)) add(last, after(at));
      } else if (kind !== SEPARATOR) {
        while (kindAt(at) % UNSPACED !== SEPARATOR) at++;
        if (at > after(first)) add(first, at);
      }
    }
    return count;
  },

  splitCharacters({ array: text }, length, { array: starts }) {
    let count = 0;
    for (let at = 0; at < length; at += widthOf(text[at])) starts[count++] = at;
    starts[count] = length;
    return count;
  },

  hashTerms({ array: units }, { array: starts }, count, n, glue, key0, key1, { array: hashes }) {
    for (let i = 0; i < count; i++) hashes[i] = marvin(units, starts[i], starts[i + n] - glue, key0, key1);
  },

  countTerms(
    { array: units },
    { array: starts },
    count,
    n,
    glue,
    { array: hashes },
    { array: slots },
    _mask,
    { array: records },
    { array: spellings },
    { array: codes },
    { array: counts },
    { array: sizes },
  ) {
    const table = { slots, records, spellings };
    for (let i = 0; i < count; i++) {
      const code = findTerm(table, units, starts[i], starts[i + n] - glue, hashes[i], sizes[0]);
      if (code === sizes[0]) sizes[0]++;
      const latest = records[RECORD * code + 2];
      if (latest >= 0 && latest < sizes[1] && codes[latest] === code) counts[latest]++;
      else {
        records[RECORD * code + 2] = sizes[1];
        codes[sizes[1]] = code;
        counts[sizes[1]++] = 1;
      }
    }
  },
};

function isAsciiLetter(byte: number): boolean {
  return ((byte | 32) >= 97 && (byte | 32) <= 122) || (byte >= 48 && byte <= 57) || byte === 95;
}

/** The bytes in the character that starts with this one. */
export function widthOf(byte: number): number {
  return Math.clz32(~byte << 24) || 1;
}

function rotate(x: number, bits: number): number {
  return (x << bits) | (x >>> (32 - bits));
}

/** One term of `hashTerms`. */
export function marvin(bytes: Uint8Array, from: number, to: number, key0: number, key1: number): number {
  let a = key0;
  let b = key1;
  // The last bytes end in 0x80, and a block of zeros follows.
  for (let block = from; block <= to + 4; block += 4) {
    for (let at = block; at < block + 4 && at <= to; at++)
      a = (a + ((at < to ? bytes[at] : 128) << (8 * (at - block)))) | 0;
    b ^= a;
    a = (rotate(a, 20) + b) | 0;
    b = rotate(b, 9) ^ a;
    a = (rotate(a, 27) + b) | 0;
    b = rotate(b, 19);
  }
  return a ^ b;
}

/** A term's code. One that is not in the table gets `next`, and is added unless that is -1. */
export function findTerm(
  { slots, records, spellings }: TermTable,
  bytes: Uint8Array,
  from: number,
  to: number,
  hash: number,
  next: number,
): number {
  const mask = slots.length - 1;
  let slot = hash & mask;
  for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
    if ((slots[slot] ^ hash) & ~mask) continue;
    const code = (slots[slot] & mask) - 1;
    const shift = records[RECORD * code] - from;
    if (records[RECORD * (code + 1)] !== to + shift) continue;
    let at = from;
    while (at < to && bytes[at] === spellings[at + shift]) at++;
    if (at === to) return code;
  }
  if (next < 0) return next;
  let end = records[RECORD * next];
  for (let at = from; at < to; at++) spellings[end++] = bytes[at];
  records[RECORD * next + 1] = hash;
  records[RECORD * (next + 1)] = end;
  slots[slot] = (hash & ~mask) | (next + 1);
  return next;
}

/** How many places hold this many terms, and stay at most two thirds full. */
export function slotsFor(terms: number): number {
  return 2 ** (32 - Math.clz32(1.5 * terms + 1));
}

/** Gives the first `terms` records their places in empty `slots`. */
export function placeTerms(slots: Int32Array, records: Int32Array, terms: number): Int32Array {
  const mask = slots.length - 1;
  for (let code = 0; code < terms; code++) {
    const hash = records[RECORD * code + 1];
    let slot = hash & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = (hash & ~mask) | (code + 1);
  }
  return slots;
}
