import type { Bytes, Floats, Ints } from "../scratch.js";

/** What `splitObjects` counts, besides rows. */
export const COUNTS = { cols: 0, lineEnds: 1, words: 2 } as const;
/** The fewest bytes of text that a cell takes, as in `"":1,`. */
export const CELL_BYTES = 5;

/** From JSON to cells. */
export interface UniformJsonKernels {
  /**
   * Splits text that holds only flat objects, each with the first one's keys in the same order and spelling. `inArray`
   * says that a comma comes before each. Returns the number of rows, or 0 for any other text. A zero follows the text.
   *
   * A word is a key, or a value that is not a plain number, as it is written: nothing checks that it is valid JSON.
   * `spans` lists the words as [from, to] in bytes, and `slots` starts as WORD_SLOTS of -1. `keys` takes each column's
   * word, and `lines` each row's line, from 0. `codes` is rows x cols, and holds a cell's word, or -1 if its value is in
   * the same place of `numbers`.
   */
  splitObjects(
    text: Bytes,
    length: number,
    inArray: number,
    keys: Ints,
    numbers: Floats,
    codes: Ints,
    lines: Ints,
    spans: Ints,
    slots: Ints,
    counts: Ints,
  ): number;

  /** Writes one or more words as a JSON array, and returns its length in bytes. */
  writeWords(text: Bytes, spans: Ints, count: number, out: Bytes): number;
}
