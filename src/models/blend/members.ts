// The blend's members: each column alone, pairs of columns, two discriminants, the numbers together, and three views of
// each text.

import type { Column } from "../../data/column.js";
import type { Matrix } from "../../data/matrix.js";
import { asCoded } from "../../data/records.js";
import type { Table } from "../../data/table.js";
import { countTo, groupsOf } from "../../data/take.js";
import type { WordOptions } from "../../data/text/options.js";
import { BLEND_BUDGET } from "../../terms/budget.js";
import { scatterSize } from "../../terms/covariance/co-moments.js";
import { jointTerm, linearTerm } from "../../terms/covariance/term.js";
import { inBlocks, inRing } from "../../terms/pairs/pairing.js";
import { cellTerms } from "../../terms/pairs/term.js";
import type { Term } from "../../terms/term.js";
import { textTerms } from "../../terms/text/blended.js";
import { documentsIn } from "../../terms/text/encoder.js";
import { type Member, type PlacedTerm, Terms } from "../terms.js";
import { gapRule } from "./gaps.js";
import type { BlendColumn } from "./reader.js";

const SINGLE: Member = { name: "single", start: 0.1, gapStart: 0.5 };
const PAIRS: Member = { name: "pairs", start: 0.2, gapStart: 0.5 };
const ADDITIVE: Member = { name: "additive", start: 0.4 };
const LINEAR: Member = { name: "linear", start: 0.1 };
const JOINT: Member = { name: "joint", start: 0.1 };
const TEXT_START = 0.25;

/** The joint member costs the square of its columns in each class, so a wide table has a term for each run of this many. */
const JOINT_COLUMNS = 128;

/** Terms that share one statistic. Its totals are a column's own, or else go by a name. */
interface Sharing {
  readonly totals: number | string;
  readonly columns: readonly number[];
  readonly terms: readonly (readonly [Member, Term<Table>])[];
}

/** A `ring` has the members that a blend had before version 3 of the model file. */
export function blendTerms(
  columns: readonly BlendColumn[],
  ring: boolean,
  optionsOf: (name: string) => WordOptions,
): Terms {
  const { length } = columns;
  const inCells = countTo(length).filter((j) => columns[j].holds === "number" || columns[j].holds === "categorical");
  const jointRuns = numericRuns(columns, JOINT_COLUMNS);
  const jointSize =
    Math.floor(length / JOINT_COLUMNS) * scatterSize(JOINT_COLUMNS) + scatterSize(length % JOINT_COLUMNS);
  const mostClasses = ring ? Infinity : BLEND_BUDGET / jointSize;
  // The linear member has one matrix for all classes, and its runs are as long as the budget allows.
  const linearRuns = ring ? [] : numericRuns(columns, 2 ** Math.floor(Math.log2(BLEND_BUDGET / length)));
  // Where both members have one run, they read and count it once.
  const isOneRun = linearRuns.length === 1 && jointRuns.length === 1;
  const linear = linearRuns.map((run, i) =>
    numericMember(LINEAR, i, columns, run, (names) => linearTerm(names, isOneRun ? mostClasses : 0)),
  );
  const encode = isOneRun ? linear[0].terms[0]?.[1].encode : undefined;
  const all: Sharing[] = [
    { totals: "cells", columns: countTo(length), terms: inCells.length > 0 ? cellMembers(columns, ring) : [] },
    ...linear,
    ...jointRuns.map((run, i) =>
      numericMember(JOINT, i, columns, run, (names) => jointTerm(names, mostClasses), encode),
    ),
    ...columns.flatMap(({ name, holds }, j) => (holds === "text" ? textMembers(name, j, optionsOf(name)) : [])),
  ];

  const shared = all.flatMap(({ totals }) => (typeof totals === "string" ? totals : []));
  const list = all.flatMap(({ totals, columns: own, terms }) => {
    const positions = [typeof totals === "string" ? length + shared.indexOf(totals) : totals];
    return terms.map(([member, term]): PlacedTerm => ({ ...(term as Term), member, positions, columns: own }));
  });
  const gaps = ring || inCells.length === 0 ? undefined : gapRule(inCells, columns);
  return new Terms(list, length + shared.length, { shared, gaps });
}

/** The term, reading its columns from a table. */
function from<Data>(select: (table: Table) => Data, term: Term<Data>): Term<Table> {
  return { ...term, encode: (table) => term.encode(select(table)) };
}

function cellMembers(columns: readonly BlendColumn[], ring: boolean): Sharing["terms"] {
  const names = columns.map(({ name }) => name);
  const holds = columns.map((column) => (column.holds === "text" ? undefined : column.holds));
  const select = (table: Table): (Column | undefined)[] =>
    names.map((name, j) => {
      if (holds[j] !== "number") return holds[j] && asCoded(table.require(name));
      return { name, type: "number", values: table.matrix([name]).columns?.[0] as Float64Array };
    });
  const { single, pairs, additive } = cellTerms(names, holds, (ring ? inRing : inBlocks)(names.length));
  const members = [
    [SINGLE, single],
    [PAIRS, pairs],
    [ADDITIVE, additive],
  ] as const;
  return members
    .filter(([member]) => !ring || member !== ADDITIVE)
    .map(([member, term]) => [member, from(select, term)]);
}

/** The positions of the numeric columns in each run of `size` positions. */
function numericRuns(columns: readonly BlendColumn[], size: number): number[][] {
  return groupsOf(countTo(columns.length), size).map((run) => run.filter((j) => columns[j].holds === "number"));
}

function numericMember(
  member: Member,
  index: number,
  columns: readonly BlendColumn[],
  run: readonly number[],
  termOf: (names: string[]) => Term<Matrix>,
  encode?: Term<Table>["encode"],
): Sharing {
  const names = run.map((j) => columns[j].name);
  const term = run.length > 0 && from((table) => table.matrix(names), termOf(names));
  const terms = term ? [[member, { ...term, encode: encode ?? term.encode }] as const] : [];
  return { totals: `${member.name} ${index}`, columns: run, terms };
}

function textMembers(name: string, j: number, options: WordOptions): Sharing {
  const terms = Object.entries(textTerms(name, options)).map(([view, term]) => {
    const member = { name: `${name}: ${view}`, start: TEXT_START, gapStart: TEXT_START };
    return [member, from((table) => documentsIn(table, name), term)] as const;
  });
  return { totals: j, columns: [j], terms };
}
