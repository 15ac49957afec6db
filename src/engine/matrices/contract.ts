import type { Floats, Ints } from "../scratch.js";

/** Matrices are stored by rows. */
export interface MatricesKernels {
  /**
   * Turns the lower triangle of a symmetric matrix L L' into that of inverse(L). The diagonal must be positive, and `work`
   * needs `size` numbers.
   *
   * A pivot below `leastPivot` means that rounding has spoilt the matrix. That column is then taken to be independent of
   * those before it, since merely raising the pivot would let the error grow with each later row.
   */
  invertFactor(matrix: Floats, size: number, leastPivot: number, work: Floats): void;
  /** Adds row i of `left` x `right` to row `picks[i]` of `out`. `left` is `count` x `inner`, and `right` has `cols` columns. */
  addProduct(left: Floats, count: number, inner: number, right: Floats, cols: number, picks: Ints, out: Floats): void;
  /**
   * Writes each picked row less `centres` to `out`, one after another, with 0 for a missing cell. Tests that no cell lies
   * farther from its centre than its column's `reach`.
   */
  centreRows(
    block: Floats,
    cols: number,
    picks: Ints,
    count: number,
    centres: Floats,
    reach: Floats,
    out: Floats,
  ): number;
}
