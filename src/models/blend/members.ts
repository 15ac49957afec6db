// The blend's members: each column alone, pairs of columns, the numbers together, and three views of each text.

import type { Label } from "../../data/labels.js";
import { asCoded } from "../../data/records.js";
import { type Column, cellAt, type Table } from "../../data/table.js";
import type { WordOptions } from "../../data/text/options.js";
import { jointTerm } from "../../terms/covariance/term.js";
import { cellTerms } from "../../terms/pairs/term.js";
import type { Term } from "../../terms/term.js";
import { textTerms } from "../../terms/text/blended.js";
import { documentOf } from "../../terms/text/encoder.js";
import { type PlacedTerm, Terms } from "../terms.js";
import type { BlendColumn, BlendRow } from "./reader.js";

/** The joint term costs the square of its columns, so a wide table has one for each run of this many. */
const JOINT_COLUMNS = 128;

/** A text's totals stand at its column's position. After all the columns come the cells', and then each joint term's. */
export function blendTerms(columns: readonly BlendColumn[], optionsOf: (name: string) => WordOptions): Terms {
  const count = columns.length;
  const runs = Array.from({ length: Math.ceil(count / JOINT_COLUMNS) }, (_, run) => run);
  const list = [
    ...cellMembers(columns),
    ...runs.flatMap((run) => jointMember(columns, run)),
    ...columns.flatMap(({ name, holds }, j) => (holds === "text" ? textMembers(name, j, optionsOf(name)) : [])),
  ];
  return new Terms(list, count + 1 + runs.length);
}

/** Terms that share their totals, and how they find their columns in a table and their cells in a row. */
function place<Data, Row>(
  members: Record<string, Term<Data, Row>>,
  position: number,
  select: (table: Table) => Data,
  read: (row: BlendRow) => Row,
): PlacedTerm[] {
  return Object.entries(members).map(([member, term]) => ({
    ...term,
    member,
    positions: [position],
    encoder: {
      encode: (table: Table) => term.encoder.encode(select(table)),
      encodeRow: (row: BlendRow) => term.encoder.encodeRow(read(row)),
    },
  }));
}

function cellMembers(columns: readonly BlendColumn[]): PlacedTerm[] {
  const names = columns.map(({ name }) => name);
  const holds = columns.map((column) => (column.holds === "text" ? undefined : column.holds));
  if (holds.every((held) => held === undefined)) return [];
  const columnOf = (table: Table, name: string, j: number): Column | undefined => {
    if (holds[j] !== "number") return holds[j] && asCoded(table.require(name));
    return { name, type: "number", values: table.matrix([name]).columns?.[0] as Float64Array };
  };
  const cells = new Array<Label | null>(names.length).fill(null);
  return place(
    cellTerms(names, holds),
    names.length,
    (table) => names.map((name, j) => columnOf(table, name, j)),
    (row) => {
      for (let j = 0; j < cells.length; j++) if (holds[j]) cells[j] = row[j];
      return cells;
    },
  );
}

function jointMember(columns: readonly BlendColumn[], run: number): PlacedTerm[] {
  const first = run * JOINT_COLUMNS;
  const ids = columns
    .slice(first, first + JOINT_COLUMNS)
    .flatMap(({ holds }, i) => (holds === "number" ? first + i : []));
  if (ids.length === 0) return [];
  const names = ids.map((j) => columns[j].name);
  const cells = new Float64Array(ids.length);
  return place(
    { joint: jointTerm(names, ids) },
    columns.length + 1 + run,
    (table) => table.matrix(names),
    (row) => {
      for (let i = 0; i < ids.length; i++) cells[i] = (row[ids[i]] as number | null) ?? Number.NaN;
      return cells;
    },
  );
}

function textMembers(name: string, j: number, options: WordOptions): PlacedTerm[] {
  const { words, wordPairs, complement } = textTerms(name, options);
  return place(
    { [`${name}: words`]: words, [`${name}: word pairs`]: wordPairs, [`${name}: complement`]: complement },
    j,
    (table) => {
      const column = table.require(name);
      return Array.from({ length: table.rows }, (_, row) => documentOf(cellAt(column, row)));
    },
    (row) => documentOf(row[j]),
  );
}
