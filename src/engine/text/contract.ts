import type { Bytes, Ints } from "../scratch.js";

/**
 * Text is UTF-8, in which a lone surrogate takes three bytes as its neighbours do. An n-gram is the bytes of `units`
 * from `starts[i]` up to `ends[i]`.
 */
export interface TextKernels {
  /**
   * Writes the words from `starts[0]` on, with ASCII in lower case and a space after each, and returns their number.
   * `starts` takes where each starts, and then where the next would. A word is a run of two
   * or more letters and marks, a symbol, or a lone syllable. A run that starts unspaced, and goes on unspaced or in marks,
   * gives each pair of neighbours instead, or its only character. `kinds` has the kind of each byte outside ASCII, and a
   * 0 follows the text.
   * `units` needs room for 3 x `length` + 16 more bytes, and what follows the last word is arbitrary.
   */
  splitWords(text: Bytes, kinds: Bytes, length: number, units: Bytes, starts: Ints): number;

  /**
   * Hashes the first `count` n-grams with Marvin32, so that text cannot be built to collide without knowing the key.
   * `hashes` needs room for a multiple of four.
   */
  hashNgrams(units: Bytes, starts: Ints, ends: Ints, count: number, key0: number, key1: number, hashes: Ints): void;

  /**
   * Writes the codes of the first `count` n-grams to `found`. A new one takes the next code after the `known` ones.
   * Returns how many are then known. Every array needs room for `count` more, and `spellings` for their bytes and 16
   * besides. What is left of that room is arbitrary, as is `work`.
   *
   * `records` holds two numbers for each code: where its bytes start in `spellings`, and its hash. The next code's
   * start is always there. `slots` is a table of `mask` + 1 places, probed
   * in order from `hash & mask`. A place holds 0, or code + 1 under the mask and the hash's bits above it.
   */
  findNgrams(
    units: Bytes,
    starts: Ints,
    ends: Ints,
    count: number,
    hashes: Ints,
    slots: Ints,
    mask: number,
    records: Ints,
    spellings: Bytes,
    known: number,
    found: Ints,
    work: Ints,
  ): number;
}

/** The kinds of character. Digits and the underscore are letters. */
export const SEPARATOR = 0;

/** A word by itself, whatever is beside it. */
export const SYMBOL = 1;

export const LETTER = 2;

/** A letter that is a word even if it stands alone. */
export const SYLLABLE = 3;

export const MARK = 4;

export const UNSPACED = 5;

export const SPACE = 32;

/** The bytes that the kernels copy at once. */
export const VECTOR = 16;

/** The numbers in a record. */
export const RECORD = 2;

/** The bytes in the character that starts with this one. */
export function widthOf(byte: number): number {
  return Math.clz32(~byte << 24) || 1;
}
