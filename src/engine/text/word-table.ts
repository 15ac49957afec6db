// The hash table of `findNgrams`, which a vocabulary also searches without the kernels.

import { RECORD } from "./contract.js";

/** N-grams and their codes, as `findNgrams` lays them out. */
export interface TermTable {
  slots: Int32Array;
  records: Int32Array;
  spellings: Uint8Array;
}

function rotate(x: number, bits: number): number {
  return (x << bits) | (x >>> (32 - bits));
}

/** One n-gram of `hashNgrams`. */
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

/** An n-gram's code. One that is not in the table gets `next`, and is added unless that is -1. */
export function findNgram(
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

/** How many places hold this many n-grams, and stay at most two thirds full. */
export function slotsFor(ngrams: number): number {
  return 2 ** (32 - Math.clz32(1.5 * ngrams + 1));
}

/** Gives the first `ngrams` records their places in empty `slots`. */
export function placeNgrams(slots: Int32Array, records: Int32Array, ngrams: number): Int32Array {
  const mask = slots.length - 1;
  for (let code = 0; code < ngrams; code++) {
    const hash = records[RECORD * code + 1];
    let slot = hash & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = (hash & ~mask) | (code + 1);
  }
  return slots;
}
