import { engine } from "../backend.js";
import { NO_AREA, PLACES } from "./contract.js";
import { rankingKernels } from "./kernels.js";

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
