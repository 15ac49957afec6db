import type { Bytes, Floats, Ints } from "./scratch.js";

/** Results of `locateCodes`. */
export const ALL_SEEN = 0;
export const SOME_UNSEEN = 1;
export const SOME_INVALID = 2;

/** What `splitRecords` does with a column. */
export const KIND = { number: 0, word: 1, skip: 2 } as const;
/** The fields of its cursor: the next byte, its line, and how many rows, words and odd cells there are. */
export const CURSOR = { position: 0, line: 1, rows: 2, words: 3, odd: 4 } as const;
export const WORD_SLOTS = 16384;

/**
 * The hot loops, implemented in `assembly/` and in `./reference/`. Tests come back as 1 or 0.
 *
 * - `block` is `rows` x `cols`, row-major, with NaN for a missing cell.
 * - A sparse block keeps row r's entries at `starts[r]` up to `starts[r + 1]` of `indices` and `values`.
 * - `cells[r]` is row r's group x classes + class, and `weights[r]` is positive.
 * - `picks` lists the `count` rows to work on; the others are left alone.
 * - `joint` is rows x `classes`.
 */
export interface Kernels {
  /**
   * Adds complete rows to running moments, by Welford's update around the first value of each cell. `moments`
   * starts as zeros, and holds per cell and per pair of columns [shift, shift, mean, mean, M2, M2, count, count],
   * where the mean is relative to the shift. Only a cell's first count is kept. Gives up, leaving `moments`
   * meaningless, at a row that is not finite.
   */
  addMoments(block: Floats, rows: number, cols: number, cells: Ints, weights: Floats, moments: Floats): number;

  /** As `addMoments`, but skips missing cells and keeps every column's count. */
  addMomentsWithGaps(block: Floats, rows: number, cols: number, cells: Ints, weights: Floats, moments: Floats): void;

  /**
   * Subtracts from `joint` the sum, over the cells present, of ((x - mean) * scale)^2 + norm. Per class, `table` holds
   * [mean, mean, scale, scale] per pair of columns, then [norm, norm] per pair, then the sum of those pairs.
   * Padding is 0. Tests that every sum is finite.
   */
  scoreGaussian(
    block: Floats,
    cols: number,
    picks: Ints,
    count: number,
    table: Floats,
    classes: number,
    joint: Floats,
  ): number;

  /** Makes a sparse block of the cells outside [low, high], NaN among them. The outputs need room for every cell. */
  gatherEntries(
    block: Floats,
    rows: number,
    cols: number,
    low: number,
    high: number,
    starts: Ints,
    indices: Ints,
    values: Floats,
  ): void;

  /** Tests that every index is in [0, features) and every value in (low, high]. The next two kernels trust indices. */
  entriesWithin(indices: Ints, values: Floats, count: number, features: number, low: number, high: number): number;

  /** Adds weight x value to `counts`, which is groups x `features` x `classes`. */
  addCounts(
    starts: Ints,
    indices: Ints,
    values: Floats,
    rows: number,
    cells: Ints,
    weights: Floats,
    counts: Floats,
    features: number,
    classes: number,
  ): void;

  /** Adds value x `table[index]` to `joint`. `table` is features x `classes`. */
  scoreCounts(
    starts: Ints,
    indices: Ints,
    values: Floats,
    picks: Ints,
    count: number,
    table: Floats,
    classes: number,
    joint: Floats,
  ): void;

  /**
   * Writes `offsets[j]` + code for each cell. A code that reaches `offsets[j + 1]` is unseen, one that is not a whole
   * number from 0 is invalid, and both get the spare slot `offsets[cols]`, as a missing cell does.
   */
  locateCodes(block: Floats, cols: number, picks: Ints, count: number, offsets: Floats, slots: Ints): number;

  /**
   * Writes for each cell the first of its column's slots whose edge is not below it, or the column's last. A missing
   * cell, and any cell of a column with no slots, gets the spare `offsets[cols]`. Tests that no cell is infinite.
   */
  locateBins(
    block: Floats,
    cols: number,
    picks: Ints,
    count: number,
    offsets: Floats,
    edges: Floats,
    slots: Ints,
  ): number;

  /** Sets rows of `joint` to `baseline`. */
  fillRows(baseline: Floats, classes: number, picks: Ints, count: number, joint: Floats): void;

  /** Writes each row's first highest class, or -1 if all are -Infinity. Tests that there was no such row. */
  argMax(joint: Floats, rows: number, classes: number, best: Ints): number;

  /**
   * Log-sum-exp. Subtracts from each row of `joint` its value at `best`, writes the sum of the row's exponentials to
   * `sums`, and writes the exponentials over that sum to `out`.
   */
  normalize(joint: Floats, rows: number, classes: number, best: Ints, out: Floats, sums: Floats): void;

  /** Counts LF, CRLF and CR, and gives the count's complement if any byte is not ASCII. 32 zeros follow the text. */
  countLines(text: Bytes, length: number): number;

  /**
   * Splits plain records from the cursor on, skipping blank lines, until one is not plain: its width is wrong, or a
   * quote is out of place. `text` ends in a line end, and a space as `separator` stands for any run of blanks.
   *
   * `cells` is `cols` x `capacity`, and `lines` takes each row's line. A word's cell holds its index in `spans`, which
   * lists [from, to] in bytes; `slots` starts as WORD_SLOTS of -1. A number's cell holds its value, or NaN if it is
   * empty or declined, and `odd` lists the declined ones of this call as [cell, word]. Tests that it stopped at a quote
   * that never closes.
   */
  splitRecords(
    text: Bytes,
    length: number,
    separator: number,
    decimal: number,
    quotes: number,
    kinds: Ints,
    cols: number,
    capacity: number,
    cells: Floats,
    lines: Ints,
    spans: Ints,
    slots: Ints,
    odd: Ints,
    cursor: Ints,
  ): number;
}
