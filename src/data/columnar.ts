import { engine } from "../engine/backend.js";
import { columnsKernels } from "../engine/columns.js";
import { failCell, isRun, type Matrix } from "./matrix.js";
import { type Column, cellAt, emptyColumn, firstFilled, type Table } from "./table.js";
import { gather } from "./take.js";

/** With fewer rows than this, making a view of each column costs more than copying it cell by cell. */
const SHORTEST_RUN = 24;

/** Some of a table's columns, which must hold numbers. */
export function columnar(table: Table, columns: readonly Column[]): Matrix {
  const cols = columns.length;
  const source = { names: columns.map(({ name }) => name), where: (row: number) => table.where(row) };
  const arrays = columns.map((column, j) => {
    if (column.type === "number") return column.values;
    if (firstFilled(column) < 0) return emptyColumn(column.name, table.rows).values;
    const row = column.codes.findIndex((code) => code >= 0 && typeof column.dictionary[code] !== "number");
    return failCell(source, row, j, cellAt(column, row), "is not a number. Make the column categorical, or drop it.");
  });
  const matrix: Matrix = {
    ...source,
    rows: table.rows,
    cols,
    columns: arrays,

    copyRows(rows, out) {
      for (let j = 0; j < cols; j++) for (let i = 0; i < rows.length; i++) out[i * cols + j] = arrays[j][rows[i]];
    },

    stageRows(rows, out) {
      const { length } = rows;
      if (length < SHORTEST_RUN) return matrix.copyRows(rows, out.array);
      const stacked = engine().scratch.floats(out.length);
      for (const [j, values] of arrays.entries()) {
        if (isRun(rows)) stacked.array.set(values.subarray(rows[0], rows[0] + length), j * length);
        else gather(values, rows, stacked.from(j * length).array);
      }
      columnsKernels().interleave(stacked, length, cols, out);
    },
  };
  return matrix;
}
