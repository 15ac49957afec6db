// How often each class has each cell of a column, and each two cells of a pair of columns. Only occupied cells are kept,
// and any batches of the same rows, merged in any order, give the same ones. Gaps are not counted: they are what the
// cells leave of a class's weight.

import { Dictionary } from "../../data/dictionary.js";
import { countTo, placesByName, range } from "../../data/take.js";
import { checkModelSize } from "../../limits.js";
import { Counts } from "../counts/counts.js";
import { cellIn, EMPTY_GRID, type Grid, unite } from "./grid.js";
import { addPairs, isPairable, type Layout, type PairCounts, pairLayout, startsIn } from "./layout.js";
import type { Pairing } from "./pairing.js";

/** A column's cells are those of its grid or else its categories, which are the keys of its counts. */
export interface CellColumn {
  readonly grid: Grid;
  /** They alone hold their dictionary. */
  readonly counts: Counts;
}

export interface CellCounts {
  readonly names: readonly string[];
  readonly pairing: Pairing;
  /** By position. One with no cells may yet become numbers or categories. */
  columns: readonly CellColumn[];
  /** It lacks any pair that some of the rows were not counted for. */
  pairs: PairCounts;
}

export function sizesOf(columns: readonly CellColumn[]): number[] {
  return columns.map(({ counts }) => counts.size);
}

/** Zeros for the tables of columns with this many cells. Throws if the totals would be too large. */
export function emptyPairs(layout: Layout, sizes: readonly number[], classes: number): PairCounts {
  checkModelSize(sizes.reduce((sum, size) => sum + size, layout.slots) * classes);
  // Adding to a page that was never written faults twice, once to read it and once to write.
  return { ...layout, classes, counts: new Float64Array(layout.slots * classes).fill(0) };
}

export function emptyCells(names: readonly string[], pairing: Pairing, classes: number): CellCounts {
  const columns = names.map(() => ({ grid: EMPTY_GRID, counts: new Counts(classes) }));
  return { names, pairing, columns, pairs: emptyPairs(pairLayout([], []), [], classes) };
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

/**
 * Columns match by name. A pair is kept if each side has counted it, or has had no value in one of its columns. Changes
 * nothing if the result would be too large.
 */
export function mergeCells(into: CellCounts, from: CellCounts, classPositions: ArrayLike<number>): void {
  const { columns: before, pairs: earlier, pairing } = into;
  const { classes } = earlier;
  const positions = Int32Array.from(classPositions);
  const origins = placesByName(into.names, from.names) ?? [...before.keys()];
  const added = origins.map((k) => from.columns[k] ?? { grid: EMPTY_GRID, counts: new Counts(positions.length) });
  const grids = before.map(({ grid }, j) => unite(grid, added[j].grid));
  const sizes = before.map((column, j) => sizeWith(column, added[j], grids[j]));

  const [ours, theirs] = [knownPairs(into), knownPairs(from)];
  const layout = pairLayout(
    pairing.pairs(classes).filter(([i, j]) => ours(i, j) && theirs(origins[i], origins[j])),
    sizes,
  );
  const moves =
    layout.slots !== earlier.slots ||
    layout.tables.some((value, at) => value !== earlier.tables[at]) ||
    before.some(({ grid }, j) => grid !== grids[j]);
  if (moves) {
    into.pairs = emptyPairs(layout, sizes, classes);
    const sources = before.map(({ grid, counts: { keys, size } }, position) => ({
      position,
      places: keys && isPairable(size) ? countTo(size) : grid.edges.map((x) => cellIn(grids[position], x)),
    }));
    addPairs(into.pairs, earlier, sources, range(classes));
  } else checkModelSize(sizes.reduce((sum, size) => sum + size, layout.slots) * classes);
  into.columns = before.map((column, j) => mergeColumn(column, added[j], grids[j], positions));
  const sources = origins.map((position, j) => ({ position, places: placesIn(into.columns[j], added[j]) }));
  addPairs(into.pairs, from.pairs, sources, positions);
}

/** Tests whether the totals tell how often two columns' cells go together. A position of -1 is a column that they lack. */
function knownPairs({ columns, pairs }: CellCounts): (i: number, j: number) => boolean {
  const startOf = startsIn(pairs);
  return (i, j) => !columns[i]?.counts.size || !columns[j]?.counts.size || startOf(i, j) !== undefined;
}
