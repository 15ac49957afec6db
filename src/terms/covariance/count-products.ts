// Sums the products of each pair of numeric columns, with kernels.

import { engine } from "../../engine/backend.js";
import { sideOf, WORK } from "../../engine/student/contract.js";
import { studentKernels } from "../../engine/student/kernels.js";
import { checkModelSize } from "../../limits.js";
import { forEachWeightedBlock, type Strata } from "../batches/batch.js";
import type { DenseBatch } from "../batches/dense.js";
import { Grouping } from "../batches/grouping.js";
import { type Moments, moments } from "../gaussian/moments.js";
import { emptyScatter, type Scatter } from "./scatter.js";

interface ByClass {
  /** By group and column. */
  readonly found: Moments[][];
  /** By group and class. */
  readonly scatters: (Scatter | undefined)[][];
}

const latest = /* @__PURE__ */ new WeakMap<Strata, ByClass & { readonly batch: DenseBatch }>();

/** Each class's moments and scatter. Statistics that count the same batch, one after another, share the work. */
export function countByClass(batch: DenseBatch, strata: Strata): ByClass {
  const known = latest.get(strata);
  if (known?.batch === batch) return known;
  const found = moments(batch.matrix.cols).accumulate(batch, strata);
  const counted = { batch, found, scatters: scattersAround(found, batch, strata) };
  latest.set(strata, counted);
  return counted;
}

/** By group and class: the sums of products around the means of `found`, which are by group and column. */
export function scattersAround(
  found: readonly Moments[][],
  batch: DenseBatch,
  strata: Strata,
): (Scatter | undefined)[][] {
  const { groups, classes } = strata;
  const { cols } = batch.matrix;
  const centres = new Float64Array(groups * classes * cols);
  for (const [g, columns] of found.entries()) {
    for (const [j, column] of columns.entries()) {
      for (let c = 0; c < classes; c++) centres[(g * classes + c) * cols + j] = column[3 * c + 1];
    }
  }
  // Gaps make four times the work, so the rows are first taken to have none.
  const all = sumProducts(batch, strata, centres, false) ?? (sumProducts(batch, strata, centres, true) as Scatter[]);
  return Array.from({ length: groups }, (_, g) => all.slice(g * classes, (g + 1) * classes));
}

/** By stratum. Nothing, if a cell is missing and that was not expected. */
function sumProducts(
  batch: DenseBatch,
  strata: Strata,
  centres: Float64Array,
  gaps: boolean,
): (Scatter | undefined)[] | undefined {
  const kernels = studentKernels();
  const { scratch } = engine();
  const { cols } = batch.matrix;
  const count = strata.groups * strata.classes;
  const side = sideOf(cols, gaps);
  checkModelSize(strata.classes * side * side);
  return scratch.frame(() => {
    const placed = scratch.resident(centres);
    const work = scratch.floats(WORK.addProducts * side);
    const products = scratch.zeros(count * side * side);
    const grouping = new Grouping(count);
    const finished = forEachWeightedBlock(batch, strata, ({ values }, rows, ofRow, weights) => {
      const order = grouping.sort(ofRow.array);
      return kernels.addProducts(values, rows, cols, ofRow, order, weights, placed, Number(gaps), work, products) !== 0;
    });
    if (!finished) return undefined;
    return Array.from({ length: count }, (_, s) =>
      readSquare(products.from(s * side * side).array, centres.slice(s * cols, (s + 1) * cols), gaps),
    );
  });
}

/** One stratum of `addProducts`. */
function readSquare(square: Float64Array, centres: Float64Array, gaps: boolean): Scatter | undefined {
  const cols = centres.length;
  const side = sideOf(cols, gaps);
  const countOf = (j: number, k: number): number =>
    square[gaps ? (cols + Math.max(j, k)) * side + cols + Math.min(j, k) : cols * side + cols];
  if (centres.every((_, j) => countOf(j, j) === 0)) return undefined;
  const ownGaps = gaps && centres.some((_, j) => countOf(j, j) !== countOf(0, 0) || countOf(j, 0) !== countOf(0, 0));
  const scatter = emptyScatter(centres, ownGaps);
  const width = ownGaps ? cols : 1;
  for (let j = 0, at = 0; j < cols; j++) {
    for (let k = 0; k <= j; k++) scatter.products[at++] = square[j * side + k];
    for (let k = 0; k < width; k++) {
      scatter.counts[j * width + k] = countOf(j, k);
      scatter.sums[j * width + k] = square[(cols + k) * side + j];
    }
  }
  return scatter;
}
