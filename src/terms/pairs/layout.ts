// Tables of cells, laid end to end. A slot is one cell of a column, or one cell of each column of a pair.

import { TABLE } from "../../engine/cells/contract.js";
import { triangle } from "../../parameters/student.js";
import type { Pair } from "./pairing.js";

/** A column with more categories has no tables of pairs. */
export const MAX_PAIRED_CELLS = 32;

export interface Layout {
  /** [first, second, start, stride] for each table, as the kernels take them. */
  readonly tables: Int32Array;
  readonly slots: number;
}

/** A table for each column that has cells, given how many each has. A column is both its first and its second. */
export function singleLayout(sizes: readonly number[]): Layout {
  const tables: number[] = [];
  let slots = 0;
  for (const [j, size] of sizes.entries()) {
    if (size > 0) tables.push(j, j, slots, 0);
    slots += size;
  }
  return { tables: new Int32Array(tables), slots };
}

/** Whether a column of this many cells has tables of pairs. */
export function isPairable(size: number): boolean {
  return size > 0 && size <= MAX_PAIRED_CELLS;
}

/** A table for each of the pairs that can have one. */
export function pairLayout(pairs: readonly Pair[], sizes: readonly number[]): Layout {
  const tables: number[] = [];
  let slots = 0;
  for (const [i, j] of pairs) {
    if (!(isPairable(sizes[i]) && isPairable(sizes[j]))) continue;
    tables.push(i, j, slots, sizes[j]);
    slots += sizes[i] * sizes[j];
  }
  return { tables: new Int32Array(tables), slots };
}

export function pairsIn({ tables }: Layout): Pair[] {
  return Array.from({ length: tables.length / TABLE }, (_, t) => [tables[TABLE * t], tables[TABLE * t + 1]]);
}

/** Gives the first slot of the table of two columns, which may come in either order, if the layout has one. */
export function startsIn({ tables }: Layout): (i: number, j: number) => number | undefined {
  const keyOf = (i: number, j: number): number => triangle(Math.max(i, j)) + Math.min(i, j);
  const starts = new Map<number, number>();
  for (let t = 0; t < tables.length; t += TABLE) starts.set(keyOf(tables[t], tables[t + 1]), tables[t + 2]);
  return (i, j) => starts.get(keyOf(i, j));
}

/** A count for each slot and class. */
export interface PairCounts extends Layout {
  readonly classes: number;
  readonly counts: Float64Array;
}

/** Where a column's counts come from: the position of a column, and the place that each of its cells goes to, or -1. */
export interface Source {
  readonly position: number;
  readonly places: readonly number[];
}

/** Adds the tables that both have. `sources` are by the columns of `into`, and class c of `from` is class `positions[c]`. */
export function addPairs(into: PairCounts, from: PairCounts, sources: readonly Source[], positions: Int32Array): void {
  const { tables, counts, classes } = into;
  const added = from.counts;
  const sameClasses = positions.length === classes && positions.every((position, c) => position === c);
  const inPlace = sources.map(({ places }) => places.every((place, cell) => place === cell));
  const startOf = startsIn(from);
  for (let t = 0; t < tables.length; t += TABLE) {
    const [first, second] = [sources[tables[t]], sources[tables[t + 1]]];
    const start =
      first.places.length > 0 && second.places.length > 0 ? startOf(first.position, second.position) : undefined;
    if (start === undefined) continue;
    if (
      sameClasses &&
      first.position < second.position &&
      inPlace[tables[t + 1]] &&
      second.places.length === tables[t + 3] &&
      inPlace[tables[t]]
    ) {
      const size = first.places.length * second.places.length * classes;
      addRun(counts, tables[t + 2] * classes, added, start * classes, size);
    } else addTable(into, t, added, start, first, second, positions);
  }
}

function addRun(into: Float64Array, to: number, from: Float64Array, at: number, length: number): void {
  for (let i = 0; i < length; i++) into[to + i] += from[at + i];
}

/** Adds the table that begins at the slot `start` of `added` to the one that is described from `tables[t]` on. */
function addTable(
  { tables, counts, classes }: PairCounts,
  t: number,
  added: Float64Array,
  start: number,
  first: Source,
  second: Source,
  positions: Int32Array,
): void {
  const { length } = positions;
  const [rows, cols] = [first.places, second.places];
  const [down, across] = first.position < second.position ? [cols.length, 1] : [1, rows.length];
  for (let a = 0; a < rows.length; a++) {
    if (rows[a] < 0) continue;
    const row = tables[t + 2] + rows[a] * tables[t + 3];
    for (let b = 0, at = (start + a * down) * length; b < cols.length; b++, at += across * length) {
      const to = (row + cols[b]) * classes;
      if (cols[b] >= 0) for (let c = 0; c < length; c++) counts[to + positions[c]] += added[at + c];
    }
  }
}
