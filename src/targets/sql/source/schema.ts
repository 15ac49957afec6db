// The names and types of a source's columns, from the engine's plan. No row is read.

import type { Dialect } from "../dialects/dialects.js";
import { type Query, type Row, rowsOf, textIn } from "./query.js";

export interface SqlColumn {
  readonly name: string;
  /** As the engine spells it. */
  readonly type: string;
  /** A timestamp is a `"date"`, and any other single value is `"text"`. Lists, structures and bytes are `"nested"`. */
  readonly kind: "integer" | "fractional" | "boolean" | "date" | "text" | "nested";
  /** The date column that it was made from, if any. */
  readonly partOf?: string;
}

const FLOAT = /^(double( precision)?|float|real)$/i;
const KINDS = [
  ["integer", /^(u?(tiny|small|big|huge)?int|u?integer|bignum)$/i],
  ["fractional", FLOAT],
  ["fractional", /^(numeric|decimal(\([\d, ]*\))?)$/i],
  ["boolean", /^boolean$/i],
  ["nested", /\]$|^(struct|map|array|union)[(<]|^(blob|bytea|binary|jsonb?|record|variant)$/i],
  ["date", /^(date$|timestamp)/i],
] as const;

/** Whether a double holds each of its values exactly. */
export function isFloat({ type }: SqlColumn): boolean {
  return FLOAT.test(type);
}

export function isSingle({ type }: SqlColumn): boolean {
  return /^(float|real)$/i.test(type);
}

export function isNumeric({ kind }: SqlColumn): boolean {
  return kind === "integer" || kind === "fractional";
}

/** `source` is a subquery, in brackets. */
export async function describe(query: Query, dialect: Dialect, source: string): Promise<SqlColumn[]> {
  const all = `SELECT * FROM ${source} AS source`;
  if (dialect.name === "postgres") return describeNulls(query, dialect, all);
  const [statement, name, type] =
    dialect.name === "spark" ? ["DESCRIBE QUERY", "col_name", "data_type"] : ["DESCRIBE", "column_name", "column_type"];
  const rows = await rowsOf(query, `${statement} ${all}`);
  return rows.map((row) => columnOf(textIn(row, name), textIn(row, type)));
}

/** PostgreSQL cannot describe a query, but an outer join gives a row of nulls that have its names and types. */
async function describeNulls(query: Query, dialect: Dialect, all: string): Promise<SqlColumn[]> {
  const nulls = `(SELECT none.* FROM (SELECT) AS one LEFT JOIN (${all} LIMIT 0) AS none ON true) AS nulls`;
  const listed = (list: string): Promise<readonly Row[]> =>
    rowsOf(query, `SELECT listed.item FROM ${nulls}, ${list} WITH ORDINALITY AS listed(item, n) ORDER BY listed.n`);
  const names = (await listed("json_object_keys(row_to_json(nulls.*))")).map((row) => textIn(row, "item") as string);
  // A name that is repeated cannot be referred to, so it has no type.
  const typeOf = (name: string): string =>
    names.indexOf(name) === names.lastIndexOf(name)
      ? `pg_typeof(COALESCE(nulls.${dialect.identifier(name)}, NULL))::text`
      : "NULL";
  const types = await listed(`unnest(ARRAY[${names.map(typeOf).join(", ")}]::text[])`);
  return names.map((name, j) => columnOf(name, textIn(types[j], "item")));
}

function columnOf(name: string | null, type: string | null): SqlColumn {
  const kind = KINDS.find(([, pattern]) => pattern.test(type ?? ""))?.[0] ?? "text";
  return { name: name ?? "", type: type ?? "", kind };
}
