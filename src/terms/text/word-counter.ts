// The scratch memory of a batch's vocabulary, laid out as `findNgrams` describes it.

import { checkSpellings, FEWER_WORDS, Vocabulary } from "../../data/text/vocabulary.js";
import { engine } from "../../engine/backend.js";
import type { Bytes, Ints } from "../../engine/scratch.js";
import { RECORD, VECTOR } from "../../engine/text/contract.js";
import { textKernels } from "../../engine/text/kernels.js";
import { placeNgrams, slotsFor } from "../../engine/text/word-table.js";
import { checkLimit, MAX_WORDS } from "../../limits.js";
import type { Tokenizing } from "../../parameters/shapes.js";
import { Ngrams, RUN } from "./ngrams.js";
import type { WordRows } from "./word-rows.js";

/**
 * Counts the n-grams of rows, in a vocabulary that they share. Give a row's text to `ngrams`, and end the row. A counter
 * is valid until the current frame ends.
 */
export class WordCounter {
  readonly ngrams: Ngrams;
  readonly #rows: WordRows;
  readonly #remedy: string;
  readonly #scratch = engine().scratch;
  /** For each row that has ended since the last run, how many n-grams were waiting by then. */
  #rowEnds: number[] = [];
  readonly #codes = this.#scratch.ints(RUN);
  readonly #work = this.#scratch.ints(RUN);

  #known = 0;
  #slots = this.#scratch.ints(0);
  #records = this.#scratch.ints(1);
  #spellings = this.#scratch.bytes(0);

  /** `remedy` is what to do about too many words. */
  constructor(rows: WordRows, tokenizing: Tokenizing, remedy = FEWER_WORDS) {
    this.ngrams = new Ngrams(tokenizing, (count, bytes) => this.#countRun(count, bytes));
    this.#rows = rows;
    this.#remedy = remedy;
    this.#records.array.fill(0);
  }

  endRow(): void {
    this.#rowEnds.push(this.ngrams.waiting);
  }

  /** Completes the rows, and returns a copy of their n-grams. */
  finish(): Vocabulary {
    this.ngrams.flush();
    const records = this.#records.array.slice(0, RECORD * this.#known + 1);
    return new Vocabulary(records, this.#spellings.array.slice(0, records.at(-1)));
  }

  #countRun(count: number, bytes: number): void {
    const { units, starts, ends, hashes } = this.ngrams;
    this.#reserveNgrams(count, bytes);
    this.#known = textKernels().findNgrams(
      units,
      starts,
      ends,
      count,
      hashes,
      this.#slots,
      this.#slots.length - 1,
      this.#records,
      this.#spellings,
      this.#known,
      this.#codes,
      this.#work,
    );
    checkLimit(this.#known, MAX_WORDS, "different words", this.#remedy);
    const [rows, codes] = [this.#rows, this.#codes.array];
    rows.reserve(count, this.#known);
    let from = 0;
    for (const to of this.#rowEnds) {
      rows.add(codes, from, to);
      rows.endRow();
      from = to;
    }
    rows.add(codes, from, count);
    this.#rowEnds = [];
  }

  #reserveNgrams(count: number, bytes: number): void {
    const ngrams = this.#known;
    const spelt = this.#records.array[RECORD * ngrams];
    checkSpellings(spelt + bytes, this.#remedy);
    if (this.#slots.length <= 1.5 * (ngrams + count)) {
      this.#slots = this.#scratch.ints(slotsFor(ngrams + count));
      this.#records = this.#grown(this.#records, "ints", Math.ceil((RECORD * this.#slots.length) / 1.5) + 1);
      placeNgrams(this.#slots.array.fill(0), this.#records.array, ngrams);
    }
    this.#spellings = this.#grown(this.#spellings, "bytes", spelt + bytes + VECTOR);
  }

  #grown<T extends Ints | Bytes>(span: T, type: "ints" | "bytes", length: number): T {
    if (length <= span.length) return span;
    const larger = this.#scratch[type](Math.max(length, 2 * span.length));
    larger.array.set(span.array);
    return larger as T;
  }
}
