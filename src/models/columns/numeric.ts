// What the models over numeric matrices share.

import { type Matrix, type NumericRow, readMatrix } from "../../data/matrix.js";
import type { TableRow } from "../../data/records.js";
import type { NumericData } from "../../data/table.js";
import { counted, fail } from "../../errors.js";
import type { PerColumn } from "../../terms/likelihood.js";
import type { ModelSpec } from "../spec.js";
import type { Columns } from "./columns.js";

/** One row: an array of numbers or, if the model was fitted on a `Table`, a record. */
export type NumericInput = NumericRow | TableRow;

/** @internal */
export function numericReader(): Pick<ModelSpec, "read" | "holds"> {
  return {
    read(X, known, purpose) {
      const matrix: Matrix = readMatrix(X as NumericData, known);
      if (matrix.rows === 0 && purpose === "fit") fail("INVALID_DATA", "There are no rows to learn from.");
      if (matrix.rows > 0 && matrix.cols === 0) fail("INVALID_DATA", "There are no columns to learn from.");
      return { columns: known ?? { count: matrix.cols, names: matrix.names }, data: matrix, rows: matrix.rows, X };
    },
    holds: () => "number",
  };
}

/**
 * Checks that a setting given per column has one value for each.
 * @internal
 */
export function perColumn(name: string, setting: PerColumn, { count }: Columns): PerColumn {
  if (typeof setting !== "number" && setting.length !== count) {
    fail("INVALID_OPTION", `${name} has ${counted(setting.length, "value")}, but X has ${counted(count, "column")}.`);
  }
  return setting;
}
