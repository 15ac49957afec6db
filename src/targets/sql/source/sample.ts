// A table's first rows, opened as a file would be, so that the target and each column's type are judged the same way.

import { columnOf } from "../../../data/records.js";
import { Table } from "../../../data/table.js";
import { fail } from "../../../errors.js";
import type { OpenFile } from "../../../io/columns/schema.js";
import { openTyped } from "../../../io/typed.js";
import type { AnyModel } from "../../../models/estimator.js";
import { Mismatches } from "../../../workflows/dataset/mismatch.js";
import { DIALECTS } from "../dialects/dialects.js";
import { SOURCE, sourceOf } from "./from.js";
import { rowsOf, textIn } from "./query.js";
import type { FitSqlOptions } from "./relation.js";
import { describe, type SqlColumn } from "./schema.js";
import { categoryCell, categoryOf } from "./values.js";

export type TableIn = Pick<FitSqlOptions, "query" | "dialect" | "from">;

const SAMPLE_ROWS = 1000;
/** Of a cell. These are enough to tell a text from a category. */
const SAMPLE_CHARACTERS = 200;

/** A query is not quoted in messages, since it may hold a password. */
function nameOf(from: string): string {
  return /^[\p{L}\p{N}_.]+$/u.test(from) ? from : "The query";
}

export interface Sample {
  readonly columns: readonly SqlColumn[];
  readonly rows: number;
  /** By column, each cell as the category that the engine takes it for, cut short. */
  readonly cells: ReadonlyMap<string, readonly (string | null)[]>;
}

export async function sampleRows({ query, dialect: name, from }: TableIn): Promise<Sample> {
  const dialect = DIALECTS[name];
  const source = sourceOf(dialect, from);
  const columns = await describe(query, dialect, source);
  const items = columns.map(({ name, kind }, j) => {
    const cell = dialect.identifier(name, SOURCE);
    const text = kind === "fractional" ? categoryCell(dialect, cell) : dialect.asText(cell);
    return `${kind === "nested" ? "NULL" : `substr(${text}, 1, ${SAMPLE_CHARACTERS})`} AS c${j}`;
  });
  const rows = await rowsOf(query, `SELECT ${items.join(", ")} FROM ${source} AS ${SOURCE} LIMIT ${SAMPLE_ROWS}`);
  const cellsOf = ({ kind }: SqlColumn, j: number): (string | null)[] =>
    rows.map((row) => textIn(row, `c${j}`)).map((text) => text && categoryOf(text, kind === "fractional"));
  return { columns, rows: rows.length, cells: new Map(columns.map((column, j) => [column.name, cellsOf(column, j)])) };
}

export async function openSample(table: TableIn): Promise<Sample & { readonly file: OpenFile }> {
  const sample = await sampleRows(table);
  const name = nameOf(table.from);
  if (sample.rows === 0) fail("INVALID_DATA", `${name} has no rows.`);
  const batch = { rows: sample.rows, columns: sample.cells, where: () => name };
  const file = await openTyped(name, "arrow", [batch].values(), { decimal: "." }, undefined);
  // An engine counts no parts of a date, and no seconds of a time.
  file.schema.infersTimes = false;
  return { ...sample, file };
}

/** A file and an engine may spell one category in two ways, such as a time or "007", and the model would skip it. */
export function unseenWarnings(model: AnyModel, { rows, cells }: Sample): string[] {
  const uncut = (text: string | null): string | null => (text && text.length >= SAMPLE_CHARACTERS ? null : text);
  const columns = Array.from(cells, ([name, texts]) => columnOf(name, rows, (r) => uncut(texts[r])));
  const mismatches = new Mismatches(model);
  mismatches.add(new Table(rows, columns));
  return mismatches.unseenWarnings();
}
