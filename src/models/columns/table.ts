// Which columns of a table a model uses, and the type that each one's first values give it.

import type { Column } from "../../data/column.js";
import { cellAt, firstFilled } from "../../data/column.js";
import { keysOf, tableOf } from "../../data/records.js";
import { Table } from "../../data/table.js";
import { fail, show, showSome } from "../../errors.js";
import type { Columns, Reading } from "../spec.js";
import type { ColumnOptions, ColumnType } from "./column-types.js";

export type Chosen = ReadonlyMap<string, ColumnOptions>;

export function readColumns(
  X: unknown,
  known: Columns | undefined,
  purpose: "fit" | "partialFit" | "predict",
  numeric: ColumnType,
  chosen: Chosen,
): Reading {
  if (!(X instanceof Table || Array.isArray(X))) {
    fail("INVALID_DATA", `X must be an array of records or a Table, but is ${show(X)}.`);
  }
  if (X instanceof Table && X.sparse) fail("INVALID_DATA", "NaiveBayes takes no sparse rows. Use MultinomialNB.");
  const settled = known && (purpose === "predict" || (X instanceof Table && !X.provenance.open));
  const names = settled ? (known.names ?? []) : findNames(X, known, purpose, chosen);
  const table = X instanceof Table ? X : tableOf(X, names);
  if (table.rows === 0 && purpose === "fit") fail("INVALID_DATA", "There are no rows to learn from.");
  if (table.rows > 0 && names.length === 0 && !known) fail("INVALID_DATA", "There are no columns to learn from.");

  const types = names.map((name, j): ColumnType | null => {
    const column = table.require(name);
    const fixed = chosen.get(name)?.type as ColumnType | undefined;
    const type = fixed ?? known?.types?.[j] ?? (purpose === "predict" ? null : typeOf(column, numeric));
    // A file's reader may take "2" for a number, but a record's author has said what they mean.
    if (type === "categorical" && !fixed && table !== X) refuseNumbers(column);
    return type;
  });
  const unchanged = known?.count === names.length && types.every((type, j) => type === known.types?.[j]);
  return {
    columns: unchanged ? known : { count: names.length, names, types },
    data: table,
    rows: table.rows,
    X: table,
  };
}

function findNames(X: Table | object[], known: Columns | undefined, purpose: string, chosen: Chosen): string[] {
  const offered = X instanceof Table ? X.names : keysOf(X);
  // A later batch of records may still bring a column that this one lacks.
  if (!known && (X instanceof Table || (purpose === "fit" && X.length > 0))) {
    for (const [name, { type }] of chosen) {
      if (type === "ignore" || offered.includes(name)) continue;
      fail("INVALID_OPTION", `There is no column ${show(name)} to make ${type}. There are ${showSome(offered)}.`);
    }
  }
  const used = (name: string): boolean =>
    chosen.has(name) ? chosen.get(name)?.type !== "ignore" : !(X instanceof Table && X.get(name).type === "identifier");
  return [...new Set([...(known?.names ?? []), ...offered.filter(used)])];
}

function typeOf(column: Column, numeric: ColumnType): ColumnType | null {
  const first = firstFilled(column);
  if (first < 0) return null;
  if (column.type === "text") return "text";
  return typeof cellAt(column, first) === "number" ? numeric : "categorical";
}

function refuseNumbers(column: Column): void {
  if (column.type !== "number" && !column.dictionary.some((value) => typeof value === "number")) return;
  const { length } = column.type === "number" ? column.values : column.codes;
  for (let row = 0; row < length; row++) checkCategory(cellAt(column, row), column.name, row);
}

/** In a column that strings or booleans made categorical, a number is a conflict. */
function checkCategory(value: unknown, name: string, row: number): void {
  if (typeof value !== "number") return;
  fail(
    "INVALID_DATA",
    `Row ${row}, column ${show(name)}: ${value} is a number, but the column holds categories. ` +
      'Pass a string, or set its type to "categorical" under columns.',
  );
}
