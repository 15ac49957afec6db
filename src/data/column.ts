// The columns of a table.

import type { Label } from "./labels.js";

/** What a column holds. Models leave identifiers out. */
export type CellType = "number" | "categorical" | "text" | "identifier";

/**
 * NaN marks a missing cell.
 * @internal
 */
export interface NumberColumn {
  readonly name: string;
  readonly type: "number";
  readonly values: Float64Array;
}

/**
 * `codes` index `dictionary`, and -1 marks a missing cell.
 * @internal
 */
export interface CodedColumn {
  readonly name: string;
  readonly type: Exclude<CellType, "number">;
  readonly codes: Int32Array;
  readonly dictionary: readonly Label[];
}

/** @internal */
export type Column = NumberColumn | CodedColumn;

/** @internal */
export function cellAt(column: Column, row: number): Label | null {
  if (column.type === "number") return Number.isNaN(column.values[row]) ? null : column.values[row];
  return column.codes[row] < 0 ? null : column.dictionary[column.codes[row]];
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
