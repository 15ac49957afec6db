import { engine } from "../engine/backend.js";
import { columnsKernels } from "../engine/columns/kernels.js";
import type { Floats } from "../engine/scratch.js";
import { type Column, cellAt, emptyColumn, firstFilled } from "./column.js";
import { failCell, isRun, type Matrix, readMatrix } from "./matrix.js";
import type { SparseRows } from "./sparse.js";
import { gather } from "./take.js";

/** How many rows a table has, and how a message names one. */
type TableRows = Pick<Matrix, "rows" | "where">;

/** With fewer rows than this, making a view of each column costs more than copying it cell by cell. */
const SHORTEST_RUN = 24;

/** Some of a table's columns, which must hold numbers. */
export function columnar(table: TableRows, columns: readonly Column[]): Matrix {
  const cols = columns.length;
  const origin = { names: columns.map(({ name }) => name), where: (row: number) => table.where(row) };
  const arrays = columns.map((column, j) => {
    if (column.type === "number") return column.values;
    if (firstFilled(column) < 0) return emptyColumn(column.name, table.rows).values;
    const row = column.codes.findIndex((code) => code >= 0 && typeof column.dictionary[code] !== "number");
    return failCell(origin, row, j, cellAt(column, row), "is not a number. Make the column categorical, or drop it.");
  });

  function copyRows(rows: Int32Array, out: Float64Array): void {
    for (let j = 0; j < cols; j++) for (let i = 0; i < rows.length; i++) out[i * cols + j] = arrays[j][rows[i]];
  }

  function stageRows(rows: Int32Array, cells: Floats): void {
    const { length } = rows;
    if (length < SHORTEST_RUN) {
      copyRows(rows, cells.array);
      return;
    }
    const stacked = engine().scratch.floats(cells.length);
    for (const [j, values] of arrays.entries()) {
      if (isRun(rows)) stacked.array.set(values.subarray(rows[0], rows[0] + length), j * length);
      else gather(values, rows, stacked.from(j * length).array);
    }
    columnsKernels().interleave(stacked, length, cols, cells);
  }

  return { ...origin, rows: table.rows, cols, columns: arrays, copyRows, stageRows };
}

/** A table's sparse rows. Its last columns leave no trace if they are all zero, so it may be made wider. */
export function sparseMatrix(table: TableRows, sparse: SparseRows, width: number): Matrix {
  return { ...readMatrix({ ...sparse, cols: Math.max(sparse.cols, width) }), where: (row) => table.where(row) };
}
