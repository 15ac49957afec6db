import type { Bytes, Floats, Ints } from "../scratch.js";

/**
 * What `splitRecords` does with a column. `whole` is `number`, but declines a leading zero, a mark or 16 digits.
 * `amount` is a number with the column's unit.
 */
export const KIND = { number: 0, word: 1, skip: 2, whole: 3, amount: 4 } as const;
/**
 * The fields of its cursor: the next byte, its line, how many rows, words and odd cells there are, and how many rows
 * came before the first blank line (or -1).
 */
export const CURSOR = { position: 0, line: 1, rows: 2, words: 3, odd: 4, blank: 5 } as const;
export const WORD_SLOTS = 16384;
/**
 * The bytes that describe a column of amounts: the decimal mark, the thousands mark, how many places the point moves to
 * the left, and then the prefix and the suffix, each as its length and at most `AFFIX_BYTES` of UTF-8.
 */
export const UNIT = { decimal: 0, thousands: 1, places: 2, prefix: 4, suffix: 18, bytes: 32 } as const;
export const AFFIX_BYTES = 13;

/** From text to columns. */
export interface DelimitedKernels {
  /** Counts LF, CRLF and CR, and gives the count's complement if any byte is not ASCII. 32 zeros follow the text. */
  countLines(text: Bytes, length: number): number;

  /** Tests that the text is well-formed UTF-8. An ASCII byte follows it. */
  isUtf8(text: Bytes, length: number): number;

  /**
   * Splits plain records from the cursor on, skipping blank lines, until one is not plain: its width is wrong, or a
   * quote is out of place. `text` ends in a line end, and a space as `separator` stands for any run of blanks.
   * `escapeByte` comes before a quote inside a quoted cell, and is 0 if quotes are only text. The span of a cell that
   * holds one starts at its opening quote.
   *
   * `cells` is `cols` x `capacity`, and `lines` takes each row's line. A word's cell holds its index in `spans`, which
   * lists [from, to] in bytes; `slots` starts as WORD_SLOTS of -1. A number's cell holds its value, or NaN if it is
   * empty or declined, and `odd` lists the declined ones of this call as [cell, word]. Tests that it stopped at a quote
   * that never closes. `units` has a `UNIT` for each column.
   */
  splitRecords(
    text: Bytes,
    length: number,
    separator: number,
    decimal: number,
    escapeByte: number,
    kinds: Ints,
    cols: number,
    capacity: number,
    cells: Floats,
    lines: Ints,
    spans: Ints,
    slots: Ints,
    odd: Ints,
    cursor: Ints,
    units: Bytes,
  ): number;

  /**
   * Lists the words in a column's `cells` in order of first appearance, and counts them. A word is new unless `metBy`
   * holds `column` for it, as it does afterwards.
   */
  listWords(cells: Floats, rows: number, column: number, metBy: Ints, list: Ints): number;

  /** Writes `codeOf[word]` for the word in each cell. */
  codeWords(cells: Floats, rows: number, codeOf: Ints, codes: Ints): void;
}
