import { range } from "../../data/take.js";
import type { Vocabulary } from "../../data/text/vocabulary.js";
import type { Derive, Index, Tokenizing, WordsTerm } from "../../parameters/shapes.js";
import { gatherRows, rowsOf } from "../../parameters/tables.js";
import type { Derived } from "../counts/feature-likelihood.js";
import type { Context } from "../likelihood.js";
import type { WordCounts } from "./word-counts.js";

/** Finding a string in a `Map` is quicker than spelling it, so this many words are remembered as they are met. */
const REMEMBERED = 2 ** 16;

/** The words that a term scores, each of which picks the row that is its code in the totals' vocabulary. */
export class KnownWords implements Index {
  readonly #totals: WordCounts;
  readonly #size: number;
  readonly #isKnown: (code: number) => boolean;
  readonly #met = new Map<string, number>();

  /** By default, the words are all that have any count. */
  constructor(totals: WordCounts, isKnown?: (code: number) => boolean) {
    const { gap } = totals;
    this.#totals = totals;
    this.#size = totals.size;
    this.#isKnown = isKnown ?? ((code) => code !== gap && totals.has(code));
  }

  get(word: string): number | undefined {
    const code = this.#met.get(word) ?? this.#meet(word);
    return code < 0 ? undefined : code;
  }

  /** As `get`, for the bytes of a word and their hash, and with -1 for an unknown one. */
  find(bytes: Uint8Array, from: number, to: number, hash: number): number {
    return this.#ifKnown(this.#totals.vocabulary.find(bytes, from, to, hash));
  }

  *entries(): Iterable<[string, number]> {
    for (let code = 0; code < this.#size; code++) if (this.#isKnown(code)) yield [this.#totals.keyOf(code), code];
  }

  /** As `get`, for the words of another vocabulary by their codes there, and with -1 for an unknown one. */
  translator(vocabulary: Vocabulary): (code: number) => number {
    const translate = this.#totals.vocabulary.translator(vocabulary);
    return (code) => this.#ifKnown(translate(code));
  }

  /** Makes the table of all the words once as many have been derived singly, and so at most doubles the work. */
  cached(derive: Derive): Derive {
    const { classes } = this.#totals;
    let derived = 0;
    let table: Float64Array | undefined;
    return (rows, out) => {
      if (derived > this.#size)
        table ??= rowsOf(
          derive,
          range(this.#size).map((code) => this.#ifKnown(code)),
          classes,
        );
      if (table) gatherRows(table, classes, rows, out);
      else derive(rows, out);
      derived += rows.length;
    };
  }

  #meet(word: string): number {
    const { vocabulary } = this.#totals;
    const code = vocabulary.codeOf(word);
    const known = this.#ifKnown(code);
    // The key is a new string, as `word` may be a slice that keeps its whole document in memory.
    if (code >= 0 && this.#met.size < REMEMBERED) this.#met.set(vocabulary.word(code), known);
    return known;
  }

  #ifKnown(code: number): number {
    return code >= 0 && code < this.#size && this.#isKnown(code) ? code : -1;
  }
}

/** A term of words as likelihoods give it, whose index can translate a whole vocabulary. */
export interface KnownWordsTerm extends WordsTerm {
  readonly words: KnownWords;
}

export function wordsShape(
  { weights, absence }: Derived,
  words: KnownWords,
  tokenizing: Tokenizing,
  { columns: [column] }: Context,
): KnownWordsTerm {
  return {
    shape: "words",
    column,
    tokenizing,
    words,
    weights: words.cached(weights),
    absence: absence && { ...absence.emptyRow(), offsets: words.cached(absence.offsets) },
  };
}
