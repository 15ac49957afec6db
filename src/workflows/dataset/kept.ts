// A column that is both kept and a feature is copied as it is written, since reading it would round a long number, or
// respell a date.

import type { CodedColumn, Column } from "../../data/column.js";
import type { Table } from "../../data/table.js";
import { fail, show } from "../../errors.js";
import type { OpenFile, Schema } from "../../io/columns/schema.js";
import { advice } from "../../messages.js";

type Read = (written: CodedColumn, batch: Table) => Column;

/** Has the file give the numbers and dates among `kept` as text. Returns what reads a batch's column for the model. */
export function keepAsWritten({ schema }: OpenFile, kept: readonly string[]): (batch: Table, name: string) => Column {
  const reads = new Map(kept.map((name) => [name, readFor(schema, name)]));
  for (const [name, read] of reads) if (read) schema.require(name, "identifier");
  return (batch, name) => {
    const [column, read] = [batch.require(name), reads.get(name)];
    return read && column.type !== "number" ? read(column, batch) : column;
  };
}

function readFor(schema: Schema, name: string): Read | undefined {
  const [role, sample] = [schema.role(name), schema.sample(name)];
  if (role === "date") return (written, batch) => schema.times.dates(written, batch, sample);
  if (role !== "number") return undefined;
  if (schema.holdsClocks(name)) return (written, batch) => schema.times.clocks(written, batch);
  const reader = schema.reader.under(schema.rule(name));
  return ({ codes, dictionary }, batch) => {
    const values = Float64Array.from(codes, (code, row) => {
      const cell = dictionary[code] ?? null;
      return (
        reader.number(cell) ??
        fail("INVALID_FILE", advice`${batch.where(row)}, column ${show(name)}: ${schema.whyNotNumber(cell, name)}`)
      );
    });
    return { name, type: "number", values };
  };
}
