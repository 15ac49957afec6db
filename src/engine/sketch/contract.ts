import type { Bytes, Floats, Ints } from "../scratch.js";

/** The length of `work`. */
export const WORK_BYTES = 2 * 8 * 8192 + 2 * 16384 + 4 * 256;

/**
 * A value's cell is the value with its low `shift` bits cleared, and never -0. Lists of cells ascend. A kernel with a
 * `limit` raises `shifts[0]` as little as leaves at most that many cells, and returns how many there are. The limit is
 * below 8192, and no less than what a shift of 52 leaves. `work` holds nothing before or after a call.
 */
export interface SketchKernels {
  /**
   * Lists the cells of the picked values, and writes to `places` the index of each pick's cell, or -1 for NaN. `cells`
   * needs room for `limit` + 1. Gives -1 for an infinity.
   */
  findCells(
    values: Floats,
    picks: Ints,
    count: number,
    limit: number,
    shifts: Ints,
    cells: Floats,
    places: Ints,
    work: Bytes,
  ): number;

  /**
   * Adds each pick's weight to `counts`, which is cells x `classes`, unless its place is -1. `step` is 1, or 0 where
   * every value shares the first weight.
   */
  countCells(
    places: Ints,
    picks: Ints,
    count: number,
    classOf: Ints,
    weights: Floats,
    step: number,
    classes: number,
    counts: Floats,
  ): void;

  /**
   * Makes one list of two, which lie end to end in `lists` and meet at `split`. `places` takes the index in `cells` of
   * each of the `length` given, and `cells` needs room for them all.
   */
  uniteCells(
    lists: Floats,
    split: number,
    length: number,
    limit: number,
    shifts: Ints,
    cells: Floats,
    places: Ints,
    work: Bytes,
  ): number;

  /** Adds row i, column c of `counts` to row `places[i]`, column `positions[c]` of `sums`, which has `width` columns. */
  addCells(
    counts: Floats,
    size: number,
    classes: number,
    places: Ints,
    positions: Ints,
    width: number,
    sums: Floats,
  ): void;
}
