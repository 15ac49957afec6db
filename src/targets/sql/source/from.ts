// The caller's `from`: a table, a table function or a query.

import { fail, show } from "../../../errors.js";
import type { Rule } from "../../../options.js";
import type { Dialect, DialectName } from "../dialects/dialects.js";

/** The alias of `from` in every query. */
export const SOURCE = "source";

export const fromRule: Rule = {
  expected: "a table or a query, in SQL",
  accepts: (value) => typeof value === "string" && value.trim() !== "",
};

/** What quotes text or a name. A backslash escapes in Spark's strings, and elsewhere only in E strings. */
const STANDARD_QUOTES = /\b[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|\$(\w*)\$.*?\$\1\$/;
const QUOTES: Record<DialectName, RegExp> = {
  duckdb: STANDARD_QUOTES,
  postgres: STANDARD_QUOTES,
  spark: /\b[rR]'[^']*'|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`/,
};

const QUERY = /^[\s(]*(select|with|values|table|from|pivot|unpivot)(?![\p{L}\p{N}_$.])/iu;

const PATH = /^[^\s'"`(/\\]*[/\\][^\s'"`(]*$/;

/** `from` as a subquery, in brackets and without an alias. */
export function sourceOf(dialect: Dialect, from: string): string {
  if (PATH.test(from)) {
    const remedy =
      dialect.name === "duckdb" ? `Write it in SQL: '${from}', with the quotes` : "Give a table or a query";
    fail("INVALID_OPTION", `${show(from)} is a path. ${remedy}.`);
  }
  const bare = blanked(dialect, from);
  const end = bare.includes(";") ? bare.indexOf(";") : bare.length;
  if (/[^\s;]/.test(bare.slice(end)) || bare.slice(0, end).trim() === "") {
    fail("INVALID_OPTION", `from must be one table or one query, but is ${show(from)}.`);
  }
  const isQuery = QUERY.test(bare) && !hasTail(bare.slice(0, end));
  // The new line ends any comment.
  return `(${isQuery ? "" : "SELECT * FROM "}${from.slice(0, end).trim()}\n)`;
}

/** The text with comments turned to spaces, and what is quoted to question marks. */
function blanked(dialect: Dialect, sql: string): string {
  const hidden = new RegExp(String.raw`${QUOTES[dialect.name].source}|--[^\n\r]*|/\*.*?\*/`, "gs");
  return sql.replace(hidden, (part) => (/^[-/]/.test(part) ? " " : "?").repeat(part.length));
}

/** Whether an alias or a join follows a bracketed query, which makes it a table. */
function hasTail(bare: string): boolean {
  if (!bare.trimStart().startsWith("(")) return false;
  let depth = 0;
  for (const { 0: bracket, index } of bare.matchAll(/[()]/g)) {
    depth += bracket === "(" ? 1 : -1;
    if (depth === 0) return !/^\s*($|(union|intersect|except|order|limit|offset)\b)/i.test(bare.slice(index + 1));
  }
  return false;
}
