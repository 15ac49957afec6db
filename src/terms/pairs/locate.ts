// From values to the cells of some totals. A missing value has none, and nor has a category that they lack.

import { booleanAmong } from "../../data/booleans.js";
import type { Dictionary, Key } from "../../data/dictionary.js";
import type { Label } from "../../data/labels.js";
import { isMissing } from "../../data/records.js";
import type { CodedColumn } from "../../data/table.js";
import { engine } from "../../engine/backend.js";
import { MAX_CELLS } from "../../engine/cells/contract.js";
import { cellsKernels } from "../../engine/cells/kernels.js";
import type { Ints } from "../../engine/scratch.js";
import type { CellColumn } from "./cell-counts.js";
import type { CellBatch, CellBlock } from "./encoder.js";
import { cellIn, writeEdges } from "./grid.js";

/** A value's cell, or -1. */
export function locate({ grid, counts: { keys } }: CellColumn, value: Label | null): number {
  if (isMissing(value)) return -1;
  if (keys) return categoryIn(keys, String(value));
  return grid.edges.length > 0 ? cellIn(grid, value as number) : -1;
}

/** A boolean is known however the training rows spelt it. */
function categoryIn(keys: Dictionary<Key>, word: string): number {
  const cell = keys.find(word);
  const other = cell < 0 ? booleanAmong(word, (spelling) => keys.find(spelling) >= 0) : undefined;
  return other === undefined ? cell : keys.find(other);
}

/** Finds the cells of one batch's rows. */
export class Locator {
  readonly batch: CellBatch;
  readonly #columns: readonly CellColumn[];
  readonly #edges: Float64Array;
  /** By categorical column and by code + 1: the cell + 2, or 0 until some row has the code. */
  readonly #found: Int32Array[];

  constructor(batch: CellBatch, columns: readonly CellColumn[]) {
    this.batch = batch;
    this.#columns = columns;
    this.#edges = new Float64Array(MAX_CELLS * batch.numeric.length);
    for (const [k, { position }] of batch.numeric.entries()) writeEdges(columns[position].grid, k, this.#edges);
    this.#found = batch.categorical.map(({ dictionary }) => new Int32Array(dictionary.length + 1).fill(1, 0, 1));
  }

  /** The picked rows' `cells`, as the kernels take them. A column that the totals have no cells of is arbitrary. */
  cells(block: CellBlock, picks: Ints, count: number): Ints {
    const { scratch } = engine();
    const { cols, numeric, categorical } = this.batch;
    const { rows, numbers } = block;
    const cells = scratch.ints(cols * count);
    const positions = scratch.ints(numeric.length);
    const edges = scratch.floats(this.#edges.length);
    positions.array.set(numeric.map(({ position }) => position));
    edges.array.set(this.#edges);
    if (!cellsKernels().locateCells(numbers, rows.length, numeric.length, positions, picks, count, edges, cells)) {
      this.batch.refuse(block);
    }
    for (const [k, column] of categorical.entries()) {
      const out = cells.array.subarray(column.position * count, (column.position + 1) * count);
      locateCategories(column, this.#columns[column.position], this.#found[k], rows, picks.array, out);
    }
    return cells;
  }
}

function locateCategories(
  { codes, dictionary }: CodedColumn,
  column: CellColumn,
  found: Int32Array,
  rows: Int32Array,
  picks: Int32Array,
  out: Int32Array,
): void {
  for (let i = 0; i < out.length; i++) {
    const code = codes[rows[picks[i]]];
    found[code + 1] ||= locate(column, dictionary[code]) + 2;
    out[i] = found[code + 1] - 2;
  }
}

/** Some whole numbers in scratch memory. */
export function stageInts(values: Int32Array): Ints {
  const span = engine().scratch.ints(values.length);
  span.array.set(values);
  return span;
}
