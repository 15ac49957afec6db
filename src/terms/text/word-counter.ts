// The scratch memory of the text kernels, laid out as `findNgrams` describes it.

import { spell, spellFolded, WIDEST } from "../../data/text/spelling.js";
import { checkSpellings, FEWER_WORDS, hashKey, Vocabulary } from "../../data/text/vocabulary.js";
import { engine } from "../../engine/backend.js";
import type { Bytes, Ints } from "../../engine/scratch.js";
import { RECORD, SPACE, widthOf } from "../../engine/text/contract.js";
import { textKernels } from "../../engine/text/kernels.js";
import { placeNgrams, slotsFor } from "../../engine/text/word-table.js";
import { checkLimit, MAX_WORDS } from "../../limits.js";
import { respell, type UnitCounter } from "../../parameters/tokens.js";
import type { WordRows } from "./word-rows.js";

/** N-grams go to the kernels this many at a time, whether they come from many short documents or from one long one. */
const RUN = 1024;
/** The kernels copy whole vectors. */
const VECTOR = 16;

const encoder = /* @__PURE__ */ new TextEncoder();

function viewOf({ array }: Bytes): DataView {
  return new DataView(array.buffer, array.byteOffset, array.length);
}

/**
 * Counts the n-grams of rows, in a vocabulary that they share. Split some text into units, count its n-grams of any
 * lengths, and end the row. A counter is valid until the current frame ends.
 */
export class WordCounter implements UnitCounter {
  readonly #rows: WordRows;
  readonly #stop: Vocabulary;
  readonly #remedy: string;
  readonly #scratch = engine().scratch;
  readonly #kernels = textKernels();

  #text = this.#scratch.bytes(0);
  #kinds = this.#text;
  /** Whether the last document was nearly all ASCII. After any other, testing the next for that seldom pays. */
  #expectsAscii = true;

  /** The bytes of the latest text's units, after those of earlier texts whose n-grams may still be waiting. */
  #units = this.#text;
  #unitCount = 0;
  /** Where each of those units starts, and then where the next would. */
  #unitStarts = this.#scratch.ints(1);
  /** The bytes between units: 1 for words, and 0 for characters. */
  #glue = 0;

  #waiting = 0;
  #waitingBytes = 0;
  /** For each row that has ended since the last run, how many n-grams were waiting by then. */
  #rowEnds: number[] = [];
  readonly #starts = this.#scratch.ints(RUN);
  readonly #ends = this.#scratch.ints(RUN);
  readonly #hashes = this.#scratch.ints(RUN);
  readonly #codes = this.#scratch.ints(RUN);
  readonly #work = this.#scratch.ints(RUN);

  #known = 0;
  #slots = this.#scratch.ints(0);
  #records = this.#scratch.ints(1);
  #spellings = this.#text;

  /** `remedy` is what to do about too many words. */
  constructor(rows: WordRows, stop: Vocabulary, remedy = FEWER_WORDS) {
    this.#rows = rows;
    this.#stop = stop;
    this.#remedy = remedy;
    this.#unitStarts.array.fill(0);
    this.#records.array.fill(0);
  }

  splitWords(document: string, legacy?: boolean): void {
    const length = this.#write(document, legacy);
    this.#text.array[length] = 0;
    this.#startUnits(length, 3 * length + VECTOR, 1);
    this.#unitCount = this.#kernels.splitWords(this.#text, this.#kinds, length, this.#units, this.#unitStarts);
  }

  splitCharacters(text: string): number {
    this.#startUnits(text.length, WIDEST * text.length, 0);
    const bytes = this.#units.array;
    const starts = this.#unitStarts.array;
    const end = spell(text, bytes, starts[0]);
    let count = 0;
    for (let at = starts[0]; at < end; starts[++count] = at) at += widthOf(bytes[at]);
    this.#unitCount = count;
    return count;
  }

  setWords(words: readonly string[]): void {
    this.#startUnits(
      words.length,
      words.reduce((length, word) => length + WIDEST * word.length + 1, 0),
      1,
    );
    const [bytes, starts] = [this.#units.array, this.#unitStarts.array];
    for (let i = 0; i < words.length; i++) {
      const end = spell(words[i], bytes, starts[i]);
      bytes[end] = SPACE;
      starts[i + 1] = end + 1;
    }
    this.#unitCount = words.length;
  }

  dropStopWords(): void {
    this.#countWaiting();
    const [bytes, starts, hashes] = [this.#units.array, this.#unitStarts.array, this.#hashes.array];
    let kept = 0;
    // Words only move back, and a start is overwritten only once it has been read, or else by itself.
    for (let first = 0; first < this.#unitCount; first += RUN) {
      const count = Math.min(RUN, this.#unitCount - first);
      this.#list(first, count, 1);
      this.#hash(count);
      for (let i = 0; i < count; i++) {
        const from = starts[first + i];
        const to = starts[first + i + 1];
        if (this.#stop.includes(bytes, from, to - 1, hashes[i])) continue;
        let end = starts[kept];
        for (let at = from; at < to; at++) bytes[end++] = bytes[at];
        starts[++kept] = end;
      }
    }
    this.#unitCount = kept;
  }

  count(n: number): void {
    for (let first = 0; first + n <= this.#unitCount; ) {
      const count = Math.min(RUN - this.#waiting, this.#unitCount - n + 1 - first);
      this.#waitingBytes += this.#list(first, count, n);
      this.#waiting += count;
      first += count;
      if (this.#waiting === RUN) this.#countWaiting();
    }
  }

  endRow(): void {
    this.#rowEnds.push(this.#waiting);
  }

  /** Completes the rows, and returns a copy of their n-grams. */
  finish(): Vocabulary {
    this.#countWaiting();
    const records = this.#records.array.slice(0, RECORD * this.#known + 1);
    return new Vocabulary(records, this.#spellings.array.slice(0, records.at(-1)));
  }

  /** Writes a document for `splitWords`, and returns its length. The kernel folds ASCII, and a table most of the rest. */
  #write(document: string, legacy?: boolean): number {
    this.#reserveText(document);
    if (this.#expectsAscii) {
      const { read, written } = encoder.encodeInto(document, this.#text.array);
      if (read === document.length && written === read) return written;
    }
    const length = legacy ? -1 : spellFolded(document, viewOf(this.#text), viewOf(this.#kinds));
    this.#expectsAscii = length < 1.1 * document.length;
    if (length >= 0) return length;
    const text = respell(document, legacy);
    this.#reserveText(text);
    return spell(text, this.#text.array, 0, this.#kinds.array, legacy);
  }

  #reserveText({ length }: string): void {
    if (WIDEST * length + VECTOR <= this.#text.length) return;
    this.#text = this.#scratch.bytes(Math.max(WIDEST * length + VECTOR, 2 * this.#text.length));
    this.#kinds = this.#scratch.bytes(this.#text.length);
  }

  /** Puts the start of at most `count` units, in at most `bytes`, where they overwrite none that are waiting. */
  #startUnits(count: number, bytes: number, glue: number): void {
    let start = this.#unitStarts.array[this.#unitCount];
    if (start + bytes > this.#units.length) {
      this.#countWaiting();
      start = 0;
      if (bytes > this.#units.length) {
        this.#units = this.#scratch.bytes(Math.max(bytes, 2 * this.#units.length, VECTOR * RUN));
      }
    }
    this.#unitStarts = this.#grown(this.#unitStarts, "ints", count + 1);
    this.#unitStarts.array[0] = start;
    this.#glue = glue;
  }

  /** Lists `count` n-grams, from the unit `first` on, after those that are waiting. Returns their bytes in all. */
  #list(first: number, count: number, n: number): number {
    const unitStarts = this.#unitStarts.array;
    const starts = this.#starts.array;
    const ends = this.#ends.array;
    const glue = this.#glue;
    let bytes = 0;
    for (let unit = first, at = this.#waiting; unit < first + count; unit++, at++) {
      const start = unitStarts[unit];
      const end = unitStarts[unit + n] - glue;
      starts[at] = start;
      ends[at] = end;
      bytes += end - start;
    }
    return bytes;
  }

  #hash(count: number): void {
    const key = hashKey();
    this.#kernels.hashNgrams(this.#units, this.#starts, this.#ends, count, key[0], key[1], this.#hashes);
  }

  #countWaiting(): void {
    const count = this.#waiting;
    this.#reserveNgrams(count, this.#waitingBytes);
    this.#hash(count);
    this.#known = this.#kernels.findNgrams(
      this.#units,
      this.#starts,
      this.#ends,
      count,
      this.#hashes,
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
    this.#waiting = 0;
    this.#waitingBytes = 0;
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
