import { failCell, type Matrix, readMatrix } from "./matrix.js";
import type { SparseRows } from "./sparse.js";
import { type Column, cellAt, emptyColumn, firstFilled, type Table } from "./table.js";

/** Some of a table's columns, which must hold numbers. */
export function columnar(table: Table, columns: readonly Column[]): Matrix {
  const cols = columns.length;
  const origin = { names: columns.map(({ name }) => name), where: (row: number) => table.where(row) };
  const arrays = columns.map((column, j) => {
    if (column.type === "number") return column.values;
    if (firstFilled(column) < 0) return emptyColumn(column.name, table.rows).values;
    const row = column.codes.findIndex((code) => code >= 0 && typeof column.dictionary[code] !== "number");
    return failCell(origin, row, j, cellAt(column, row), "is not a number. Make the column categorical, or drop it.");
  });
  return {
    ...origin,
    rows: table.rows,
    cols,
    columns: arrays,

    copyRows(rows, out) {
      for (let j = 0; j < cols; j++) for (let i = 0; i < rows.length; i++) out[i * cols + j] = arrays[j][rows[i]];
    },
  };
}

/** A table's sparse rows. Its last columns leave no trace if they are all zero, so it may be made wider. */
export function sparseMatrix(table: Table, sparse: SparseRows, width: number): Matrix {
  return { ...readMatrix({ ...sparse, cols: Math.max(sparse.cols, width) }), where: (row) => table.where(row) };
}
