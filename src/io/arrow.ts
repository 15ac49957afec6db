import { byIndex } from "../data/take.js";
import type { ModelHints } from "./columns/names.js";
import type { RawBatch } from "./typed.js";

/** What we use of a table from `apache-arrow` or `@uwdata/flechette`. */
export interface ArrowTable {
  readonly numRows: number;
  readonly schema: { readonly fields: readonly { readonly name: string }[] };
  getChildAt(index: number): Iterable<unknown> | null;
}

/** @internal */
export function isArrow(source: unknown): source is ArrowTable {
  return typeof source === "object" && source !== null && "getChildAt" in source && "numRows" in source;
}

/** @internal */
export function* arrowBatches(table: ArrowTable, name: string, hints: ModelHints): Generator<RawBatch, void> {
  const fields = table.schema.fields.map((field) => field.name);
  const names = hints.nameColumns(name, fields, fields.length);
  // Iterating gives null for a gap, where a vector's own array would give whatever lies beneath it.
  const columns = new Map(names.map((column, j) => [column, Array.from(table.getChildAt(j) ?? [])]));
  yield { rows: table.numRows, columns, where: byIndex };
}
