// What the workflows do differently for a file of sparse rows, whose columns are too many to visit one by one.

import { entriesOf, type SparseRows } from "../data/sparse.js";
import { range } from "../data/take.js";
import { counted, fail } from "../errors.js";
import type { SparseShape } from "../io/columns/schema.js";
import { MAX_COLUMNS, MAX_EXPANDED_CELLS } from "../limits.js";
import { advice, option } from "../messages.js";
import type { AnyModel } from "../models/estimator.js";
import { BernoulliNB, ComplementNB, MultinomialNB } from "../models/estimators/count-nb.js";

import { type Explanation, featureName } from "../parameters/explain.js";
import type { NamedModel } from "./options/models.js";

const STAY_SPARSE: readonly NamedModel[] = ["multinomial", "complement", "bernoulli"];
const COUNT_MODELS = [MultinomialNB, ComplementNB, BernoulliNB];

/** `naive` is multinomial for counts and for weights such as tf-idf, and Gaussian for measurements. */
export function sparseModelName(name: NamedModel, shape: SparseShape, file: string): NamedModel {
  const { cols, rows = 0, data = new Float64Array(0) } = shape;
  if (cols === 0) fail("INVALID_DATA", `${file} has labels, but no values to learn from.`);
  if (STAY_SPARSE.includes(name)) return name;
  const cells = rows * cols;
  const signed = data.some((value) => value < 0);
  const expands = cols <= MAX_COLUMNS && cells <= Math.max(MAX_EXPANDED_CELLS, 10 * data.length);
  if (name === "naive" && !signed) {
    const measured = expands && 2 * data.length > cells && data.some((value) => value % 1 > 0);
    return measured ? "gaussian" : "multinomial";
  }
  const dense = name === "naive" ? "gaussian" : name;
  if (expands) return dense;
  const size = `${counted(rows, "row")} by ${counted(cols, "column")}`;
  const problem = advice`${option("model", dense)} cannot stay sparse, and ${file} is too large to fill in: ${size}`;
  const remedy = signed
    ? advice`Its negative values are no counts, so pass ${option("model", "bernoulli")}, which asks only which are above 0`
    : advice`Pass ${option("model", "multinomial")}, complement or bernoulli`;
  return fail("LIMIT_EXCEEDED", advice`${problem}. ${remedy}.`);
}

/**
 * A model of counts lists only the row's entries: its baseline is the score of a row of zeros, and each entry adds its
 * difference from that. To any other model a zero is a measurement like the rest.
 */
export function explainSparse(model: AnyModel, sparse: SparseRows, row: number): Explanation {
  const { data, indices } = entriesOf(sparse, row);
  const { cols } = sparse;
  const { classes } = model;
  if (!COUNT_MODELS.some((counts) => model instanceof counts)) {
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
