// A model's date columns. Reading turns each into ordinary columns, so that no term knows of dates.

import { isDateColumn } from "../../data/column.js";
import { dateColumnOf, partsIn, withParts } from "../../data/dates.js";
import { isMissing, type TableRow, tableOf } from "../../data/records.js";
import { Table } from "../../data/table.js";
import { fail } from "../../errors.js";
import { DATE_PARTS, partName, withDateParts } from "../../parameters/dates.js";
import { isBuiltIn } from "../../realms.js";
import type { Columns } from "./columns.js";

type Named = Pick<Columns, "names" | "dates">;

/** Gives a function from the name of a model's column to that of the column which a caller gives for it. */
export function inputNamer(dates: readonly string[] = []): (name: string) => string {
  const dateOf = new Map(dates.flatMap((date) => DATE_PARTS.map((part) => [partName(date, part), date])));
  return (name) => dateOf.get(name) ?? name;
}

/** The columns that a caller gives, in which each date stands once for its parts. */
export function inputsOf({ names, dates }: Named): readonly string[] | undefined {
  return names && dates ? [...new Set(names.map(inputNamer(dates)))] : names;
}

function ownCell(record: TableRow, name: string): unknown {
  return Object.hasOwn(Object(record), name) ? (record as Record<string, unknown>)[name] : null;
}

/** Whether a table has a date column of this name, or the first value that records have for it is a `Date`. */
export function holdsDates(X: Table | readonly TableRow[], name: string): boolean {
  if (X instanceof Table) {
    const column = X.find(name);
    return column !== undefined && isDateColumn(column);
  }
  return isBuiltIn(ownCell(X.find((record) => !isMissing(ownCell(record, name))) ?? {}, name), "Date");
}

/** As `tableOf`, where some of the `names` are `dates`. */
export function datedTableOf(records: readonly TableRow[], names: readonly string[], dates: readonly string[]): Table {
  const table = tableOf(
    records,
    names.filter((name) => !dates.includes(name)),
  );
  const columns = dates.map((name) => dateColumnOf(name, table, (r) => ownCell(records[r], name)));
  return table.with([...table.columns, ...columns]);
}

/** The names of the features that a date column of this table gives. */
export function partNamesIn(table: Table, date: string): string[] {
  return partsIn(table, date).map((part) => partName(date, part));
}

/** The table with every part of a date that is among the `names`. */
export function expandDates(table: Table, { names = [], dates = [] }: Named): Table {
  const partsOf = (date: string) => DATE_PARTS.filter((part) => names.includes(partName(date, part)));
  return dates.reduce((expanded, date) => withParts(expanded, date, partsOf(date)), table);
}

/** One row as `expandDates` would leave it. */
export function expandRow(row: unknown, { dates }: Named): unknown {
  return dates ? withDateParts(row, dates, (problem) => fail("INVALID_DATA", problem)) : row;
}

/** The table with the parts of a model's dates in their place, which is how a report shows them. */
export function withPartsOnly(table: Table, columns: Named): Table {
  const expanded = expandDates(table, columns);
  return expanded.with(expanded.columns.filter(({ name }) => !columns.dates?.includes(name)));
}
