import { fail, show } from "../errors.js";
import { checkLimit, MAX_COLUMNS } from "../limits.js";
import { isRecord } from "../options.js";
import { type CodedColumn, type Column, cellAt } from "./column.js";
import { Dictionary } from "./dictionary.js";
import { isLabel, type Label } from "./labels.js";
import { Table } from "./table.js";

/** A row of a table: column names to numbers, strings, booleans or dates. `null`, `NaN` and absent keys are missing. */
export type TableRow = object;

/** Rows with named columns. */
export type TableData = readonly TableRow[] | Table;

/** @internal */
export function isMissing(value: unknown): value is null | undefined {
  return value === null || value === undefined || Number.isNaN(value);
}

/**
 * A record's cell, or `null` if it is missing. Inherited keys such as `constructor` are not cells.
 * @internal
 */
export function cellOf(record: TableRow, name: string, row: number): Label | null {
  const value = Object.hasOwn(record, name) ? (record as Record<string, unknown>)[name] : null;
  if (isLabel(value)) return value;
  if (isMissing(value)) return null;
  return fail(
    "INVALID_DATA",
    `Row ${row}, column ${show(name)} holds ${show(value)}. Give a finite number, a string, a boolean or null.`,
  );
}

/** @internal */
export function checkRecord(record: unknown, row: number): asserts record is TableRow {
  if (!isRecord(record)) fail("INVALID_DATA", `Row ${row} must be a record of named cells, but is ${show(record)}.`);
}

/**
 * Every key of every record, in order of arrival.
 * @internal
 */
export function keysOf(records: readonly TableRow[]): string[] {
  const names = new Dictionary<string>();
  for (const [row, record] of records.entries()) {
    checkRecord(record, row);
    for (const name of Object.keys(record)) names.add(name);
    checkLimit(names.size, MAX_COLUMNS, "columns", "Use a sparse matrix, or a text column.");
  }
  return names.keys;
}

/**
 * The named columns of records. A column is numeric if all its cells are.
 * @internal
 */
export function tableOf(records: readonly TableRow[], names: readonly string[]): Table {
  for (const [row, record] of records.entries()) checkRecord(record, row);
  const columns = names.map((name) => columnOf(name, records.length, (row) => cellOf(records[row], name, row)));
  return new Table(records.length, columns, { open: true });
}

/** @internal */
export function columnOf(name: string, rows: number, cell: (row: number) => Label | null): Column {
  const values = new Float64Array(rows);
  for (let r = 0; r < rows; r++) {
    const value = cell(r) ?? Number.NaN;
    if (typeof value !== "number") return codedColumnOf(name, rows, cell);
    values[r] = value;
  }
  return { name, type: "number", values };
}

function codedColumnOf(name: string, rows: number, cell: (row: number) => Label | null): CodedColumn {
  const dictionary = new Dictionary<Label>();
  const codes = new Int32Array(rows);
  for (let r = 0; r < rows; r++) {
    const value = cell(r);
    codes[r] = value === null ? -1 : dictionary.add(value);
  }
  return { name, type: "categorical", codes, dictionary: dictionary.keys };
}

/**
 * The column as codes, whatever it holds.
 * @internal
 */
export function asCoded(column: Column): CodedColumn {
  return column.type === "number" ? codedColumnOf(column.name, column.values.length, (r) => cellAt(column, r)) : column;
}
