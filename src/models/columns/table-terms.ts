// A table's columns, grouped into terms by their type.

import { failCell, loneRow } from "../../data/matrix.js";
import { asCoded, cellOf, type TableRow } from "../../data/records.js";
import { cellAt, type Table } from "../../data/table.js";
import { checkSaved } from "../../terms/saved.js";
import { documentOf } from "../../terms/text/encoder.js";
import type { Columns } from "../spec.js";
import { type PlacedTerm, Terms } from "../terms.js";
import { COLUMN_TYPES, type ColumnGroup, type ColumnTypeSpec, type SharedSettings } from "./column-types.js";
import { type Chosen, checkCategory } from "./table.js";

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
    const { encoder, ...term } = type.term(group);
    const { select, read } = SELECTORS[type.holds](own, chosen);
    return {
      ...term,
      positions,
      encoder: {
        encode: (table: Table) => encoder.encode(select(table)),
        encodeRow: (record: TableRow) => encoder.encodeRow(read(record)),
      },
    };
  }

  const terms = Object.entries(COLUMN_TYPES).flatMap(([name, type]) => {
    const positions = [...types.keys()].filter((j) => types[j] === name);
    // Each text has a vocabulary of its own.
    const groups = type.holds === "text" || positions.length === 0 ? positions.map((j) => [j]) : [positions];
    return groups.map((group) => termOf(type, group));
  });
  return new Terms(terms, count);
}

/** Finds a term's columns in a table, and its cells in a record. */
interface Selector {
  select(table: Table): unknown;
  read(record: TableRow): unknown;
}

const SELECTORS: Record<ColumnTypeSpec["holds"], (names: string[], chosen: Chosen) => Selector> = {
  number(names) {
    const cells = new Float64Array(names.length);
    return {
      select: (table) => table.matrix(names),
      read(record) {
        for (let j = 0; j < names.length; j++) {
          const value = cellOf(record, names[j], 0) ?? Number.NaN;
          cells[j] = typeof value === "number" ? value : failCell(loneRow(names), 0, j, value, "is not a number.");
        }
        return cells;
      },
    };
  },

  categorical: (names, chosen) => ({
    select: (table) => names.map((name) => asCoded(table.require(name))),
    read: (record) =>
      names.map((name) => {
        const value = cellOf(record, name, 0);
        if (!chosen.has(name)) checkCategory(value, name, 0);
        return value;
      }),
  }),

  text: ([name]) => ({
    select(table) {
      const column = table.require(name);
      return Array.from({ length: table.rows }, (_, row) => documentOf(cellAt(column, row)));
    },
    read: (record) => documentOf(cellOf(record, name, 0)),
  }),
};
