import type { Floats, Ints } from "../scratch.js";

/** What `work` needs: in `addProducts` for each unit of `sideOf`, and in `scoreStudent` for each column and one more. */
export const WORK = { addProducts: 64, scoreStudent: 16 } as const;

export interface StudentKernels {
  /**
   * Adds each row's weight x y y' to its stratum's square of `products`, whose side is `sideOf(cols, gaps)`. y is the row
   * less its stratum's `centres`, with 0 for a missing cell. Then comes a 1 or, with `gaps`, a 1 for each cell present
   * and a 0 for each other. What lies above a square's diagonal is arbitrary.
   *
   * `order` lists the rows with each stratum's together. Without `gaps`, gives up if a cell is missing, and leaves
   * `products` meaningless.
   */
  addProducts(
    block: Floats,
    rows: number,
    cols: number,
    strata: Ints,
    order: Ints,
    weights: Floats,
    centres: Floats,
    gaps: number,
    work: Floats,
    products: Floats,
  ): number;

  /**
   * Adds p x offset - (freedom + p) log(1 + q / freedom) / 2 to `joint`, and writes q to the same place in `distances`.
   * q is |W z|^2, where z is the row less the means, with 0 for a missing cell. p is the sum of `used` over the cells
   * present. Per class, `table` holds the offset, the means, and the lower triangle of W by rows. Tests that every q is
   * finite.
   */
  scoreStudent(
    block: Floats,
    cols: number,
    picks: Ints,
    count: number,
    used: Floats,
    table: Floats,
    classes: number,
    freedom: number,
    work: Floats,
    distances: Floats,
    joint: Floats,
  ): number;
}

/** The side of a square of `addProducts`: the length of y, padded to whole tiles. */
export function sideOf(cols: number, gaps: boolean): number {
  return ((gaps ? 2 * cols : cols + 1) + 3) & ~3;
}
