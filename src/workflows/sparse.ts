// The model for a file of sparse rows, whose columns are too many to visit one by one.

import { counted, fail } from "../errors.js";
import type { SparseShape } from "../io/columns/schema.js";
import { MAX_COLUMNS, MAX_EXPANDED_CELLS } from "../limits.js";
import { advice, option } from "../messages.js";
import type { NamedModel } from "./options/models.js";

const STAY_SPARSE: readonly NamedModel[] = ["multinomial", "complement", "bernoulli"];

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
