// How often each class has each cell of a column, and each two cells of a pair of columns. Only occupied cells are kept,
// and any batches of the same rows, merged in any order, give the same ones.

import { Dictionary, type Key } from "../../data/dictionary.js";
import { range } from "../../data/take.js";
import { TABLE } from "../../engine/cells/contract.js";
import { checkModelSize } from "../../limits.js";
import { Counts, subtractCounts } from "../counts/counts.js";
import type { Removal } from "../removal.js";
import { type Precision, worse } from "../statistic.js";
import { cellIn, EMPTY_GRID, type Grid, unite } from "./grid.js";
import { addPairs, isIdentity, MAX_PAIRED_CELLS, type PairCounts, pairLayout } from "./layout.js";

/** A column's cells are those of its grid or else its categories, which are the keys of its counts. */
export interface CellColumn {
  readonly grid: Grid;
  /** They alone hold their dictionary. */
  readonly counts: Counts;
}

export interface CellCounts {
  /** By position. One with no cells may yet become numbers or categories. */
  columns: readonly CellColumn[];
  pairs: PairCounts;
}

export function sizesOf(columns: readonly CellColumn[]): number[] {
  return columns.map(({ counts }) => counts.size);
}

/** Zeros for columns with this many cells. Throws if the totals would be too large. */
export function emptyPairs(sizes: readonly number[], classes: number): PairCounts {
  const layout = pairLayout(sizes);
  checkModelSize(sizes.reduce((sum, size) => sum + size, layout.slots) * classes);
  // Adding to a page that was never written faults twice, once to read it and once to write.
  return { ...layout, classes, counts: new Float64Array(layout.slots * classes).fill(0) };
}

export function emptyCells(cols: number, classes: number): CellCounts {
  const columns = Array.from({ length: cols }, () => ({ grid: EMPTY_GRID, counts: new Counts(classes) }));
  return { columns, pairs: emptyPairs([], classes) };
}

/** Where each cell of `from` stands in `into`, which has them all. */
function placesIn({ grid, counts: { keys } }: CellColumn, from: CellColumn): number[] {
  return from.counts.keys?.keys.map((key) => keys?.find(key) ?? -1) ?? from.grid.edges.map((x) => cellIn(grid, x));
}

/** How many cells `into` will have once `from` is added, given their united grid. */
function sizeWith({ counts: { keys, size } }: CellColumn, from: CellColumn, grid: Grid): number {
  if (grid.edges.length > 0) return grid.edges.length;
  return (from.counts.keys?.keys ?? []).reduce<number>((sum, key) => sum + Number(!keys || keys.find(key) < 0), size);
}

/** Categories are added in place. A grid that has changed gets new counts. */
function mergeColumn(into: CellColumn, from: CellColumn, grid: Grid, positions: Int32Array): CellColumn {
  const { classes } = into.counts;
  if (from.counts.keys) {
    into.counts.keys ??= new Dictionary();
    const { keys } = into.counts;
    into.counts.absorb(from.counts, positions, (key) => keys.add(key));
    return into;
  }
  const merged = grid === into.grid ? into : { grid, counts: new Counts(classes) };
  const add = ({ grid: { edges }, counts }: CellColumn, to: Int32Array): void =>
    merged.counts.absorb(counts, to, (cell) => cellIn(grid, edges[cell as number]));
  if (merged !== into) add(into, range(classes));
  add(from, positions);
  return merged;
}

/** Changes nothing if the result would be too large. */
export function mergeCells(into: CellCounts, from: CellCounts, classPositions: ArrayLike<number>): void {
  const { columns: before, pairs: earlier } = into;
  const positions = Int32Array.from(classPositions);
  if (before.every(({ counts }) => counts.size === 0) && isIdentity(positions, earlier.classes)) {
    into.columns = from.columns.map((column, j) => mergeColumn(before[j], column, column.grid, positions));
    into.pairs = { ...from.pairs, counts: from.pairs.counts.slice() };
    return;
  }
  const grids = before.map(({ grid }, j) => unite(grid, from.columns[j].grid));
  const sizes = before.map((column, j) => sizeWith(column, from.columns[j], grids[j]));
  const moves = before.some(
    ({ grid, counts: { size } }, j) => grid !== grids[j] || (size !== sizes[j] && size <= MAX_PAIRED_CELLS),
  );
  if (moves) {
    into.pairs = emptyPairs(sizes, earlier.classes);
    const places = before.map(({ grid, counts: { keys, size } }, j) =>
      keys && size <= MAX_PAIRED_CELLS ? Array.from(range(size)) : grid.edges.map((x) => cellIn(grids[j], x)),
    );
    addPairs(into.pairs, earlier, places, range(earlier.classes));
  } else checkModelSize(sizes.reduce((sum, size) => sum + size, earlier.slots) * earlier.classes);
  into.columns = before.map((column, j) => mergeColumn(column, from.columns[j], grids[j], positions));
  const places = into.columns.map((column, j) => placesIn(column, from.columns[j]));
  addPairs(into.pairs, from.pairs, places, positions);
}

/** The listed cells alone. A grid keeps its level for as long as it has any. */
function selectCells({ grid, counts: all }: CellColumn, cells: number[]): CellColumn {
  const { values, counts } = all.extract(cells);
  if (!all.keys) {
    return {
      grid: cells.length > 0 ? { level: grid.level, edges: cells.map((cell) => grid.edges[cell]) } : EMPTY_GRID,
      counts: new Counts(all.classes, counts),
    };
  }
  const keys = new Dictionary<Key>();
  for (const key of values) keys.add(key);
  return { grid, counts: new Counts(all.classes, counts, keys.size > 0 ? keys : undefined) };
}

/** The counts of the pairs, and then those of each column. */
function listsOf({ pairs, columns }: CellCounts): Float64Array[] {
  return [pairs.counts, ...columns.map(({ counts: { counts, size, classes } }) => counts.subarray(0, size * classes))];
}

/** A copy of the counts of `part` in the cells of `whole`. Nothing, if `whole` lacks a cell for some of them. */
function countsIn(whole: CellCounts, part: CellCounts, positions: ArrayLike<number>): CellCounts | undefined {
  const { columns, pairs } = whole;
  const placed = emptyCells(columns.length, pairs.classes);
  mergeCells(placed, whole, range(pairs.classes));
  for (const list of listsOf(placed)) list.fill(0);
  mergeCells(placed, part, positions);
  const grew = ({ grid, counts }: CellColumn, j: number): boolean =>
    grid.level > columns[j].grid.level || counts.size > columns[j].counts.size;
  return placed.columns.some(grew) ? undefined : placed;
}

/** Without the cells that have no count. Nothing, if a column is left with few enough for pairs that were not counted. */
function occupied({ columns: all, pairs: before }: CellCounts): CellCounts | undefined {
  const sizes = sizesOf(all);
  const seen = all.map(({ counts }) => counts.seen());
  const columns = all.map((column, j) => selectCells(column, seen[j]));
  const pairs = emptyPairs(sizesOf(columns), before.classes);
  for (let t = 0; t < pairs.tables.length; t += TABLE) {
    if (Math.max(sizes[pairs.tables[t]], sizes[pairs.tables[t + 1]]) > MAX_PAIRED_CELLS) return undefined;
  }
  const places = seen.map((cells, j) =>
    Array.from(range(Math.min(sizes[j], MAX_PAIRED_CELLS)), (cell) => cells.indexOf(cell)),
  );
  addPairs(pairs, before, places, range(before.classes));
  return { columns, pairs };
}

/** Lost where the other rows alone might have a finer grid than `whole`, or would have pairs that it lacks. */
export function subtractCells(whole: CellCounts, part: CellCounts): Precision {
  if (whole.columns.some(({ grid }) => grid.level > 0)) return "lost";
  const placed = countsIn(whole, part, range(whole.pairs.classes));
  if (!placed) return "lost";
  const left = listsOf(placed);
  const precision = listsOf(whole).reduce<Precision>(
    (all, list, i) => worse(all, subtractCounts(list, left[i])),
    "exact",
  );
  const rest = precision !== "lost" && occupied(placed);
  if (!rest) return "lost";
  Object.assign(part, rest);
  return precision;
}

/** `Algebra.remove`. The grids stay as coarse as those of `whole`. */
export function removeCells(whole: CellCounts, part: CellCounts, removal: Removal): () => CellCounts {
  const placed = countsIn(whole, part, removal.positions) ?? removal.neverLearned();
  const left = listsOf(placed);
  for (const [i, list] of listsOf(whole).entries()) {
    removal.takeFrom(list, left[i]);
    if (i > 0) removal.checkColumn(left[i]);
  }
  const rest =
    occupied(placed) ??
    removal.refuse(`a column would fall to ${MAX_PAIRED_CELLS} categories, and need pairs that were never counted`);
  return () => rest;
}
