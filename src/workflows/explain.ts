import { cellAt } from "../data/column.js";
import type { Label } from "../data/labels.js";
import type { Table } from "../data/table.js";
import { checkRowIndex } from "../data/take.js";
import type { AnyModel } from "../models/estimator.js";
import { rowModelOf } from "../models/parameters.js";
import type { Explanation } from "../parameters/explain.js";
import { explainSparse } from "./sparse.js";

/** Why a model gives a table's row what was `predicted` for it. */
export function explainRow(model: AnyModel, X: Table, row: number, predicted: Label | null): Explanation {
  checkRowIndex(row, X.rows);
  if (X.sparseRows) return explainSparse(model, X.sparseRows, row);
  return rowModelOf(model.fitted).explain(rowFor(model, X, row), predicted);
}

/** A record if the model knows its columns by name, and otherwise a document or a list of numbers. */
function rowFor({ fitted, spec }: AnyModel, X: Table, row: number): unknown {
  if (fitted.columns.names) return X.row(row);
  const cells = X.columns.map((column) => cellAt(column, row));
  return spec.holds(fitted.columns, 0) === "text" ? cells[0] : cells;
}
