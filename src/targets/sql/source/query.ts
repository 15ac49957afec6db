import { fail, show } from "../../../errors.js";
import { isRecord } from "../../../options.js";

/** Runs one statement, and gives its rows as objects of named cells. */
export type Query = (sql: string) => Promise<readonly object[]>;

/** @internal */
export type Row = Readonly<Record<string, unknown>>;

/**
 * The caller's function, with a check of what it returns.
 * @internal
 */
export async function rowsOf(query: Query, sql: string): Promise<readonly Row[]> {
  const rows: unknown = await query(sql);
  if (Array.isArray(rows) && rows.every(isRecord)) return rows;
  const found = Array.isArray(rows) ? `a row is ${show(rows.find((row) => !isRecord(row)))}` : `it gave ${show(rows)}`;
  return fail("INVALID_OPTION", `query must give an array with an object for each row, but ${found}.`);
}

/**
 * A cell of a result, as text.
 * @internal
 */
export function textIn(row: Row, name: string): string | null {
  const value = cellIn(row, name);
  return value === null ? null : String(value);
}

/**
 * A cell of a result, which a driver may give as a number, a bigint or text. NULL is `otherwise`.
 * @internal
 */
export function numberIn(row: Row, name: string, otherwise = 0): number {
  return Number(cellIn(row, name) ?? otherwise);
}

function cellIn(row: Row, name: string): unknown {
  if (row[name] !== undefined) return row[name];
  return fail("INVALID_OPTION", `query gave a row without ${show(name)}. Keep each column's name, and null for NULL.`);
}
