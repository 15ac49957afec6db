import type { Floats, Ints } from "../scratch.js";

/**
 * A sparse block keeps row r's entries at `starts[r]` up to `starts[r + 1]` of `indices` and `values`. `step` is 1, or
 * 0 where every entry shares the first value.
 */
export interface CountsKernels {
  /** Makes a sparse block of the cells outside [low, high], NaN among them. The outputs need room for every cell. */
  gatherEntries(
    block: Floats,
    rows: number,
    cols: number,
    low: number,
    high: number,
    starts: Ints,
    indices: Ints,
    values: Floats,
  ): void;

  /** Tests that every index is in [0, features) and every value in (low, high]. The next two kernels trust indices. */
  entriesWithin(indices: Ints, values: Floats, count: number, features: number, low: number, high: number): number;

  /** Adds weight x value to `counts`, which is groups x `features` x `classes`. */
  addCounts(
    starts: Ints,
    indices: Ints,
    values: Floats,
    step: number,
    rows: number,
    strata: Ints,
    weights: Floats,
    counts: Floats,
    features: number,
    classes: number,
  ): void;

  /** Adds value x `table[index]` to `joint`. `table` is features x `classes`. */
  scoreCounts(
    starts: Ints,
    indices: Ints,
    values: Floats,
    step: number,
    picks: Ints,
    count: number,
    table: Floats,
    classes: number,
    joint: Floats,
  ): void;
}
