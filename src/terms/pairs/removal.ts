// Takes rows out of the counts of cells.

import { Dictionary, type Key } from "../../data/dictionary.js";
import { countTo, range } from "../../data/take.js";
import { Counts } from "../counts/counts.js";
import type { Removal } from "../removal.js";
import { type CellColumn, type CellCounts, emptyCells, emptyPairs, mergeCells, sizesOf } from "./cell-counts.js";
import { EMPTY_GRID } from "./grid.js";
import { addPairs, isPairable, pairLayout, pairsIn } from "./layout.js";

/** `Algebra.remove`. The grids stay as coarse as those of `whole`, and no pair that it lacks comes back. */
export function removeCells(whole: CellCounts, part: CellCounts, removal: Removal): () => CellCounts {
  const placed = countsIn(whole, part, removal.positions) ?? removal.neverLearned();
  const left = listsOf(placed);
  for (const [i, list] of listsOf(whole).entries()) {
    removal.takeFrom(list, left[i]);
    if (i > 0) removal.checkColumn(left[i]);
  }
  const rest = occupied(placed);
  return () => rest;
}

/** A copy of the counts of `part` in the cells of `whole`. Returns nothing if `whole` has no cell for some of them. */
function countsIn(whole: CellCounts, part: CellCounts, positions: ArrayLike<number>): CellCounts | undefined {
  const { names, pairing, columns, pairs } = whole;
  const placed = emptyCells(names, pairing, pairs.classes);
  mergeCells(placed, whole, range(pairs.classes));
  for (const list of listsOf(placed)) list.fill(0);
  mergeCells(placed, part, positions);
  const grew = ({ grid, counts }: CellColumn, j: number): boolean =>
    grid.level > columns[j].grid.level || counts.size > columns[j].counts.size;
  const hasOthers = part.columns.slice(names.length).some(({ counts }) => counts.size > 0);
  return hasOthers || placed.columns.some(grew) || placed.pairs.slots !== pairs.slots ? undefined : placed;
}

/** Without the cells that have no count. */
function occupied(totals: CellCounts): CellCounts {
  const { columns: all, pairs: before } = totals;
  const seen = all.map(({ counts }) => counts.seen());
  const columns = all.map((column, j) => selectCells(column, seen[j]));
  const sizes = sizesOf(columns);
  const pairs = emptyPairs(pairLayout(pairsIn(before), sizes), sizes, before.classes);
  const sources = all.map(({ counts: { size } }, position) => ({
    position,
    places: countTo(isPairable(size) ? size : 0).map((cell) => seen[position].indexOf(cell)),
  }));
  addPairs(pairs, before, sources, range(before.classes));
  return { ...totals, columns, pairs };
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
