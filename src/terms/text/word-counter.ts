// The scratch memory of the text kernels, laid out as `countNgrams` describes it.

import { spell, WIDEST } from "../../data/text/spelling.js";
import { checkSpellings, FEWER_WORDS, hashKey, Vocabulary } from "../../data/text/vocabulary.js";
import { engine } from "../../engine/backend.js";
import type { Bytes, Ints } from "../../engine/scratch.js";
import { RECORD, SPACE } from "../../engine/text/contract.js";
import { textKernels } from "../../engine/text/kernels.js";
import { placeNgrams, slotsFor } from "../../engine/text/word-table.js";
import { checkLimit, MAX_WORDS } from "../../limits.js";
import { respell, type UnitCounter } from "../../parameters/tokens.js";

/** N-grams are counted this many at a time, so that one long document needs no more spare room than a short one. */
const RUN = 1024;
/** The kernels copy whole vectors. */
const VECTOR = 16;

const encoder = /* @__PURE__ */ new TextEncoder();

/**
 * Counts the n-grams of rows, in a vocabulary that they share. Split some text into units, count its n-grams of any
 * lengths, and take the row. A counter is valid until the current frame ends.
 */
export class WordCounter implements UnitCounter {
  #units = 0;
  readonly #stop: Vocabulary | undefined;
  readonly #remedy: string;
  readonly #scratch = engine().scratch;
  readonly #kernels = textKernels();
  readonly #sizes = this.#scratch.ints(2);
  readonly #hashes = this.#scratch.ints(RUN);
  #text = this.#scratch.bytes(0);
  #kinds = this.#text;
  #words = this.#text;
  #starts = this.#scratch.ints(0);
  /** 1 if the units are in `#words`, and 0 if they are the characters of `#text`. */
  #glue = 0;
  #slots = this.#starts;
  #records = this.#scratch.ints(1);
  #spellings = this.#text;
  #codes = this.#starts;
  #counts = this.#starts;

  /** `remedy` is what to do about too many words. */
  constructor(remedy = FEWER_WORDS, stop?: Vocabulary) {
    this.#stop = stop;
    this.#remedy = remedy;
    this.#sizes.array.fill(0);
    this.#records.array.fill(0);
  }

  /** Only text that is not ASCII is normalised, as the kernel folds the rest. */
  splitWords(document: string, legacy?: boolean): void {
    this.#reserveText(document.length);
    const { read, written } = encoder.encodeInto(document, this.#text.array);
    const isAscii = read === document.length && written === read;
    const length = isAscii ? read : this.#write(respell(document, legacy), legacy);
    this.#text.array[length] = 0;
    this.#glue = 1;
    this.#units = this.#kernels.splitWords(this.#text, this.#kinds, length, this.#words, this.#starts);
  }

  splitCharacters(text: string): number {
    const length = this.#write(text);
    this.#glue = 0;
    this.#units = this.#kernels.splitCharacters(this.#text, length, this.#starts);
    return this.#units;
  }

  setWords(words: readonly string[]): void {
    this.#reserveText(words.reduce((length, word) => length + word.length + 1, 0));
    const [bytes, starts] = [this.#words.array, this.#starts.array];
    starts[0] = 0;
    for (let i = 0; i < words.length; i++) {
      const end = spell(words[i], bytes, starts[i]);
      bytes[end] = SPACE;
      starts[i + 1] = end + 1;
    }
    this.#glue = 1;
    this.#units = words.length;
  }

  dropStopWords(): void {
    const [key0, key1] = [hashKey()[0], hashKey()[1]];
    const [bytes, starts, hashes] = [this.#words.array, this.#starts.array, this.#hashes.array];
    let kept = 0;
    // Words only move back, and a start is overwritten only once it has been read, or else by itself.
    for (let first = 0; first < this.#units; first += RUN) {
      const count = Math.min(RUN, this.#units - first);
      this.#kernels.hashNgrams(this.#words, this.#starts.from(first), count, 1, 1, key0, key1, this.#hashes);
      for (let i = 0; i < count; i++) {
        const from = starts[first + i];
        const to = starts[first + i + 1];
        if (this.#stop?.includes(bytes, from, to - 1, hashes[i])) continue;
        let end = starts[kept];
        for (let at = from; at < to; at++) bytes[end++] = bytes[at];
        starts[++kept] = end;
      }
    }
    this.#units = kept;
  }

  count(n: number): void {
    const [key0, key1] = [hashKey()[0], hashKey()[1]];
    const glue = this.#glue;
    const units = glue ? this.#words : this.#text;
    for (let first = 0; first + n <= this.#units; first += RUN) {
      const count = Math.min(RUN, this.#units - n + 1 - first);
      const starts = first > 0 ? this.#starts.from(first) : this.#starts;
      this.#reserveNgrams(count, n * (starts.array[count + n - 1] - starts.array[0]));
      this.#kernels.hashNgrams(units, starts, count, n, glue, key0, key1, this.#hashes);
      this.#kernels.countNgrams(
        units,
        starts,
        count,
        n,
        glue,
        this.#hashes,
        this.#slots,
        this.#slots.length - 1,
        this.#records,
        this.#spellings,
        this.#codes,
        this.#counts,
        this.#sizes,
      );
      checkLimit(this.#sizes.array[0], MAX_WORDS, "different words", this.#remedy);
    }
  }

  /** The row's n-grams in order of arrival, and their counts. They are valid until the next row starts. */
  takeRow(): { codes: Int32Array; counts: Int32Array } {
    const entries = this.#sizes.array[1];
    this.#sizes.array[1] = 0;
    return { codes: this.#codes.array.subarray(0, entries), counts: this.#counts.array.subarray(0, entries) };
  }

  /** A copy of the n-grams so far. */
  vocabulary(): Vocabulary {
    const records = this.#records.array.slice(0, RECORD * this.#sizes.array[0] + 1);
    return new Vocabulary(records, this.#spellings.array.slice(0, records.at(-1)));
  }

  #write(text: string, legacy?: boolean): number {
    this.#reserveText(WIDEST * text.length);
    return spell(text, this.#text.array, 0, this.#kinds.array, legacy);
  }

  #reserveText(length: number): void {
    if (length < this.#text.length) return;
    const room = Math.max(length + 1, 2 * this.#text.length);
    this.#text = this.#scratch.bytes(room);
    this.#kinds = this.#scratch.bytes(room);
    this.#words = this.#scratch.bytes(3 * room + VECTOR);
    this.#starts = this.#scratch.ints(room + 1);
  }

  #reserveNgrams(count: number, bytes: number): void {
    const sizes = this.#sizes.array;
    const ngrams = sizes[0];
    const entries = sizes[1];
    const spelt = this.#records.array[RECORD * ngrams];
    checkSpellings(spelt + bytes, this.#remedy);
    if (this.#slots.length <= 1.5 * (ngrams + count)) {
      this.#slots = this.#scratch.ints(slotsFor(ngrams + count));
      this.#records = this.#grown(this.#records, "ints", (RECORD * this.#slots.length) / 1.5 + 1);
      placeNgrams(this.#slots.array.fill(0), this.#records.array, ngrams);
    }
    this.#spellings = this.#grown(this.#spellings, "bytes", spelt + bytes + VECTOR);
    this.#codes = this.#grown(this.#codes, "ints", entries + count);
    this.#counts = this.#grown(this.#counts, "ints", entries + count);
  }

  #grown<T extends Ints | Bytes>(span: T, type: "ints" | "bytes", length: number): T {
    if (length <= span.length) return span;
    const larger = this.#scratch[type](Math.max(length, 2 * span.length));
    larger.array.set(span.array);
    return larger as T;
  }
}
