import type { Matrix } from "../data/matrix.js";
import { gather } from "../data/take.js";
import { engine } from "../engine/backend.js";
import type { Floats, Ints } from "../engine/scratch.js";
import type { Entries } from "./entries.js";
import type { Batch, Input } from "./likelihood.js";

/** 256 KiB of float64: a block stays in cache between being copied in and being used. */
const BLOCK_NUMBERS = 32768;
export const MAX_BLOCK_ROWS = 2048;

/** How many rows of this many numbers make a block. */
export function blockRows(width: number): number {
  return Math.min(Math.max(4, 4 * Math.floor(BLOCK_NUMBERS / 4 / width)), MAX_BLOCK_ROWS);
}

/**
 * Calls `visit`, each time in a scratch frame of its own, with the next few rows whose mark is not negative, and with
 * those marks. Without `marks`, every row is marked 0. Stops if `visit` returns false, and then returns false.
 */
export function forEachBlock(
  total: number,
  marks: Int32Array | undefined,
  width: number,
  visit: (rows: Int32Array, marks: Int32Array) => unknown,
): boolean {
  const { scratch } = engine();
  const size = Math.min(blockRows(width), total);
  const rows = new Int32Array(size);
  const chosen = new Int32Array(size);
  for (let next = 0; next < total; ) {
    const count = collect(next, total, marks, rows, chosen);
    next = count < size ? total : rows[count - 1] + 1;
    if (count > 0 && scratch.frame(() => visit(rows.subarray(0, count), chosen.subarray(0, count))) === false) {
      return false;
    }
  }
  return true;
}

/** Fills `rows` and `chosen` from row `first` on, and returns how many it found. */
function collect(
  first: number,
  total: number,
  marks: Int32Array | undefined,
  rows: Int32Array,
  chosen: Int32Array,
): number {
  let count = 0;
  for (let next = first; count < rows.length && next < total; next++) {
    rows[count] = next;
    if (marks) chosen[count] = marks[next];
    count += marks ? ~marks[next] >>> 31 : 1;
  }
  return count;
}

/** As `forEachBlock`, over a batch's rows, with each block and its cells and weights already in scratch space. */
export function forEachBatchBlock<Block>(
  input: Input<Block>,
  batch: Batch,
  visit: (block: Block, rows: number, cells: Ints, weights: Floats) => unknown,
): boolean {
  const { scratch } = engine();
  return forEachBlock(input.rows, batch.cells, input.width, (rows, marks) => {
    const block = input.stage(rows);
    const cells = scratch.ints(rows.length);
    const weights = scratch.floats(rows.length);
    cells.array.set(marks);
    const out = weights.array;
    if (batch.weights) gather(batch.weights, rows, out);
    else out.fill(1);
    return visit(block, rows.length, cells, weights);
  });
}

/** Rows of a matrix in scratch space, and which they are. */
export interface DenseBlock {
  readonly rows: Int32Array;
  readonly values: Floats;
  /** Room to turn the cells into entries, shared by the folds that score this block. */
  cells?: Entries;
}

export interface DenseInput extends Input<DenseBlock> {
  readonly matrix: Matrix;
}

export function denseInput(matrix: Matrix, footprint: number): DenseInput {
  return {
    matrix,
    footprint,
    rows: matrix.rows,
    width: matrix.cols,
    stage(rows) {
      const values = engine().scratch.floats(rows.length * matrix.cols);
      if (matrix.stageRows) matrix.stageRows(rows, values);
      else matrix.copyRows(rows, values.array);
      return { rows, values };
    },
  };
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
