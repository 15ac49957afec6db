// Counts over cells. A cell is a float64 with its low `shift` bits cleared, and the shift is the smallest that leaves
// few enough cells, so it depends on the values alone and never on their order.

import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import type { Floats, Ints } from "../../engine/scratch.js";
import { WORK_BYTES } from "../../engine/sketch/contract.js";
import { sketchKernels } from "../../engine/sketch/kernels.js";
import { sketchCellOf, withLowBits } from "../../engine/sketch/low-bits.js";
import { firstNotBelow } from "../../parameters/axis.js";

export const MAX_SKETCH_CELLS = 4096;
/** One spare cell is kept until bins are cut. Leave-one-out then knows when losing a row would refine the sketch. */
export const KEPT_CELLS = MAX_SKETCH_CELLS + 1;

/** It never changes, so sketches can share one. */
export interface Histogram {
  readonly shift: number;
  readonly classes: number;
  /** Those with any weight, ascending. */
  readonly cells: Float64Array;
  /** cells x classes */
  readonly counts: Float64Array;
}

/** Values in scratch memory, each with its class and its weight. */
export interface Observations {
  readonly classes: number;
  readonly values: Floats;
  readonly classOf: Ints;
  /** One for each value, or one for them all. */
  readonly weights: Floats;
}

const NONE = /* @__PURE__ */ new Float64Array(0);

export function emptyHistogram(classes: number, shift = 0): Histogram {
  return { shift, classes, cells: NONE, counts: NONE };
}

/** The index of the cell of `x`, which must have one. */
export function indexOf({ cells, shift }: Histogram, x: number): number {
  return firstNotBelow(cells, 0, cells.length, sketchCellOf(x, shift));
}

/** The largest value in a cell. Clearing bits moves toward zero, so a negative cell is its own. */
export function topOf({ cells, shift }: Histogram, index: number): number {
  return cells[index] < 0 ? cells[index] : withLowBits(cells[index], shift, true);
}

/** One cell's weight over all classes. */
export function weightOf({ counts, classes }: Histogram, index: number): number {
  let weight = 0;
  for (let c = 0; c < classes; c++) weight += counts[index * classes + c];
  return weight;
}

/** Of the `count` picked values, at a shift of `least` or more. Nothing, if one is infinite. */
export function histogramOf(observed: Observations, picks: Ints, count: number, least: number): Histogram | undefined {
  const { classes, values, classOf, weights } = observed;
  const kernels = sketchKernels();
  const { scratch } = engine();
  return scratch.frame(() => {
    const [work, shifts, cells] = [scratch.bytes(WORK_BYTES), scratch.ints(1), scratch.floats(KEPT_CELLS + 1)];
    const places = scratch.ints(count);
    shifts.array[0] = least;
    const size = kernels.findCells(values, picks, count, KEPT_CELLS, shifts, cells, places, work);
    if (size < 0) return undefined;
    const shift = shifts.array[0];
    const counts = scratch.zeros(size * classes);
    const step = Number(weights.length > 1);
    kernels.countCells(places, picks, count, classOf, weights, step, classes, counts);
    return { shift, classes, cells: cells.array.slice(0, size), counts: counts.array.slice() };
  });
}

/** The histogram of the values of both, in at most `limit` cells. Class c of `b` is class `positions[c]` of `a`. */
export function sumOf(a: Histogram, b: Histogram, positions?: ArrayLike<number>, limit = KEPT_CELLS): Histogram {
  const { classes } = a;
  const split = a.cells.length;
  const length = split + b.cells.length;
  if (split === 0 && a.shift <= b.shift && length <= limit && !positions) return b;
  const { scratch } = engine();
  return scratch.frame(() => {
    const [work, shifts, places] = [scratch.bytes(WORK_BYTES), scratch.ints(1), scratch.ints(length)];
    const [lists, cells] = [scratch.floats(length), scratch.floats(length)];
    lists.array.set(a.cells);
    lists.array.set(b.cells, split);
    shifts.array[0] = Math.max(a.shift, b.shift);
    const size = sketchKernels().uniteCells(lists, split, length, limit, shifts, cells, places, work);
    const shift = shifts.array[0];
    const counts = scratch.zeros(size * classes);
    addCells(counts, classes, a, places);
    addCells(counts, classes, b, places.from(split), positions);
    const unchanged = shift === a.shift && size === split;
    return { shift, classes, cells: unchanged ? a.cells : cells.array.slice(0, size), counts: counts.array.slice() };
  });
}

function addCells(sums: Floats, width: number, from: Histogram, places: Ints, positions?: ArrayLike<number>): void {
  const { scratch } = engine();
  const { cells, classes } = from;
  scratch.frame(() => {
    const [counts, columns] = [scratch.floats(from.counts.length), scratch.ints(classes)];
    counts.array.set(from.counts);
    columns.array.set(positions ?? range(classes));
    sketchKernels().addCells(counts, cells.length, classes, places, columns, width, sums);
  });
}

/** The listed cells alone, in that order. */
export function selectCells(from: Histogram, indices: Int32Array): Histogram {
  const { shift, classes } = from;
  const counts = new Float64Array(indices.length * classes);
  for (const [i, index] of indices.entries()) {
    counts.set(from.counts.subarray(index * classes, (index + 1) * classes), i * classes);
  }
  return { shift, classes, cells: Float64Array.from(indices, (index) => from.cells[index]), counts };
}
