import { engine, kernelsOf } from "./backend.js";
import { BINARY } from "./generated/ranking.js";
import { NO_AREA, reference } from "./reference/ranking.js";
import type { Floats, Ints } from "./scratch.js";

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

export function rankingKernels(): RankingKernels {
  return kernelsOf(BINARY, reference);
}

export interface CurveAreas {
  readonly roc: number;
  readonly precision: number;
  readonly restPrecision: number;
}

/** The kernel's answers for the `count` pairs that `write` gives it, or null if there are none. */
export function areasUnderCurves(count: number, write: (pairs: Float64Array) => void): CurveAreas | null {
  const { scratch } = engine();
  return scratch.frame(() => {
    // One allocation, since a second could move the memory and copy the first.
    const places = scratch.ints(PLACES);
    const precisions = scratch.floats(2);
    const pairs = scratch.floats(4 * count);
    precisions.array.fill(Number.NaN);
    write(pairs.array);
    const roc = rankingKernels().areaUnderCurve(pairs, count, pairs.from(2 * count), places, precisions);
    return roc === NO_AREA ? null : { roc, precision: precisions.array[0], restPrecision: precisions.array[1] };
  });
}
