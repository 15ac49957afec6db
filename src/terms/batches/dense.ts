// Batches of numbers that are staged unchanged.

import { failCell, type Matrix, type Origin } from "../../data/matrix.js";
import { engine } from "../../engine/backend.js";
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

/** The listed rows in scratch memory, one after another. */
export function stageCells(matrix: Matrix, rows: Int32Array): Floats {
  const cells = engine().scratch.floats(rows.length * matrix.cols);
  if (matrix.stageRows) matrix.stageRows(rows, cells);
  else matrix.copyRows(rows, cells.array);
  return cells;
}

/** Visits every cell of a block. It is slow, and serves to find the cell that a kernel refused. */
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
