// The counts of cells as the likelihoods see them, with one more cell for the gaps of each column that has had any.

import type { Axis } from "../../parameters/shapes.js";
import { Counts } from "../counts/counts.js";
import type { CellCounts } from "./cell-counts.js";
import { MAX_PAIRED_CELLS, type PairCounts } from "./layout.js";
import { axisOf } from "./locate.js";

/** Sums of fractional weights may differ by this share through rounding alone. */
const ROUNDING = 1e-9;

export interface GappedColumn {
  readonly axis: Axis;
  /** The gap, if there is one, comes last. */
  readonly counts: Counts;
}

/** The likelihoods share their axes, and so a row's cells. Totals get a new list of columns whenever they change. */
const latest = /* @__PURE__ */ new WeakMap<CellCounts["columns"], { weights: Float64Array; columns: GappedColumn[] }>();

/** By position. A column that has had no value has no cells, and so no gap either. */
export function gappedColumns(totals: CellCounts, weights: Float64Array): readonly GappedColumn[] {
  const known = latest.get(totals.columns);
  if (known?.weights.every((weight, c) => weight === weights[c])) return known.columns;
  const columns = withGaps(totals, weights);
  latest.set(totals.columns, { weights: weights.slice(), columns });
  return columns;
}

function withGaps({ columns, pairing }: CellCounts, weights: Float64Array): GappedColumn[] {
  return columns.map((column, j) => {
    const { counts } = column;
    const { size, classes } = counts;
    const axis = axisOf(column, j);
    const filled = counts.classTotals();
    const gaps = weights.map((weight, c) => leftOf(weight, filled[c]));
    if (size === 0 || pairing.ring || !gaps.some(Boolean)) return { axis, counts };
    const all = new Float64Array((size + 1) * classes);
    all.set(counts.counts.subarray(0, size * classes));
    all.set(gaps, size * classes);
    return { axis: { ...axis, size: size + 1, gap: size }, counts: new Counts(classes, all) };
  });
}

/** Whether a column takes part in pairs. One of a single cell would add nothing. */
export function isPaired({ axis: { size } }: GappedColumn): boolean {
  return size > 1 && size <= MAX_PAIRED_CELLS;
}

/** The counts of two columns' cells, first x second x classes, from their table that begins at the slot `start`. */
export function gappedTable(pairs: PairCounts, start: number, first: GappedColumn, second: GappedColumn): Float64Array {
  const { classes } = pairs;
  const [rows, cols] = [first, second].map(({ axis }) => axis.gap ?? axis.size);
  const filled = pairs.counts.subarray(start * classes, (start + rows * cols) * classes);
  if (rows === first.axis.size && cols === second.axis.size) return filled;

  const stride = second.axis.size * classes;
  const table = new Float64Array(first.axis.size * stride);
  for (let a = 0; a < rows; a++) table.set(filled.subarray(a * cols * classes, (a + 1) * cols * classes), a * stride);
  /** The last of `length` + 1 counts that are `step` apart is what the others leave of `total`. */
  function complete(from: number, step: number, length: number, total: number): void {
    let sum = 0;
    for (let i = 0; i < length; i++) sum += table[from + i * step];
    table[from + length * step] = leftOf(total, sum);
  }
  for (let c = 0; c < classes; c++) {
    for (let a = 0; a < rows && cols < second.axis.size; a++) {
      complete(a * stride + c, classes, cols, first.counts.counts[a * classes + c]);
    }
    for (let at = c; at < stride && rows < first.axis.size; at += classes)
      complete(at, stride, rows, second.counts.counts[at]);
  }
  return table;
}

function leftOf(total: number, part: number): number {
  const left = total - part;
  return left > ROUNDING * total || (left > 0 && Number.isInteger(left)) ? left : 0;
}
