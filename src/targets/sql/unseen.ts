// The categories of a table that a model never saw, counted in a scan that is made for another reason.

import { MOST_WARNINGS } from "../../workflows/dataset/drift.js";
import { MOST_VALUES, unseenWarning } from "../../workflows/dataset/mismatch.js";
import { keyAxesOf } from "../categories.js";
import type { Exported } from "../parameters.js";
import type { Dialect } from "./dialects/dialects.js";
import { pick } from "./export/scoring/axes.js";
import { Inputs } from "./export/scoring/inputs.js";
import { select } from "./export/scoring/select.js";
import { Steps } from "./export/scoring/steps.js";
import { type Query, rowsOf, textIn } from "./source/query.js";
import type { SqlColumn } from "./source/schema.js";

/** Values to quote come from this many of the rows that have one. */
const QUOTED_ROWS = 1000;

export interface Unseen {
  /** A query of the columns that were to be kept, and of `cells`. */
  readonly from: string;
  /** One for each column of categories. It is NULL unless the row's value is unseen. */
  readonly cells: readonly string[];
  /** Takes how many rows have each of `cells`. */
  warnings(query: Query, counts: readonly number[]): Promise<string[]>;
}

/** `columns` are those of `source`, and `keep` names some of them. */
export function unseenIn(
  model: Exported,
  dialect: Dialect,
  source: string,
  columns: readonly SqlColumn[],
  keep: readonly string[],
): Unseen {
  const inputs = new Inputs(dialect, model.source, columns);
  const context = { dialect, inputs, steps: new Steps(dialect), columns: model.columns, classes: model.classes.length };
  const axes = keyAxesOf(model).filter(({ column }) => !model.columns[column].date);
  const results = axes.map((axis, j) => ({
    name: `_bf_unseen${j}`,
    sql: `CASE WHEN ${pick(axis, context)} IS NULL THEN ${inputs.text(model.columns[axis.column])} END`,
  }));
  const kept = keep.map((name) => ({ name: dialect.identifier(name), sql: inputs.kept(name) }));
  const from = select({
    dialect,
    from: source,
    steps: [...inputs.steps, ...context.steps.all],
    kept,
    results,
    withSource: false,
  });
  const cells = results.map(({ name }) => name);

  async function warnings(query: Query, counts: readonly number[]): Promise<string[]> {
    const all: string[] = [];
    for (const j of [...cells.keys()].filter((j) => counts[j] > 0).slice(0, MOST_WARNINGS)) {
      const first = `SELECT ${cells[j]} AS x FROM (${from}) AS unseen WHERE ${cells[j]} IS NOT NULL LIMIT ${QUOTED_ROWS}`;
      const rows = await rowsOf(
        query,
        `SELECT x FROM (${first}) AS first_rows GROUP BY x ORDER BY count(*) DESC, x LIMIT ${MOST_VALUES}`,
      );
      all.push(
        unseenWarning(
          model.columns[axes[j].column].name,
          counts[j],
          rows.map((row) => textIn(row, "x") as string),
        ),
      );
    }
    return all;
  }
  return { from, cells, warnings };
}
