import type { Floats, Ints } from "../scratch.js";

export interface HeldOutKernels {
  /**
   * Adds to `joint` each row's Gaussian log-likelihoods once it is taken out of the moments, and skips a row whose `own`
   * class is -1. A score becomes NaN if less than the share `cancels` of a weight or a variance would be left, or if it
   * leaves the range of float64.
   *
   * `table` holds sets of normals: the overall one, then for each class that for other classes' rows and that for its
   * own. A set is [0, 1 if it holds the row], then per pair of columns [mean, mean, variance, variance, count, count,
   * 0, 0]. A count of Infinity marks a normal that does not hold the row, and an overall variance of 0 a column to skip.
   * `cells` holds per pair [smoothing, smoothing] and six zeros. The kernel keeps its workings in place of the zeros.
   *
   * Each variance gains its column's smoothing times an overall variance: its own if `ownVariance`, or else the widest.
   */
  scoreHeldOut(
    block: Floats,
    rows: number,
    cols: number,
    own: Ints,
    weights: Floats,
    table: Floats,
    classes: number,
    cells: Floats,
    ownVariance: number,
    cancels: number,
    joint: Floats,
  ): void;
}
