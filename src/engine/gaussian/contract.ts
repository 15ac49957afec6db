import type { Floats, Ints } from "../scratch.js";

/**
 * `moments` starts as zeros, and holds per stratum and per pair of columns [shift, shift, mean, mean, M2, M2, count,
 * count]. The shift is the first value added, and the mean is relative to it.
 */
export interface GaussianKernels {
  /**
   * Adds complete rows of weight 1 to `moments`. `order` lists the rows with each stratum's together. Gives up, leaving
   * `moments` meaningless, if a row is not finite.
   */
  addMoments(block: Floats, rows: number, cols: number, strata: Ints, order: Ints, moments: Floats): number;

  /** Adds rows of any weight by Welford's update, and skips missing cells. */
  addMomentsWithGaps(block: Floats, rows: number, cols: number, strata: Ints, weights: Floats, moments: Floats): void;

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
}
