// Numbers, as they are.

import { failCell, isRun, type Matrix, type Origin } from "../../data/matrix.js";
import { gather } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { columnsKernels } from "../../engine/columns/kernels.js";
import type { Floats } from "../../engine/scratch.js";
import type { HeldRows } from "../statistic.js";
import type { Batch, Encoder } from "./batch.js";
import type { SparseBlock } from "./sparse.js";

/** Rows of a matrix in scratch memory, and which they are. */
export interface DenseBlock {
  readonly rows: Int32Array;
  readonly values: Floats;
  /** Room to turn the cells into entries, shared by the folds that score this block. */
  entries?: SparseBlock;
}

export interface DenseBatch extends Batch<DenseBlock> {
  readonly matrix: Matrix;
  /** Throws for the first cell that the encoder does not take. Kernels only notice that there is one. */
  check(block: DenseBlock): void;
}

/** Throws if a cell is not of the kind that a statistic takes. */
export type CellCheck = (x: number, origin: Origin, row: number, column: number) => void;

export function denseEncoder(check?: CellCheck): Encoder<Matrix, DenseBatch> {
  return (matrix) => ({
    matrix,
    rows: matrix.rows,
    width: matrix.cols,
    stage: (rows) => ({ rows, values: stageCells(matrix, rows) }),
    check: (block) => forEachCell(block, (x, row, j) => check?.(x, matrix, row, j)),
  });
}

/** With fewer rows than this, making a view of each of a table's columns costs more than copying it cell by cell. */
const SHORTEST_RUN = 24;

/** The listed rows in scratch memory, one after another. */
export function stageCells(matrix: Matrix, rows: Int32Array): Floats {
  const { scratch } = engine();
  const { length } = rows;
  const cells = scratch.floats(length * matrix.cols);
  if (!matrix.columns || length < SHORTEST_RUN) {
    matrix.copyRows(rows, cells.array);
    return cells;
  }
  const stacked = scratch.floats(cells.length);
  for (const [j, values] of matrix.columns.entries()) {
    if (isRun(rows)) stacked.array.set(values.subarray(rows[0], rows[0] + length), j * length);
    else gather(values, rows, stacked.from(j * length).array);
  }
  columnsKernels().interleave(stacked, length, matrix.cols, cells);
  return cells;
}

/** The slow walk that finds which cell made a kernel give up. */
export function forEachCell(
  { rows, values }: DenseBlock,
  visit: (value: number, row: number, column: number) => void,
): void {
  const cols = values.length / rows.length;
  const cells = values.array;
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0; j < cols; j++) visit(cells[i * cols + j], rows[i], j);
  }
}

/** Gives each held row as its cells. */
export function heldCells({ matrix: { cols } }: DenseBatch): HeldRows<DenseBlock, Float64Array> {
  const row = new Float64Array(cols);
  return ({ values }, index) => {
    const cells = values.array;
    for (let j = 0, at = index * cols; j < cols; j++, at++) row[j] = cells[at];
    return row;
  };
}

export const checkFinite: CellCheck = (x, origin, row, column) => {
  if (Math.abs(x) === Infinity) failCell(origin, row, column, x, "is not finite. Make the cell missing.");
};
