// The blend's members: each column alone, pairs of columns, the numbers together, and three views of each text.

import type { Column } from "../../data/column.js";
import { asCoded } from "../../data/records.js";
import type { Table } from "../../data/table.js";
import { countTo } from "../../data/take.js";
import type { WordOptions } from "../../data/text/options.js";
import { jointTerm } from "../../terms/covariance/term.js";
import { cellTerms } from "../../terms/pairs/term.js";
import type { Term } from "../../terms/term.js";
import { textTerms } from "../../terms/text/blended.js";
import type { Document } from "../../terms/text/encoder.js";
import { documentsIn } from "../../terms/text/encoder.js";
import { type PlacedTerm, Terms } from "../terms.js";
import type { BlendColumn } from "./reader.js";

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

/** Terms that share their totals, and how they find their columns in a table. */
function place<Data>(
  members: Record<string, Term<Data>>,
  position: number,
  columns: readonly number[],
  select: (table: Table) => Data,
): PlacedTerm[] {
  return Object.entries(members).map(([member, term]) => ({
    ...(term as Term),
    member,
    positions: [position],
    columns,
    encode: (table) => term.encode(select(table as Table)),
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
  return place(cellTerms(names, holds), names.length, countTo(names.length), (table) =>
    names.map((name, j) => columnOf(table, name, j)),
  );
}

function jointMember(columns: readonly BlendColumn[], run: number): PlacedTerm[] {
  const first = run * JOINT_COLUMNS;
  const ids = columns
    .slice(first, first + JOINT_COLUMNS)
    .flatMap(({ holds }, i) => (holds === "number" ? first + i : []));
  if (ids.length === 0) return [];
  const names = ids.map((j) => columns[j].name);
  return place({ joint: jointTerm(names, ids) }, columns.length + 1 + run, ids, (table) => table.matrix(names));
}

function textMembers(name: string, j: number, options: WordOptions): PlacedTerm[] {
  const members = Object.entries(textTerms(name, options)).map(([view, term]) => [`${name}: ${view}`, term]);
  return place<readonly Document[]>(Object.fromEntries(members), j, [j], (table) => documentsIn(table, name));
}
