import type { Floats, Ints, Singles } from "../scratch.js";

export interface GaussianScreenKernels {
  /**
   * Writes the class whose lower limit is above every other's upper limit, or -1 if there is none or some D is not
   * finite. D is the sum of ((x - centre) s - m)^2. A class's limits are low - D (1 + slope) and high - D (1 - slope).
   *
   * Per pair of classes and per four columns, `table` holds [s, s, s, s, m, m, m, m] for each of the two. Padding is 0.
   * `limits` holds [low, high] per class. `work` needs 16 numbers per four columns, and 8 per pair of classes.
   */
  screenGaussian(
    block: Floats,
    rows: number,
    cols: number,
    centres: Floats,
    table: Singles,
    limits: Singles,
    slope: number,
    classes: number,
    work: Singles,
    best: Ints,
  ): void;
}
