// A table's first rows, opened as a file would be, so that the target and each column's type are judged the same way.

import { fail } from "../../../errors.js";
import type { Cell } from "../../../io/columns/cells.js";
import { isRowNames, sampleOf } from "../../../io/columns/infer.js";
import type { OpenFile } from "../../../io/columns/schema.js";
import type { LayoutOptions } from "../../../io/options.js";
import { openTyped } from "../../../io/typed.js";
import { MAX_CATEGORIES } from "../../../limits.js";
import { pick } from "../../../option-table.js";
import { DEFAULT_NA } from "../../../parameters/cells.js";
import { DIALECTS } from "../dialects/dialects.js";
import { SOURCE, sourceOf } from "./from.js";
import { numberIn, rowsOf, textIn } from "./query.js";
import type { FitSqlOptions } from "./relation.js";
import { describe, type SqlColumn } from "./schema.js";
import { categoryCell, isMarked } from "./values.js";

export type TableIn = Pick<FitSqlOptions, "query" | "dialect" | "from">;

const SAMPLE_ROWS = 1000;
/** Of a cell. These are enough to tell a text from a category. */
const SAMPLE_CHARACTERS = 200;

/** A query is not quoted in messages, since it may hold a password. */
function nameOf(from: string): string {
  return /^[\p{L}\p{N}_.]+$/u.test(from) ? from : "The query";
}

/** The first rows of `source`, by column. A fraction is a number, and any other cell is its text, cut short. */
async function firstRows(
  { query, dialect: name }: TableIn,
  source: string,
  columns: readonly SqlColumn[],
  where = "",
): Promise<Cell[][]> {
  const dialect = DIALECTS[name];
  const items = columns.map((column, j) => {
    const text = categoryCell(dialect, dialect.identifier(column.name, SOURCE), column);
    return `${column.kind === "nested" ? "NULL" : `substr(${text}, 1, ${SAMPLE_CHARACTERS})`} AS c${j}`;
  });
  const rows = await rowsOf(
    query,
    `SELECT ${items.join(", ")} FROM ${source} AS ${SOURCE}${where} LIMIT ${SAMPLE_ROWS}`,
  );
  return columns.map(({ kind }, j) =>
    rows
      .map((row) => textIn(row, `c${j}`))
      .map((text) => (text !== null && kind === "fractional" ? Number(text) : text)),
  );
}

export interface Sample {
  readonly columns: readonly SqlColumn[];
  readonly file: OpenFile;
}

export async function openSample(table: TableIn, options: LayoutOptions = {}): Promise<Sample> {
  const dialect = DIALECTS[table.dialect];
  const source = sourceOf(dialect, table.from);
  const columns = await describe(table.query, dialect, source);
  const cells = await firstRows(table, source, columns);
  const name = nameOf(table.from);
  if (cells[0].length === 0) fail("INVALID_DATA", `${name} has no rows.`);
  const byName = new Map(columns.map((column, j) => [column.name, cells[j]]));
  const batch = { rows: cells[0].length, columns: byName, where: () => name };
  // A table that was loaded from a file still has that file's marks for a gap.
  const reading = { ...pick(options, ["decimal", "thousands", "dates"]), na: options.na ?? DEFAULT_NA };
  return { columns, file: await openTyped(name, "arrow", [batch].values(), reading, undefined) };
}

/**
 * Judges by the whole table each of the columns `names` that the first rows cannot settle: one that is empty there, or
 * whose values all differ there. A table with no such column costs no query.
 */
export async function judgeByTable(table: TableIn, { columns, file }: Sample, names: readonly string[]): Promise<void> {
  const { schema } = file;
  const dialect = DIALECTS[table.dialect];
  const source = sourceOf(dialect, table.from);
  const asText = (column: SqlColumn): string => categoryCell(dialect, dialect.identifier(column.name, SOURCE), column);
  const isFilled = (column: SqlColumn): string => `NOT ${isMarked(dialect, `trim(${asText(column)})`, file.source)}`;
  const judged = columns.filter(({ name }) => names.includes(name));
  for (const column of judged.filter(({ name, kind }) => kind === "text" && !schema.role(name))) {
    const later = sampleOf((await firstRows(table, source, [column], ` WHERE ${isFilled(column)}`))[0]);
    schema.role(column.name, () => later);
    schema.rule(column.name, () => later);
  }

  const identifiers = judged.filter(({ name }) => schema.role(name) === "identifier" && !isRowNames(name));
  if (identifiers.length === 0) return;
  const counts = identifiers.map((column, j) => {
    const cell = `CASE WHEN ${isFilled(column)} THEN ${dialect.hash([asText(column)])} END`;
    return `count(${cell}) AS cells${j}, count(DISTINCT ${cell}) AS different${j}`;
  });
  const [row] = await rowsOf(table.query, `SELECT ${counts.join(", ")} FROM ${source} AS ${SOURCE}`);
  for (const [j, { name }] of identifiers.entries()) {
    const [cells, different] = [numberIn(row, `cells${j}`), numberIn(row, `different${j}`)];
    // As in a file, a duplicate is common among identifiers, so only a value's later cells count.
    if (cells - 2 * different >= 0.1 * cells && different <= MAX_CATEGORIES) schema.choose(name, "categorical");
  }
}
