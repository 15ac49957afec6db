// A table's date columns, and the ordinary columns that stand for them.

import { fail, show } from "../errors.js";
import {
  categoriesIn,
  DATE_PARTS,
  DAY,
  type DatePart,
  NOT_A_DATE,
  partName,
  placeIn,
  secondsOf,
} from "../parameters/dates.js";
import { type Column, cellAt, isDateColumn, type NumberColumn } from "./column.js";
import { allocate } from "./shared.js";
import type { Table } from "./table.js";

/** A date column of cells that are each a `Date`, ISO text or a gap. */
export function dateColumnOf(
  name: string,
  table: Pick<Table, "rows" | "where">,
  cell: (row: number) => unknown,
): NumberColumn {
  const values = allocate(Float64Array, table.rows);
  for (let r = 0; r < values.length; r++) {
    values[r] =
      secondsOf(cell(r)) ??
      fail("INVALID_DATA", `${table.where(r)}, column ${show(name)}: ${show(cell(r))} ${NOT_A_DATE}`);
  }
  return { name, type: "number", values, isDate: true };
}

function datesIn(table: Table, name: string): NumberColumn {
  const column = table.require(name);
  return isDateColumn(column) ? column : dateColumnOf(name, table, (r) => cellAt(column, r));
}

/** The parts that a date column gives. It has an hour if any of its dates is not at midnight. */
export function partsIn(table: Table, name: string): DatePart[] {
  const hasTime = datesIn(table, name).values.some((seconds) => Math.abs(seconds % DAY) > 0);
  return DATE_PARTS.filter((part) => hasTime || part !== "hour");
}

/** The table with these parts of a date column too. Those that it has from an earlier call are not made again. */
export function withParts(table: Table, name: string, parts: readonly DatePart[]): Table {
  const found = parts.map((part) => table.find(partName(name, part)));
  const lacking = parts.filter((_, p) => !found[p]);
  if (lacking.length === 0) return table;
  const clash = found.find((column) => column && !column.isPart);
  if (clash) {
    fail("INVALID_DATA", `Column ${show(clash.name)} has the name of a part of the date ${show(name)}. Rename it.`);
  }
  const dates = datesIn(table, name);
  return table.with([...table.columns, ...lacking.map((part) => partColumn(dates, part))]);
}

function partColumn({ name: date, values }: NumberColumn, part: DatePart): Column {
  const name = partName(date, part);
  if (part === "time") return { name, type: "number", values, isPart: true };
  const codes = allocate(Int32Array, values.length);
  for (let r = 0; r < codes.length; r++) codes[r] = Number.isNaN(values[r]) ? -1 : placeIn(part, values[r]);
  return { name, type: "categorical", codes, dictionary: categoriesIn(part), isPart: true };
}

/** The names of a table's columns, less the parts that `withParts` added. */
export function givenNames({ columns }: Table): string[] {
  return columns.flatMap(({ name, isPart }) => (isPart ? [] : name));
}

/** The table with each date column's parts in its place, as a model that first met it would read it. */
export function asFeatures(table: Table): Table {
  const parts = (dates: NumberColumn): Column[] => partsIn(table, dates.name).map((part) => partColumn(dates, part));
  return table.with(table.columns.flatMap((column) => (isDateColumn(column) ? parts(column) : column)));
}
