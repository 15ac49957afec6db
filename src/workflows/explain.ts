import { cellAt } from "../data/column.js";
import type { Label } from "../data/labels.js";
import { entriesOf, type SparseRows } from "../data/sparse.js";
import type { Table } from "../data/table.js";
import { checkRowIndex, range } from "../data/take.js";
import type { AnyModel } from "../models/estimator.js";
import { rowModelOf } from "../models/parameters.js";
import { type Explanation, featureName } from "../parameters/explain.js";

const COUNT_MODELS = ["MultinomialNB", "ComplementNB", "BernoulliNB"];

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

/**
 * A model of counts lists only the row's entries: its baseline is the score of a row of zeros, and each entry adds its
 * difference from that. To any other model a zero is a measurement like the rest.
 */
function explainSparse(model: AnyModel, sparse: SparseRows, row: number): Explanation {
  const { data, indices } = entriesOf(sparse, row);
  const { cols } = sparse;
  const { classes } = model;
  if (!COUNT_MODELS.includes(model.spec.name)) {
    const cells = new Float64Array(cols);
    for (const [e, j] of indices.entries()) cells[j] = data[e];
    return model.explain(cells);
  }
  // An empty row, and then a row for each entry.
  const apart = { data, indices, cols, rows: data.length + 1, indptr: [0, ...range(data.length + 1)] };
  const [baseline, ...alone] = model.predictJointLogProba(apart);
  const features = alone.map((joint, e) => ({
    name: featureName(indices[e]),
    value: Number.isNaN(data[e]) ? null : data[e],
    skipped: Number.isNaN(data[e]),
    contributions: joint.map((score, c) => (score === baseline[c] ? 0 : score - baseline[c])),
  }));
  const [predicted] = model.predict({ data, indices, cols, rows: 1, indptr: [0, data.length] });
  return { predicted, classes, baseline, features };
}
