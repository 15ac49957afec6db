// A column that is both kept and a feature is copied as it is written, since a number would round a long one.

import type { Column } from "../../data/column.js";
import type { Table } from "../../data/table.js";
import { fail, show } from "../../errors.js";
import type { OpenFile } from "../../io/columns/schema.js";
import { advice } from "../../messages.js";

/** Has the file give those of `kept` that are plain numbers as text. Returns what reads a batch's column for the model. */
export function keepAsWritten({ schema }: OpenFile, kept: readonly string[]): (batch: Table, name: string) => Column {
  const { reader } = schema;
  const isPlain = (name: string): boolean =>
    schema.role(name) === "number" &&
    [...schema.sample(name).keys()].every((cell) => reader.number(cell) !== undefined);
  const written = kept.filter(isPlain);
  for (const name of written) schema.require(name, "identifier");
  return (batch, name) => {
    const column = batch.require(name);
    if (column.type === "number" || !written.includes(name)) return column;
    const values = Float64Array.from(column.codes, (code, row) => {
      const cell = column.dictionary[code] ?? null;
      return (
        reader.number(cell) ??
        fail("INVALID_FILE", advice`${batch.where(row)}, column ${show(name)}: ${schema.whyNotNumber(cell, name)}`)
      );
    });
    return { name, type: "number", values };
  };
}
