import { RECORD, SPACE } from "../../engine/text/contract.js";
import { findNgram, marvin, placeNgrams, slotsFor, type TermTable } from "../../engine/text/word-table.js";
import { checkLimit, MAX_WORD_BYTES } from "../../limits.js";
import { withRoom } from "../take.js";
import { read, spell, WIDEST } from "./spelling.js";

export const FEWER_WORDS = "Use fewer documents, or leave the column out.";
/** In place of that, where the user has asked for n-grams. */
export const SHORTER_NGRAMS = "Use shorter n-grams, or leave the column out.";

/** A model's own limit is lower, but several models may share a vocabulary. */
const MAX_SHARED_WORDS = 2 ** 24;

let key: Int32Array | undefined;

/** One for all vocabularies, so that a word's hash goes with it from one to another. No result depends on it. */
export function hashKey(): Int32Array {
  key ??= crypto.getRandomValues(new Int32Array(2));
  return key;
}

export function checkSpellings(bytes: number, remedy = FEWER_WORDS): void {
  checkLimit(bytes, MAX_WORD_BYTES, "bytes of different words", remedy);
}

/**
 * Numbers words in order of arrival, and keeps them as bytes. Like a `Dictionary` it only ever grows, so any number of
 * holders can share one.
 */
export class Vocabulary {
  size: number;
  /** It has no slots until it is first searched, which a batch's vocabulary seldom is. */
  readonly #table: TermTable;
  /** By word, its code + 1 in another vocabulary, once it has been found there. */
  readonly #translations = new WeakMap<Vocabulary, Int32Array>();
  /** By word: 0 until it is asked for, and then 2 if it has a space, or else 1. */
  #spaced = new Uint8Array(0);

  /** Takes over what `findNgrams` wrote. */
  constructor(records = new Int32Array(1), spellings = new Uint8Array(0)) {
    this.size = (records.length - 1) / RECORD;
    this.#table = { slots: new Int32Array(0), records, spellings };
  }

  word(code: number): string {
    const { records, spellings } = this.#table;
    return read(spellings, records[RECORD * code], records[RECORD * (code + 1)]);
  }

  /** The words of an n-gram are joined by spaces. Every fold asks, so each word is searched once. */
  hasSpace(code: number): boolean {
    if (code >= this.#spaced.length) this.#spaced = withRoom(this.#spaced, this.size);
    if (this.#spaced[code] === 0) {
      const { records, spellings } = this.#table;
      let at = records[RECORD * code];
      const end = records[RECORD * (code + 1)];
      while (at < end && spellings[at] !== SPACE) at++;
      this.#spaced[code] = at < end ? 2 : 1;
    }
    return this.#spaced[code] === 2;
  }

  /** Orders two words by code point, which is the order of their bytes. */
  compare(a: number, b: number): number {
    const { records, spellings } = this.#table;
    const [endA, endB] = [records[RECORD * (a + 1)], records[RECORD * (b + 1)]];
    let i = records[RECORD * a];
    let j = records[RECORD * b];
    for (; i < endA && j < endB; i++, j++) if (spellings[i] !== spellings[j]) return spellings[i] - spellings[j];
    return endA - i - (endB - j);
  }

  /** The code of the word that some bytes spell, or -1. `hash` is theirs under `hashKey`. */
  find(bytes: Uint8Array, from: number, to: number, hash: number): number {
    return this.#search(bytes, from, to, hash, false);
  }

  /** The word's code. One that is not here is added if `adds`, and is otherwise -1. */
  codeOf(word: string, adds = false): number {
    spelt = withRoom(spelt, WIDEST * word.length);
    const length = spell(word, spelt, 0);
    return this.#search(spelt, 0, length, marvin(spelt, 0, length, hashKey()[0], hashKey()[1]), adds);
  }

  /** As `codeOf`, for the words of `from` by their codes there. Each is searched for once, however many folds ask. */
  translator(from: Vocabulary, adds = false): (code: number) => number {
    if (from === this) return (code) => code;
    const found = withRoom(from.#translations.get(this) ?? new Int32Array(0), from.size);
    const { records, spellings } = from.#table;
    from.#translations.set(this, found);
    return (code) => {
      const at = RECORD * code;
      found[code] ||= this.#search(spellings, records[at], records[at + RECORD], records[at + 1], adds) + 1;
      return found[code] - 1;
    };
  }

  #search(bytes: Uint8Array, from: number, to: number, hash: number, adds: boolean): number {
    const table = this.#table;
    const { size } = this;
    if (table.slots.length <= 1.5 * (size + 1))
      table.slots = placeNgrams(new Int32Array(slotsFor(size + 1)), table.records, size);
    const code = findNgram(table, bytes, from, to, hash, -1);
    if (code >= 0 || !adds) return code;
    const end = table.records[RECORD * size] + to - from;
    checkLimit(size + 1, MAX_SHARED_WORDS, "different words", FEWER_WORDS);
    checkSpellings(end);
    table.records = withRoom(table.records, RECORD * (size + 1) + 1);
    table.spellings = withRoom(table.spellings, end);
    return findNgram(table, bytes, from, to, hash, this.size++);
  }
}

/** The bytes of the last word that was asked for. */
let spelt = /* @__PURE__ */ new Uint8Array(0);
