// A file and an engine may spell one category in two ways, such as a time or "007". The model would skip it in silence.

import { show, showSome } from "../../errors.js";
import { categoriesOf } from "../../export/categories.js";
import { parametersOf } from "../../export/parameters.js";
import { categoryCell, categoryOf } from "../../export/sql/cells.js";
import { DIALECTS } from "../../export/sql/dialects.js";
import { SOURCE } from "../../export/sql/scores.js";
import { sourceOf } from "../../export/sql/source.js";
import type { AnyModel } from "../../models/estimator.js";
import { rowsOf, textIn } from "../../sql/query.js";
import { describe } from "../../sql/schema.js";
import type { TableIn } from "../../sql/workflows/sample.js";

const SAMPLE_ROWS = 1000;
const MOST_WARNINGS = 10;

/** A warning for each column whose first rows have a category that the model does not know. */
export async function unseenCategories(model: AnyModel, { query, dialect: name, from }: TableIn): Promise<string[]> {
  const columns = [...categoriesOf(parametersOf(model))];
  if (columns.length === 0) return [];
  const dialect = DIALECTS[name];
  const named = columns.map(([column], j) => `${dialect.identifier(column, SOURCE)} AS c${j}`);
  const sample = `(SELECT ${named.join(", ")} FROM ${sourceOf(dialect, from)} AS ${SOURCE} LIMIT ${SAMPLE_ROWS})`;
  const types = await describe(query, dialect, sample);
  const cells = columns.map((_, j) => `${categoryCell(dialect, `c${j}`)} AS c${j}`);
  const rows = await rowsOf(query, `SELECT ${cells.join(", ")} FROM ${sample} AS ${SOURCE}`);

  const warnings = columns.flatMap(([column, known], j) => {
    const texts = rows.flatMap((row) => textIn(row, `c${j}`) ?? []);
    const values = new Set(texts.map((text) => categoryOf(text, types[j].kind === "fractional")));
    const unseen = [...values].filter((value) => value !== "" && !known.has(value));
    return unseen.length > 0
      ? `Column ${show(column)} has values that the model never saw and skips: ${showSome(unseen)}.`
      : [];
  });
  return warnings.slice(0, MOST_WARNINGS);
}
