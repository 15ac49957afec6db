import type { Floats } from "../scratch.js";

/** Work on whole tables of counts, which are things x classes. */
export interface TablesKernels {
  /**
   * Adds each class's counts to `totals`, which is padded to an even length. Returns how many things have any count,
   * with its bits flipped unless every count is whole.
   */
  addMargins(counts: Floats, things: number, classes: number, totals: Floats): number;

  /** Turns `pairs` x 2 counts of `part` into `whole` less them. Tests that all were whole, below 2^31, and enough. */
  subtractWhole(whole: Floats, part: Floats, pairs: number): number;
}
