// A table's first rows, opened as a file would be, so that the target and each column's type are judged the same way.

import { columnOf } from "../../data/records.js";
import { Table } from "../../data/table.js";
import { fail } from "../../errors.js";
import { categoryCell, categoryOf } from "../../export/sql/cells.js";
import { DIALECTS } from "../../export/sql/dialects.js";
import { SOURCE } from "../../export/sql/scores.js";
import { sourceOf } from "../../export/sql/source.js";
import type { OpenFile } from "../../io/columns/schema.js";
import { openTyped } from "../../io/typed.js";
import { rowsOf, textIn } from "../query.js";
import type { FitSqlOptions } from "../relation.js";
import { describe, type SqlColumn } from "../schema.js";

export type TableIn = Pick<FitSqlOptions, "query" | "dialect" | "from">;

const SAMPLE_ROWS = 1000;
/** Of a cell. These are enough to tell a text from a category. */
const SAMPLE_CHARACTERS = 200;

/** A query is not quoted in messages, since it may hold a password. */
function nameOf(from: string): string {
  return /^[\p{L}\p{N}_.]+$/u.test(from) ? from : "The query";
}

export interface Sample {
  readonly file: OpenFile;
  readonly columns: readonly SqlColumn[];
  /** Each cell as the category that the engine takes it for, which a file might trim. One that was cut is missing. */
  categories(): Table;
}

export async function openSample({ query, dialect: name, from }: TableIn): Promise<Sample> {
  const dialect = DIALECTS[name];
  const source = sourceOf(dialect, from);
  const columns = await describe(query, dialect, source);
  const cells = columns.map(({ name, kind }, j) => {
    const cell = `${SOURCE}.${dialect.identifier(name)}`;
    const text = kind === "fractional" ? categoryCell(dialect, cell) : dialect.asText(cell);
    return `${kind === "nested" ? "NULL" : `substr(${text}, 1, ${SAMPLE_CHARACTERS})`} AS c${j}`;
  });
  const rows = await rowsOf(query, `SELECT ${cells.join(", ")} FROM ${source} AS ${SOURCE} LIMIT ${SAMPLE_ROWS}`);
  if (rows.length === 0) fail("INVALID_DATA", `${nameOf(from)} has no rows.`);

  const valuesOf = ({ kind }: SqlColumn, j: number): (string | null)[] =>
    rows.map((row) => textIn(row, `c${j}`)).map((text) => text && categoryOf(text, kind === "fractional"));
  const batch = {
    rows: rows.length,
    columns: new Map(columns.map((column, j) => [column.name, valuesOf(column, j)])),
    where: () => nameOf(from),
  };
  const file = await openTyped(nameOf(from), "arrow", [batch].values(), { decimal: "." }, undefined);
  const uncut = (text: string | null): string | null => (text && text.length >= SAMPLE_CHARACTERS ? null : text);
  const categories = (): Table =>
    new Table(
      rows.length,
      Array.from(batch.columns, ([name, values]) => columnOf(name, rows.length, (r) => uncut(values[r]))),
    );
  return { file, columns, categories };
}
