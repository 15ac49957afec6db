// Which columns of a table a model uses, and the type that each one's first values give it.

import { type CodedColumn, type Column, cellAt, firstFilled } from "../../data/column.js";
import { givenNames } from "../../data/dates.js";
import { keysOf, type TableRow } from "../../data/records.js";
import { Table } from "../../data/table.js";
import { readsAsText, roughWordCount } from "../../data/text/recognition.js";
import { fail, show, showSome } from "../../errors.js";
import { hasOnlyOtherKeys } from "../../parameters/read.js";
import type { ColumnOptions, ColumnType } from "./column-types.js";
import type { Columns, Reading } from "./columns.js";
import { datedTableOf, expandDates, holdsDates, inputsOf, partNamesIn } from "./dates.js";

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
  const inputs = settled ? (inputsOf(known) ?? []) : findNames(X, known, purpose, chosen);
  const dates = purpose === "predict" ? (known?.dates ?? []) : findDates(X, inputs, known, chosen);
  const given = X instanceof Table ? X : datedTableOf(X, inputs, dates);
  const ofRecords = given !== X;
  if (purpose === "predict" && ofRecords) checkKeys(X as TableRow[], inputs);
  const names =
    settled && dates.length === (known.dates?.length ?? 0)
      ? (known.names ?? [])
      : featuresOf(given, inputs, dates, known, chosen);
  const table = expandDates(given, { names, dates });
  if (table.rows === 0 && purpose === "fit") fail("INVALID_DATA", "There are no rows to learn from.");
  if (table.rows > 0 && names.length === 0 && !known) fail("INVALID_DATA", "There are no columns to learn from.");

  const types = names.map((name, j): ColumnType | null => {
    // A column that had no value, and then had dates, stays behind with no type.
    if (dates.includes(name)) return null;
    const column = table.require(name);
    const fixed = chosen.get(name)?.type as ColumnType | undefined;
    const type = fixed ?? known?.types?.[j] ?? (purpose === "predict" ? null : typeOf(column, numeric, ofRecords));
    // A file's reader may take "2" for a number, but a record's author has said what they mean.
    if (type === "categorical" && !fixed && ofRecords) refuseNumbers(column);
    return type;
  });
  const unchanged = known?.count === names.length && types.every((type, j) => type === known.types?.[j]);
  return {
    columns: unchanged ? known : { count: names.length, names, types, ...(dates.length > 0 && { dates }) },
    data: table,
    rows: table.rows,
    X: table,
  };
}

function findNames(X: Table | object[], known: Columns | undefined, purpose: string, chosen: Chosen): string[] {
  const offered = X instanceof Table ? givenNames(X) : keysOf(X);
  // A later batch of records may still bring a column that this one lacks.
  if (!known && (X instanceof Table || (purpose === "fit" && X.length > 0))) {
    for (const [name, { type }] of chosen) {
      if (type === "ignore" || offered.includes(name)) continue;
      fail("INVALID_OPTION", `There is no column ${show(name)} to make ${type}. There are ${showSome(offered)}.`);
    }
  }
  const used = (name: string): boolean =>
    chosen.has(name) ? chosen.get(name)?.type !== "ignore" : !(X instanceof Table && X.get(name).type === "identifier");
  return [...new Set([...((known && inputsOf(known)) ?? []), ...offered.filter(used)])];
}

/** An option, or the type that a column already has, wins over what its cells are. */
function findDates(
  X: Table | object[],
  inputs: readonly string[],
  known: Columns | undefined,
  chosen: Chosen,
): string[] {
  const typed = new Set(known?.names?.filter((_, j) => known.types?.[j]));
  const isDate = (name: string): boolean =>
    chosen.has(name) ? chosen.get(name)?.type === "date" : !typed.has(name) && holdsDates(X, name);
  return inputs.filter((name) => known?.dates?.includes(name) || isDate(name));
}

/** The known columns, and then the `inputs`, with each date's parts in its place. */
function featuresOf(
  table: Table,
  inputs: readonly string[],
  dates: readonly string[],
  known: Columns | undefined,
  chosen: Chosen,
): string[] {
  const parts = (date: string): string[] =>
    partNamesIn(table, date).filter((name) => chosen.get(name)?.type !== "ignore");
  const found = inputs.flatMap((name) => (dates.includes(name) ? parts(name) : name));
  return [...new Set([...(known?.names ?? []), ...found])];
}

/** A file's reader has already told text from categories, but `ofRecords` nobody has. */
function typeOf(column: Column, numeric: ColumnType, ofRecords: boolean): ColumnType | null {
  const first = firstFilled(column);
  if (first < 0) return null;
  if (column.type === "text") return "text";
  if (column.type === "number" || typeof cellAt(column, first) === "number") return numeric;
  return ofRecords && holdsText(column) ? "text" : "categorical";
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

/** The words of this many values are counted. */
const VALUES_READ = 1000;

function holdsText({ codes, dictionary }: CodedColumn): boolean {
  const values = dictionary.slice(0, VALUES_READ);
  const words = values.reduce<number>((sum, value) => sum + roughWordCount(String(value)), 0);
  let cells = 0;
  for (let r = 0; r < codes.length; r++) cells += Number(codes[r] >= 0);
  return readsAsText(words / values.length, dictionary.length, cells);
}

function checkKeys(records: readonly TableRow[], names: readonly string[]): void {
  const row = records.findIndex((record) => hasOnlyOtherKeys(record, names));
  if (row < 0) return;
  const keys = `It has ${showSome(Object.keys(records[row]))}, but the model has ${showSome(names)}`;
  fail("INVALID_DATA", `Row ${row} has none of the model's columns. ${keys}.`);
}
