// Tables of cells, laid end to end. A slot is one cell of a column, or one cell of each column of a pair.

import { TABLE } from "../../engine/cells/contract.js";

/** How far apart the columns of a pair may be. */
const REACH = 8;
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

/** Visits in order the pairs of columns that both have cells, and are within reach when all stand in a ring. */
export function forEachPair(sizes: readonly number[], visit: (first: number, second: number) => void): void {
  const cols = sizes.length;
  for (let i = 0; i < cols; i++) {
    for (let j = i + 1; j < cols; j = j === i + REACH ? Math.max(j + 1, cols + i - REACH) : j + 1) {
      if (sizes[i] > 0 && sizes[j] > 0) visit(i, j);
    }
  }
}

export function pairLayout(sizes: readonly number[]): Layout {
  const tables: number[] = [];
  let slots = 0;
  forEachPair(sizes, (i, j) => {
    if (Math.max(sizes[i], sizes[j]) > MAX_PAIRED_CELLS) return;
    tables.push(i, j, slots, sizes[j]);
    slots += sizes[i] * sizes[j];
  });
  return { tables: new Int32Array(tables), slots };
}

/** A count for each slot and class. */
export interface PairCounts extends Layout {
  readonly classes: number;
  readonly counts: Float64Array;
}

/**
 * Adds the tables that both have. Cell i of column j of `from` is cell `places[j][i]` of `into`, or is dropped if that
 * is -1, and class c is class `positions[c]`.
 */
export function addPairs(
  into: PairCounts,
  from: PairCounts,
  places: readonly (readonly number[])[],
  positions: Int32Array,
): void {
  const { tables, classes } = into;
  const moved = isIdentity(positions, classes) ? undefined : positions;
  const order = (list: Int32Array, t: number): number => list[t] * places.length + list[t + 1];
  for (let s = 0, t = 0; s < from.tables.length; s += TABLE) {
    while (t < tables.length && order(tables, t) < order(from.tables, s)) t += TABLE;
    if (t === tables.length || order(tables, t) > order(from.tables, s)) continue;
    addTable(into, t, from.counts, from.tables[s + 2], places[tables[t]], places[tables[t + 1]], moved);
  }
}

function addTable(
  { tables, counts, classes }: PairCounts,
  t: number,
  added: Float64Array,
  start: number,
  firsts: readonly number[],
  seconds: readonly number[],
  positions: Int32Array | undefined,
): void {
  const length = positions?.length ?? classes;
  for (let a = 0, from = start * length; a < firsts.length; a++) {
    for (let b = 0; b < seconds.length; b++, from += length) {
      if ((firsts[a] | seconds[b]) < 0) continue;
      const to = (tables[t + 2] + firsts[a] * tables[t + 3] + seconds[b]) * classes;
      if (positions) for (let c = 0; c < length; c++) counts[to + positions[c]] += added[from + c];
      else for (let c = 0; c < length; c++) counts[to + c] += added[from + c];
    }
  }
}

/** Whether each of `classes` classes keeps its position. */
export function isIdentity(positions: Int32Array, classes: number): boolean {
  return positions.length === classes && positions.every((position, c) => position === c);
}
