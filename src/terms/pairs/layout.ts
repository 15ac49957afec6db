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
  const { length } = positions;
  const startOf = startsIn(from);
  for (let t = 0; t < tables.length; t += TABLE) {
    const [first, second] = [sources[tables[t]], sources[tables[t + 1]]];
    const start =
      first.places.length > 0 && second.places.length > 0 ? startOf(first.position, second.position) : undefined;
    if (start === undefined) continue;
    const [down, across] = first.position < second.position ? [second.places.length, 1] : [1, first.places.length];
    for (let a = 0; a < first.places.length; a++) {
      for (let b = 0; b < second.places.length; b++) {
        if ((first.places[a] | second.places[b]) < 0) continue;
        const at = (start + a * down + b * across) * length;
        const to = (tables[t + 2] + first.places[a] * tables[t + 3] + second.places[b]) * classes;
        for (let c = 0; c < length; c++) counts[to + positions[c]] += added[at + c];
      }
    }
  }
}
