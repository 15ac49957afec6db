// The columns of a table.

import type { Label } from "./labels.js";

/** What a column holds. Models leave identifiers out. */
export type CellType = "number" | "categorical" | "text" | "date" | "identifier";

/**
 * NaN marks a missing cell.
 * @internal
 */
export interface NumberColumn {
  readonly name: string;
  readonly type: "number";
  readonly values: Float64Array;
  /** The values are dates, as seconds since 1970 in UTC. A date that was written with no offset counts as UTC. */
  readonly isDate?: boolean;
}

/**
 * `codes` index `dictionary`, and -1 marks a missing cell.
 * @internal
 */
export interface CodedColumn {
  readonly name: string;
  readonly type: Exclude<CellType, "number" | "date">;
  readonly codes: Int32Array;
  readonly dictionary: readonly Label[];
}

/** @internal */
export type Column = (NumberColumn | CodedColumn) & {
  /** A model's reading made it from a date column. */
  readonly isPart?: boolean;
};

/** @internal */
export function cellTypeOf(column: Column): CellType {
  return isDateColumn(column) ? "date" : column.type;
}

/** @internal */
export function isDateColumn(column: Column): column is NumberColumn & { readonly isDate: true } {
  return column.type === "number" && column.isDate === true;
}

/**
 * A date in ISO 8601, with no time if it is midnight.
 * @internal
 */
export function dateText(seconds: number): string {
  return new Date(Math.round(1000 * seconds)).toJSON().replace("T00:00:00.000Z", "");
}

/**
 * A date comes as its text.
 * @internal
 */
export function cellAt(column: Column, row: number): Label | null {
  if (column.type !== "number") return column.codes[row] < 0 ? null : column.dictionary[column.codes[row]];
  const value = column.values[row];
  if (Number.isNaN(value)) return null;
  return column.isDate ? dateText(value) : value;
}

/** @internal */
export function emptyColumn(name: string, rows: number): NumberColumn {
  return { name, type: "number", values: new Float64Array(rows).fill(Number.NaN) };
}

/**
 * The first row with a value, or -1.
 * @internal
 */
export function firstFilled(column: Column): number {
  if (column.type === "number") return column.values.findIndex((value) => !Number.isNaN(value));
  return column.codes.findIndex((code) => code >= 0);
}
