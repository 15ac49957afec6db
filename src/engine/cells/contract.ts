import type { Floats, Ints } from "../scratch.js";

/**
 * `numbers` is `cols` columns of `rows` values, laid end to end. `edges` holds 16 for each, which ascend and end in
 * Infinity, and a value's cell is the first whose edge is not below it. `cells` is columns of `count` cells, laid end to
 * end, with -1 for none.
 *
 * `tables` holds [first, second, start, stride] for each of `length` tables. A row whose cells in those two columns are
 * a and b has the slot start + a x stride + b, or `spare`, the last of all, if it lacks either. a x stride is below
 * 2^16. `counts` and `scores` are slots x `classes`.
 */
export interface CellsKernels {
  /**
   * The first index from `from` on whose value is neither NaN nor within its cell's bounds, or -1. `bounds` holds
   * [least, greatest] for each edge, and no value is within NaN.
   */
  firstOutside(numbers: Floats, rows: number, cols: number, from: number, edges: Floats, bounds: Floats): number;

  /** Writes the picked rows of column k as column `positions[k]` of `cells`. Tests that none is infinite. */
  locateCells(
    numbers: Floats,
    rows: number,
    cols: number,
    positions: Ints,
    picks: Ints,
    count: number,
    edges: Floats,
    cells: Ints,
  ): number;

  /**
   * Adds each row's weight, or 1 unless `weighted`, to its class in its slot of every table. The rows are in order of
   * class, and `ends` has where each class's end. `work` needs `workFor(count)` numbers.
   */
  countTables(
    cells: Ints,
    cols: number,
    count: number,
    tables: Ints,
    length: number,
    ends: Ints,
    weights: Floats,
    weighted: number,
    classes: number,
    spare: number,
    work: Ints,
    counts: Floats,
  ): void;

  /** Adds row i's slot of `scores` in every table to row `picks[i]` of `joint`. The spare slot must hold zeros. */
  scoreTables(
    cells: Ints,
    cols: number,
    picks: Ints,
    count: number,
    tables: Ints,
    length: number,
    scores: Floats,
    classes: number,
    spare: number,
    work: Ints,
    joint: Floats,
  ): void;

  /**
   * Turns each count N of a `firsts` x `seconds` x `classes` table into scale x log((N + prior) / (R K / max(n, unit) +
   * prior)). `margins` takes the row sums R, then the column sums K, and then the totals n, each class by class.
   */
  scorePair(
    table: Floats,
    firsts: number,
    seconds: number,
    classes: number,
    prior: number,
    unit: number,
    scale: number,
    margins: Floats,
  ): void;

  /**
   * Multiplies each row's product by the ratio that `scorePair` would take the logarithm of, in the row's `own` class and
   * without its `held` weight. `table` holds the counts and then their margins. Skips a row that has -1 for its class or
   * a cell. Tests that every product it made is within a factor of `SAFE_PRODUCT` of 1.
   */
  multiplyRatios(
    first: Ints,
    second: Ints,
    count: number,
    own: Ints,
    held: Floats,
    table: Floats,
    firsts: number,
    seconds: number,
    classes: number,
    prior: number,
    unit: number,
    products: Floats,
  ): number;
}

/** Of a column of numbers. */
export const MAX_CELLS = 16;

/** The numbers that describe a table. */
export const TABLE = 4;

/** The room that `countTables` and `scoreTables` work in. */
export function workFor(count: number): number {
  return 4 * (count + 8);
}

/** A product within this factor of 1 can take any ratio more, and stay in range. */
export const SAFE_PRODUCT = 1e100;
