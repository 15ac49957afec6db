import type { Floats, Ints } from "../scratch.js";

/**
 * `numbers` is `cols` columns of `rows` values, laid end to end. `edges` holds 16 for each, which ascend and end in
 * Infinity, and a value's cell is the first whose edge is not below it. `cells` is columns of `count` cells, laid end to
 * end, with -1 for none.
 *
 * `tables` holds [first, second, start, stride] for each of `length` tables. A row whose cells in those two columns are
 * a and b has the slot start + a x stride + b, or none if it lacks either. `counts` is slots x `classes`.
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

  /** Adds each row's weight to its class in its slot of every table. */
  countTables(
    cells: Ints,
    count: number,
    tables: Ints,
    length: number,
    classOf: Ints,
    weights: Floats,
    classes: number,
    counts: Floats,
  ): void;

  /** Writes row i's slot in every table, or else `spare`, as row `picks[i]` of `slots`. */
  locateSlots(cells: Ints, picks: Ints, count: number, tables: Ints, length: number, spare: number, slots: Ints): void;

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
}

/** Of a column of numbers. */
export const MAX_CELLS = 16;

/** The numbers that describe a table. */
export const TABLE = 4;

/** What `scorePair` takes the logarithm of. */
export function pairRatio(
  both: number,
  first: number,
  second: number,
  total: number,
  prior: number,
  unit: number,
): number {
  return (both + prior) / ((first * second) / Math.max(total, unit) + prior);
}

/** The slot of row i, among `count`, in the table that is described from `tables[t]` on, or -1. */
export function slotOf(tables: Int32Array, t: number, cells: Int32Array, count: number, i: number): number {
  const a = cells[tables[t] * count + i];
  const b = cells[tables[t + 1] * count + i];
  return (a | b) < 0 ? -1 : tables[t + 2] + a * tables[t + 3] + b;
}
