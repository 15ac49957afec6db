// From documents to runs of hashed n-grams, in scratch memory.

import { spell, spellFolded, WIDEST } from "../../data/text/spelling.js";
import { hashKey, Vocabulary } from "../../data/text/vocabulary.js";
import { engine } from "../../engine/backend.js";
import type { Bytes } from "../../engine/scratch.js";
import { SPACE, VECTOR, widthOf } from "../../engine/text/contract.js";
import { textKernels } from "../../engine/text/kernels.js";
import type { Tokenizing } from "../../parameters/shapes.js";
import { respell, stopSpellings, type UnitCounter } from "../../parameters/tokens.js";

/** N-grams go to the kernels this many at a time, whether they come from many short documents or from one long one. */
export const RUN = 1024;

const encoder = /* @__PURE__ */ new TextEncoder();
const stopLists = /* @__PURE__ */ new WeakMap<Tokenizing, Vocabulary>();

function stopWordsOf(tokenizing: Tokenizing): Vocabulary {
  let stop = stopLists.get(tokenizing);
  if (!stop) {
    stop = new Vocabulary();
    for (const word of stopSpellings(tokenizing)) stop.codeOf(word, true);
    stopLists.set(tokenizing, stop);
  }
  return stop;
}

function viewOf({ array }: Bytes): DataView {
  return new DataView(array.buffer, array.byteOffset, array.length);
}

/** Lists the n-grams of texts, and hands them on a run at a time. It is valid until the current frame ends. */
export class Ngrams implements UnitCounter {
  readonly #tokenizing: Tokenizing;
  readonly #take: (count: number, bytes: number) => void;
  readonly #scratch = engine().scratch;
  readonly #kernels = textKernels();

  #text = this.#scratch.bytes(0);
  #kinds = this.#text;
  /** Whether the last document was nearly all ASCII. After any other, testing the next for that seldom pays. */
  #expectsAscii = true;

  /** The bytes of the latest text's units, after those of earlier texts whose n-grams may still be waiting. */
  units = this.#text;
  #unitCount = 0;
  /** Where each of those units starts, and then where the next would. */
  #unitStarts = this.#scratch.ints(0);
  /** The bytes between units: 1 for words, and 0 for characters. */
  #glue = 0;

  waiting = 0;
  #waitingBytes = 0;
  readonly starts = this.#scratch.ints(RUN);
  readonly ends = this.#scratch.ints(RUN);
  readonly hashes = this.#scratch.ints(RUN);

  /** `take` gets how many of `starts`, `ends` and `hashes` a run fills, and the bytes of its n-grams in all. */
  constructor(tokenizing: Tokenizing, take: (count: number, bytes: number) => void) {
    this.#tokenizing = tokenizing;
    this.#take = take;
  }

  splitWords(document: string, legacy?: boolean): void {
    const length = this.#write(document, legacy);
    this.#text.array[length] = 0;
    this.#startUnits(length, 3 * length + VECTOR, 1);
    this.#unitCount = this.#kernels.splitWords(this.#text, this.#kinds, length, this.units, this.#unitStarts);
  }

  splitCharacters(text: string): number {
    this.#startUnits(text.length, WIDEST * text.length, 0);
    const bytes = this.units.array;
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
    const [bytes, starts] = [this.units.array, this.#unitStarts.array];
    for (let i = 0; i < words.length; i++) {
      const end = spell(words[i], bytes, starts[i]);
      bytes[end] = SPACE;
      starts[i + 1] = end + 1;
    }
    this.#unitCount = words.length;
  }

  dropStopWords(): void {
    this.flush();
    const [bytes, starts, hashes] = [this.units.array, this.#unitStarts.array, this.hashes.array];
    const stop = stopWordsOf(this.#tokenizing);
    let kept = 0;
    // Words only move back, and a start is overwritten only once it has been read, or else by itself.
    for (let first = 0; first < this.#unitCount; first += RUN) {
      const count = Math.min(RUN, this.#unitCount - first);
      this.#list(first, count, 1);
      this.#hash(count);
      for (let i = 0; i < count; i++) {
        const from = starts[first + i];
        const to = starts[first + i + 1];
        if (stop.find(bytes, from, to - 1, hashes[i]) >= 0) continue;
        let end = starts[kept];
        for (let at = from; at < to; at++) bytes[end++] = bytes[at];
        starts[++kept] = end;
      }
    }
    this.#unitCount = kept;
  }

  count(n: number): void {
    for (let first = 0; first + n <= this.#unitCount; ) {
      const count = Math.min(RUN - this.waiting, this.#unitCount - n + 1 - first);
      this.#waitingBytes += this.#list(first, count, n);
      this.waiting += count;
      first += count;
      if (this.waiting === RUN) this.flush();
    }
  }

  /** Hands on the n-grams that are waiting. */
  flush(): void {
    this.#hash(this.waiting);
    this.#take(this.waiting, this.#waitingBytes);
    this.waiting = 0;
    this.#waitingBytes = 0;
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
    let start = this.waiting > 0 ? this.#unitStarts.array[this.#unitCount] : 0;
    if (start + bytes > this.units.length) {
      if (start > 0) this.flush();
      start = 0;
    }
    if (bytes > this.units.length) this.units = this.#scratch.bytes(Math.max(2 * bytes, VECTOR * RUN));
    if (count >= this.#unitStarts.length) this.#unitStarts = this.#scratch.ints(2 * count + 1);
    this.#unitStarts.array[0] = start;
    this.#glue = glue;
  }

  /** Lists `count` n-grams, from the unit `first` on, after those that are waiting. Returns their bytes in all. */
  #list(first: number, count: number, n: number): number {
    const unitStarts = this.#unitStarts.array;
    const starts = this.starts.array;
    const ends = this.ends.array;
    const glue = this.#glue;
    let bytes = 0;
    for (let unit = first, at = this.waiting; unit < first + count; unit++, at++) {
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
    this.#kernels.hashNgrams(this.units, this.starts, this.ends, count, key[0], key[1], this.hashes);
  }
}
