import type { Floats, Ints } from "../scratch.js";

/** Results of `locateCodes`. */
export const ALL_SEEN = 0;
export const SOME_UNSEEN = 1;
export const SOME_INVALID = 2;

/** From columns to the blocks and the indices that the other kernels take. */
export interface ColumnsKernels {
  /** Turns `cols` columns, laid end to end, into a block. */
  interleave(columns: Floats, rows: number, cols: number, block: Floats): void;

  /**
   * Turns `cols` columns of codes, laid end to end, into rows of `offsets[j]` + code. A code that is negative, or that
   * reaches `offsets[j + 1]`, gets the spare slot `offsets[cols]`.
   */
  locateCategories(codes: Ints, rows: number, cols: number, offsets: Floats, slots: Ints): void;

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
}
