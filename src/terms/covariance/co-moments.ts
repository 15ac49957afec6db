// How each pair of numeric columns varies together, in each class.

import { columnName } from "../../data/matrix.js";
import { engine } from "../../engine/backend.js";
import { sideOf, WORK } from "../../engine/student/contract.js";
import { studentKernels } from "../../engine/student/kernels.js";
import { checkModelSize, MAX_MAGNITUDE } from "../../limits.js";
import { triangle } from "../../parameters/student.js";
import type { Strata } from "../batches/batch.js";
import { forEachWeightedBlock } from "../batches/batch.js";
import { type DenseBatch, heldCells } from "../batches/dense.js";
import { Grouping } from "../batches/grouping.js";
import { type Moments, moments, OVERFLOW } from "../gaussian/moments.js";
import { momentsWithout } from "../gaussian/removal.js";
import type { Removal } from "../removal.js";
import { checkSaved, savedNumbers } from "../saved.js";
import type { Precision, Statistic } from "../statistic.js";
import { scatterWithout } from "./removal.js";
import { combine, emptyScatter, filledIn, hasGaps, type Scatter, squaresIn, widen, without } from "./scatter.js";

export interface CoMoments {
  /** The columns' positions among the model's, ascending. */
  readonly ids: readonly number[];
  /** Nothing, for a class that has no filled cell. */
  readonly byClass: (Scatter | undefined)[];
}

export function coMoments(
  names: readonly string[],
  ids: readonly number[],
): Statistic<DenseBatch, CoMoments, Float64Array> {
  const cols = ids.length;
  const widthOf = (gaps: boolean): number => triangle(cols) + cols + 2 * (gaps ? cols * cols : cols);
  return {
    kind: "coMoments",
    length: 1,
    footprint: () => widthOf(true),
    accumulate: (batch, strata) => accumulate(batch, strata).map((byClass) => [{ ids, byClass }]),
    heldRows: heldCells,
    empty: (classes) => ({ ids, byClass: new Array(classes).fill(undefined) }),
    merge,
    subtract,
    remove: (whole, part, removal) => remove(whole, part, removal, names),
    isEmpty: ({ byClass }) => byClass.every((scatter) => !scatter),
    width: ({ byClass }) => widthOf(byClass.some((scatter) => scatter && hasGaps(scatter))),
    save,
    load: (saved, classes) => load(saved, classes, ids),

    limit: {
      usage: (totals) => Math.max(...byColumn(totals).map(OVERFLOW.usage)),
      check(totals) {
        for (const [j, column] of byColumn(totals).entries()) OVERFLOW.check(column, columnName(names, j));
      },
    },
  };
}

/** Each column's own moments. */
export function byColumn({ ids, byClass }: CoMoments): Moments[] {
  return ids.map((_, j) => {
    const column: Moments = [];
    for (const scatter of byClass) {
      if (scatter) column.push(filledIn(scatter, j), scatter.centres[j], squaresIn(scatter, j));
      else column.push(0, 0, 0);
    }
    return column;
  });
}

/** `from` may have only some of the columns of `into`. */
function merge({ ids, byClass }: CoMoments, from: CoMoments, positions: ArrayLike<number>): void {
  const places = from.ids.length < ids.length ? from.ids.map((id) => ids.indexOf(id)) : undefined;
  for (const [c, scatter] of from.byClass.entries()) {
    if (!scatter) continue;
    const added = places ? widen(scatter, places, ids.length) : scatter;
    const before = byClass[positions[c]];
    byClass[positions[c]] = before ? combine(before, added) : added;
  }
}

function subtract(whole: CoMoments, { byClass }: CoMoments): Precision {
  for (const [c, all] of whole.byClass.entries()) {
    const some = byClass[c];
    const rest = some ? all && without(all, some) : all;
    if (rest === "lost" || (some && !all)) return "lost";
    byClass[c] = rest;
  }
  return "rounded";
}

function remove(whole: CoMoments, part: CoMoments, removal: Removal, names: readonly string[]): () => CoMoments {
  if (part.ids.length !== whole.ids.length) removal.neverLearned();
  const removed = byColumn(part);
  const columns = byColumn(whole).map((all, j) => momentsWithout(all, removed[j], removal.in(columnName(names, j))));
  const byClass = [...whole.byClass];
  for (const [own, c] of removal.positions.entries()) {
    const [all, some] = [byClass[c], part.byClass[own]];
    if (all && some) byClass[c] = scatterWithout(all, some, columns, removal, c);
  }
  // Constant values have had the rounding taken out of their means.
  for (const [c, scatter] of byClass.entries()) {
    const centres = scatter?.centres.map((centre, j) => (columns[j][3 * c + 2] > 0 ? centre : columns[j][3 * c + 1]));
    if (scatter && centres) byClass[c] = { ...scatter, centres };
  }
  return () => ({ ids: whole.ids, byClass });
}

/**
 * By group and class. One pass finds the means, and refuses any cell that is too large. A second sums the products around
 * those means.
 */
function accumulate(batch: DenseBatch, strata: Strata): CoMoments["byClass"][] {
  const { groups, classes } = strata;
  const { cols } = batch.matrix;
  checkModelSize(classes * triangle(cols));
  const centres = new Float64Array(groups * classes * cols);
  for (const [g, columns] of moments(cols).accumulate(batch, strata).entries()) {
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

/** A class's `widths` is how many counts and sums it has for each column. Each other field lists the classes in turn. */
function save({ ids, byClass }: CoMoments): object {
  const field = (name: keyof Scatter): number[] => {
    const list: number[] = [];
    for (const scatter of byClass) for (const value of scatter?.[name] ?? []) list.push(value);
    return list;
  };
  return {
    ids: [...ids],
    widths: byClass.map((scatter) => (scatter ? scatter.counts.length / ids.length : 0)),
    centres: field("centres"),
    counts: field("counts"),
    sums: field("sums"),
    products: field("products"),
  };
}

function load(saved: Record<string, unknown>, classes: number, ids: readonly number[]): CoMoments {
  const cols = ids.length;
  checkSaved(
    savedNumbers(saved, "ids", cols).every((id, j) => id === ids[j]),
    "ids",
  );
  const widths = Array.from(savedNumbers(saved, "widths", classes));
  checkSaved(
    widths.every((width) => width === 0 || width === 1 || width === cols),
    "widths",
  );

  /** Cuts a field into each class's part. */
  function field(name: keyof Scatter, sizeOf: (width: number) => number, least = -Infinity): Float64Array[] {
    let end = 0;
    const ends = widths.map((width) => (end += width && sizeOf(width)));
    const numbers = savedNumbers(saved, name, end, least);
    return ends.map((to, c) => numbers.subarray(c > 0 ? ends[c - 1] : 0, to));
  }

  const centres = field("centres", () => cols);
  const counts = field("counts", (width) => width * cols, 0);
  const sums = field("sums", (width) => width * cols);
  const products = field("products", () => triangle(cols));
  const byClass = widths.map((width, c) => {
    if (width === 0) return undefined;
    const scatter = { centres: centres[c], counts: counts[c], sums: sums[c], products: products[c] };
    for (let j = 0; j < cols; j++) {
      checkSaved(Math.abs(scatter.centres[j]) <= 2 * MAX_MAGNITUDE, "centres");
      checkSaved(squaresIn(scatter, j) >= 0, "products");
      checkSaved(width > 1 || filledIn(scatter, j) === filledIn(scatter, 0), "counts");
    }
    return scatter;
  });
  return { ids, byClass };
}
