// A table's columns, grouped into terms by their type.

import { asCoded } from "../../data/records.js";
import type { Table } from "../../data/table.js";
import type { Batch } from "../../terms/batches/batch.js";
import { checkSaved } from "../../terms/saved.js";
import { documentsIn } from "../../terms/text/encoder.js";
import { type PlacedTerm, Terms } from "../terms.js";
import { COLUMN_TYPES, type ColumnGroup, type ColumnTypeSpec, type SharedSettings } from "./column-types.js";
import type { Columns } from "./columns.js";
import type { Chosen } from "./table.js";

export function tableTerms({ count, names, types }: Columns, shared: SharedSettings, chosen: Chosen): Terms {
  checkSaved(names && types?.every((type) => type === null || Object.hasOwn(COLUMN_TYPES, type)) && types, "columns");

  function termOf(type: ColumnTypeSpec, positions: number[]): PlacedTerm {
    const own = positions.map((j) => names?.[j] as string);
    const settings = own.map((name) => ({ ...shared, ...chosen.get(name) }));
    const group: ColumnGroup = {
      count: own.length,
      names: own,
      each: (key) => settings.map((all) => all[key]),
      settings,
    };
    const term = type.term(group);
    const encode = (table: unknown): Batch => term.encode(SELECTORS[type.holds](table as Table, own) as never);
    return { ...term, positions, columns: positions, encode };
  }

  const terms = Object.entries(COLUMN_TYPES).flatMap(([name, type]) => {
    const positions = [...types.keys()].filter((j) => types[j] === name);
    // Each text has a vocabulary of its own.
    const groups = type.holds === "text" || positions.length === 0 ? positions.map((j) => [j]) : [positions];
    return groups.map((group) => termOf(type, group));
  });
  return new Terms(terms, count);
}

/** Each finds a term's columns in a table. */
const SELECTORS: Record<ColumnTypeSpec["holds"], (table: Table, names: string[]) => unknown> = {
  number: (table, names) => table.matrix(names),
  categorical: (table, names) => names.map((name) => asCoded(table.require(name))),
  text: (table, [name]) => documentsIn(table, name),
};
