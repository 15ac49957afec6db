// From values to the cells of some totals. A category that they lack has none, and nor has a gap unless its axis says so.

import type { CodedColumn } from "../../data/column.js";
import { engine } from "../../engine/backend.js";
import { MAX_CELLS } from "../../engine/cells/contract.js";
import { cellsKernels } from "../../engine/cells/kernels.js";
import type { Ints } from "../../engine/scratch.js";
import { rowOn } from "../../parameters/axis.js";
import type { Axis } from "../../parameters/shapes.js";
import { binAxis, keyAxis } from "../counts/frequencies.js";
import type { CellColumn } from "./cell-counts.js";
import type { CellBatch, CellBlock } from "./encoder.js";

/** How the values of the column at `position` pick its cells. */
export function axisOf({ grid, counts }: CellColumn, position: number): Axis {
  return counts.keys ? keyAxis(position, counts) : binAxis(position, grid.edges);
}

/** Finds the cells of one batch's rows. */
export class Locator {
  readonly batch: CellBatch;
  /** By position. */
  readonly #axes: Map<number, Axis>;
  readonly #edges: Float64Array;
  /** By categorical column and by code + 1: the cell + 2, or 0 until some row has the code. */
  readonly #found: Int32Array[];

  constructor(batch: CellBatch, axes: readonly Axis[]) {
    this.batch = batch;
    this.#axes = new Map(axes.map((axis) => [axis.column, axis]));
    this.#edges = new Float64Array(MAX_CELLS * batch.numeric.length).fill(Infinity);
    for (const [k, { position }] of batch.numeric.entries()) {
      const axis = this.#axes.get(position);
      if (axis?.by === "bin") this.#edges.set(axis.edges, k * MAX_CELLS);
    }
    this.#found = batch.categorical.map(({ dictionary }) => new Int32Array(dictionary.length + 1));
  }

  /** The picked rows' `cells`, as the kernels take them, until the block's are next asked for. A column that has no axis is arbitrary. */
  cells(block: CellBlock, picks: Ints, count: number): Ints {
    const { numeric, categorical } = this.batch;
    const { rows, cells } = block;
    if (block.located?.picks !== picks || block.located.count !== count) block.located = { picks, count, axes: [] };
    const { axes } = block.located;
    const isDue = ({ position }: { position: number }): boolean =>
      this.#axes.has(position) && this.#axes.get(position) !== axes[position];
    // Locating also refuses an infinity, even in a column that has no axis.
    if (axes.length === 0 || numeric.some(isDue)) {
      this.#locateNumbers(block, picks, count);
      for (const { position } of numeric) axes[position] = this.#axes.get(position);
    }
    for (const [k, column] of categorical.entries()) {
      if (!isDue(column)) continue;
      const { position } = column;
      const axis = this.#axes.get(position) as Axis;
      locateCategories(
        column,
        axis,
        this.#found[k],
        rows,
        picks.array,
        cells.array.subarray(position * count, (position + 1) * count),
      );
      axes[position] = axis;
    }
    return cells;
  }

  #locateNumbers(block: CellBlock, picks: Ints, count: number): void {
    const { scratch } = engine();
    const { numeric } = this.batch;
    const { rows, numbers, cells } = block;
    const positions = scratch.ints(numeric.length);
    const edges = scratch.floats(this.#edges.length);
    positions.array.set(numeric.map(({ position }) => position));
    edges.array.set(this.#edges);
    if (!cellsKernels().locateCells(numbers, rows.length, numeric.length, positions, picks, count, edges, cells)) {
      this.batch.refuse(block);
    }
    for (const { position } of numeric) {
      const gap = this.#axes.get(position)?.gap;
      if (gap !== undefined) replaceGaps(cells.array.subarray(position * count, (position + 1) * count), gap);
    }
  }
}

function locateCategories(
  { codes, dictionary }: CodedColumn,
  axis: Axis,
  found: Int32Array,
  rows: Int32Array,
  picks: Int32Array,
  out: Int32Array,
): void {
  for (let i = 0; i < out.length; i++) {
    const code = codes[rows[picks[i]]];
    if (found[code + 1] === 0) found[code + 1] = rowOn(axis, code < 0 ? Number.NaN : dictionary[code]) + 2;
    out[i] = found[code + 1] - 2;
  }
}

function replaceGaps(cells: Int32Array, gap: number): void {
  for (let i = 0; i < cells.length; i++) if (cells[i] < 0) cells[i] = gap;
}
