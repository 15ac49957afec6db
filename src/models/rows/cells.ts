// Some cells of a table or a dense matrix, column by column.

import type { Column } from "../../data/column.js";
import type { Matrix } from "../../data/matrix.js";
import { Table } from "../../data/table.js";
import { gather } from "../../data/take.js";
import type { Reading } from "../columns/columns.js";

/** A matrix that cannot be read in place is copied this many cells at a time. */
const CELLS_AT_ONCE = 2 ** 12;

/** Whether the rows are neither documents nor sparse. */
export function hasCells({ data }: Reading): boolean {
  return !Array.isArray(data) && !(data as Matrix).sparse;
}

/** The model's columns at `positions`, with only the `rows`, which ascend. */
export function takeCells({ data, columns }: Reading, positions: readonly number[], rows: Int32Array): Column[] {
  if (!(data instanceof Table)) {
    return numbersOf(data as Matrix, positions, rows).map((values) => ({ name: "", type: "number", values }));
  }
  return positions.map((j) => {
    const column = columns.names ? data.require(columns.names[j]) : data.columns[j];
    return column.type === "number"
      ? { ...column, values: gather(column.values, rows, new Float64Array(rows.length)) }
      : { ...column, codes: gather(column.codes, rows, new Int32Array(rows.length)) };
  });
}

function numbersOf(matrix: Matrix, positions: readonly number[], rows: Int32Array): Float64Array[] {
  const { columns } = matrix;
  const all = new Float64Array(positions.length * rows.length);
  const taken = positions.map((_, k) => all.subarray(k * rows.length, (k + 1) * rows.length));
  if (columns) return positions.map((j, k) => gather(columns[j], rows, taken[k]));
  visitRows(matrix, rows, (i, cells, start) => {
    for (let k = 0; k < positions.length; k++) all[k * rows.length + i] = cells[start + positions[k]];
  });
  return taken;
}

/** Shows `visit` the i-th of `rows`, which ascend, as the `cells` from `start`. They last only for that call. */
export function visitRows(
  matrix: Matrix,
  rows: Int32Array,
  visit: (i: number, cells: Float64Array, start: number) => void,
): void {
  const { cols, cells } = matrix;
  if (cells) {
    for (let i = 0; i < rows.length; i++) visit(i, cells, rows[i] * cols);
    return;
  }
  const atOnce = Math.min(Math.ceil(CELLS_AT_ONCE / cols), rows.length);
  const block = new Float64Array(atOnce * cols);
  for (let first = 0; first < rows.length; first += atOnce) {
    const some = rows.subarray(first, first + atOnce);
    matrix.copyRows(some, block);
    for (let i = 0; i < some.length; i++) visit(first + i, block, i * cols);
  }
}
