import type { Floats, Ints, Singles } from "../scratch.js";

/** How many more numbers than classes `work` needs. */
export const SPARE_LANES = 20;

export interface CountScreenKernels {
  /**
   * Scores a sparse block, whose values are not negative, as `baseline` plus value x `table[index]`. Writes the class that
   * leads by more than float32's rounding could explain, or -1. The two numbers called largest are magnitudes.
   * `baseline` is followed by `SPARE_LANES` numbers that may be read.
   */
  screenCounts(
    starts: Ints,
    indices: Ints,
    values: Floats,
    rows: number,
    table: Singles,
    largestWeight: number,
    baseline: Singles,
    largestBaseline: number,
    classes: number,
    work: Singles,
    best: Ints,
  ): void;
}
