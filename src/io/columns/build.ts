// Joining batches into one table.

import { type Column, isDateColumn } from "../../data/column.js";
import { Dictionary } from "../../data/dictionary.js";
import type { Label } from "../../data/labels.js";
import { allocate, isSharing } from "../../data/shared.js";
import { joinSparse } from "../../data/sparse.js";
import { type Provenance, Table } from "../../data/table.js";
import { show } from "../../errors.js";
import { checkLimit, MAX_CATEGORIES } from "../../limits.js";
import { advice, option } from "../../messages.js";

/** One table of all the batches' rows. Where a batch lacks a column, or had no value for it yet, cells are missing. */
export function concatenate(batches: readonly Table[], provenance: Omit<Provenance, "where">): Table {
  const starts = [0];
  for (const { rows } of batches) starts.push(starts[starts.length - 1] + rows);
  const rows = starts[batches.length];
  const columns = Array.from(new Set(batches.flatMap(({ names }) => names)), (name) => {
    const parts = batches.map((batch) => batch.find(name));
    return parts.length === 1 && !isSharing() ? (parts[0] as Column) : join(name, parts, starts);
  });
  // Only the batches' way of naming rows is kept, so that their cells can be freed.
  const namers = batches.map(({ provenance }) => provenance.where);
  const sparse = batches[0]?.sparseRows && joinSparse(batches.flatMap(({ sparseRows }) => sparseRows ?? []));
  return new Table(rows, columns, { ...provenance, where: whereAmong(namers, starts) }, sparse);
}

function whereAmong(namers: readonly Provenance["where"][], starts: readonly number[]): Provenance["where"] {
  return (row) => {
    const batch = starts.findLastIndex((start) => start <= row);
    return namers[batch]?.(row - starts[batch]) ?? `Row ${row}`;
  };
}

function join(name: string, parts: readonly (Column | undefined)[], starts: readonly number[]): Column {
  const rows = starts[parts.length];
  const type = parts.findLast((part) => part !== undefined)?.type ?? "number";
  if (type === "number") {
    const isDate = parts.some((part) => part && isDateColumn(part));
    const column = { name, type, values: allocate(Float64Array, rows), ...(isDate && { isDate }) };
    if (parts.includes(undefined)) column.values.fill(Number.NaN);
    for (const [i, part] of parts.entries()) if (part?.type === type) column.values.set(part.values, starts[i]);
    return column;
  }
  const codes = allocate(Int32Array, rows);
  const categories = new Dictionary<Label>();
  // Documents and identifiers seldom repeat, so looking them up would only cost time.
  const dictionary = type === "categorical" ? categories.keys : [];
  const add = (value: Label): number => (type === "categorical" ? categories.add(value) : dictionary.push(value) - 1);
  const remedy = advice`Pass ${option("types", { [name]: "identifier" })}.`;
  for (const [i, part] of parts.entries()) {
    const out = codes.subarray(starts[i], starts[i + 1]);
    if (part?.type === type) recode(part.codes, part.dictionary.map(add), out);
    else out.fill(-1);
    checkLimit(categories.size, MAX_CATEGORIES, `categories in column ${show(name)}`, remedy);
  }
  return { name, type, codes, dictionary };
}

function recode(codes: Int32Array, recoded: readonly number[], out: Int32Array): void {
  for (let r = 0; r < codes.length; r++) out[r] = codes[r] < 0 ? -1 : recoded[codes[r]];
}
