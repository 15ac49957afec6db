import type { Floats, Ints } from "../scratch.js";

/** Work on whole rows of joint log probabilities. */
export interface RowsKernels {
  /** Sets rows of `joint` to `baseline`. */
  fillRows(baseline: Floats, classes: number, picks: Ints, count: number, joint: Floats): void;

  /** Adds `weight` x `part` to rows of `joint`. Whatever the weight, -Infinity stays so. */
  addWeighed(part: Floats, weight: number, classes: number, picks: Ints, count: number, joint: Floats): void;

  /** Writes each row's first highest class, or -1 if all are -Infinity. Tests that there was no such row. */
  argMax(joint: Floats, rows: number, classes: number, best: Ints): number;

  /**
   * Log-sum-exp. Subtracts from each row of `joint` its value at `best`, writes the sum of the row's exponentials to
   * `sums`, and writes the exponentials over that sum to `out`.
   */
  normalize(joint: Floats, rows: number, classes: number, best: Ints, out: Floats, sums: Floats): void;
}
