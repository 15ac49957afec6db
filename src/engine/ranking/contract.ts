import type { Floats, Ints } from "../scratch.js";

/** A sort splits on up to 11 bits at a time, and at most 13 deep. */
export const PLACES: number = 13 * 2 ** 11;

/** From scores to ROC AUC and average precision. */
export interface RankingKernels {
  /**
   * The chance that a row of a class outscores a row of another, with ties counting half. `pairs` holds each row's
   * probability and then its weight, which is negated for the other classes. Gives NO_AREA if either side has no
   * weight, and NaN if a probability is NaN. It may overwrite `pairs`, as much of `spare`, and PLACES of `places`.
   * With an area, it writes two `precisions`: the class's average precision, and that of the rest from the lowest up.
   */
  areaUnderCurve(pairs: Floats, count: number, spare: Floats, places: Ints, precisions: Floats): number;
}

/** What `areaUnderCurve` gives where one side has no weight. */
export const NO_AREA = -1;
