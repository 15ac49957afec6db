// Drift in a table, judged by a random sample of its rows as the model reads them.

import { columnOf } from "../../data/records.js";
import { Table } from "../../data/table.js";
import type { Fit } from "../../models/fit.js";
import { Drift, LEAST_ROWS } from "../../workflows/dataset/drift.js";
import { type Exported, givenName } from "../parameters.js";
import type { Dialect } from "./dialects/dialects.js";
import { Inputs } from "./export/scoring/inputs.js";
import { select } from "./export/scoring/select.js";
import { SOURCE } from "./source/from.js";
import { numberIn, type Query, rowsOf, textIn } from "./source/query.js";
import type { SqlColumn } from "./source/schema.js";

const SAMPLE_ROWS = 1000;

interface Scored {
  readonly query: Query;
  readonly dialect: Dialect;
  readonly source: string;
  readonly columns: readonly SqlColumn[];
  readonly rows: number;
}

/** One scan, which reads only the cells of the rows that it draws. */
export async function driftWarnings(
  fitted: Fit,
  model: Exported,
  { query, dialect, source, columns, rows }: Scored,
): Promise<string[]> {
  const watched = model.columns.filter(
    ({ holds, date }) => holds && holds !== "text" && (!date || date.part === "time"),
  );
  if (watched.length === 0 || rows < LEAST_ROWS) return [];
  const inputs = new Inputs(dialect, model.source, columns);
  const kept = watched.map((column, j) => ({
    name: `c${j}`,
    sql: column.holds === "number" ? inputs.number(column) : inputs.text(column),
  }));
  const from = `SELECT * FROM ${source} AS ${SOURCE} WHERE random() < ${dialect.double(SAMPLE_ROWS / rows)}`;
  const sample = await rowsOf(query, select({ dialect, from, steps: inputs.steps, kept, withSource: false }));
  const cells = watched.map((column, j) => {
    const read = column.holds === "number" ? numberIn : textIn;
    return columnOf(givenName(column), sample.length, (r) =>
      sample[r][`c${j}`] === null ? null : read(sample[r], `c${j}`),
    );
  });
  const drift = new Drift(fitted, watched.map(givenName));
  drift.add(new Table(sample.length, cells));
  return drift.columns().map(({ warning }) => warning);
}
