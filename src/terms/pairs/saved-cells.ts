// Counts of cells in a model file. Each list runs through the columns in order.

import { Dictionary, type Key } from "../../data/dictionary.js";
import { MAX_CELLS } from "../../engine/cells/contract.js";
import { Counts } from "../counts/counts.js";
import { checkSaved, listOf, savedNumbers } from "../saved.js";
import { type CellColumn, type CellCounts, sizesOf } from "./cell-counts.js";
import type { Holds } from "./encoder.js";
import { EMPTY_GRID, edgeOf, type Grid, MAX_LEVEL } from "./grid.js";
import { isPairable, pairLayout, startsIn } from "./layout.js";
import type { Pair } from "./pairing.js";

export function saveCells({ columns, pairs, pairing }: CellCounts): object {
  const sizes = sizesOf(columns);
  const startOf = startsIn(pairs);
  const isLost = ([i, j]: Pair): boolean => isPairable(sizes[i]) && isPairable(sizes[j]) && startOf(i, j) === undefined;
  return {
    sizes,
    levels: columns.map(({ grid }) => grid.level),
    cells: columns.flatMap<Key>(({ grid, counts }) => counts.keys?.keys ?? grid.edges),
    counts: columns.flatMap(({ counts: { counts, size, classes } }) => listOf(counts.subarray(0, size * classes))),
    lostPairs: pairing.pairs(pairs.classes).flatMap((pair, index) => (isLost(pair) ? index : [])),
    pairs: listOf(pairs.counts),
  };
}

export function loadCells(saved: Record<string, unknown>, empty: CellCounts, holds: Holds): CellCounts {
  const { classes } = empty.pairs;
  const sizes = listOf(savedNumbers(saved, "sizes", holds.length));
  const levels = savedNumbers(saved, "levels", holds.length);
  const isSize = (size: number, j: number): boolean => Number.isInteger(size) && (size === 0 || holds[j] !== undefined);
  const isLevel = (level: number, j: number): boolean =>
    Number.isInteger(level) && level <= (holds[j] === "number" && sizes[j] > 0 ? MAX_LEVEL : 0);
  checkSaved(sizes.every(isSize), "sizes");
  checkSaved(levels.every(isLevel), "levels");
  const { cells } = saved;
  checkSaved(Array.isArray(cells) && cells.length === sizes.reduce((sum, size) => sum + size, 0), "cells");
  const all = savedNumbers(saved, "counts", cells.length * classes);

  let end = 0;
  const columns = sizes.map((size, j): CellColumn => {
    const start = end;
    end += size;
    const own = cells.slice(start, end);
    const keys = holds[j] === "categorical" && size > 0 ? loadCategories(own) : undefined;
    const counts = new Counts(classes, all.slice(start * classes, end * classes), keys);
    checkSaved(counts.seen().length === size, "counts");
    return { grid: keys ? EMPTY_GRID : loadGrid(levels[j], own), counts };
  });
  checkSaved(Array.isArray(saved.lostPairs), "lostPairs");
  const lost = new Set(saved.lostPairs);
  const layout = pairLayout(
    empty.pairing.pairs(classes).filter((_, index) => !lost.has(index)),
    sizes,
  );
  return {
    ...empty,
    columns,
    pairs: { ...layout, classes, counts: savedNumbers(saved, "pairs", layout.slots * classes) },
  };
}

function loadCategories(cells: unknown[]): Dictionary<Key> {
  const keys = new Dictionary<Key>();
  for (const [cell, key] of cells.entries()) checkSaved(typeof key === "string" && keys.add(key) === cell, "cells");
  return keys;
}

function loadGrid(level: number, edges: number[]): Grid {
  const isEdge = (edge: number, i: number): boolean =>
    Number.isFinite(edge) && edgeOf(edge, level) === edge && (i === 0 || edges[i - 1] < edge);
  checkSaved(edges.length <= MAX_CELLS && edges.every(isEdge), "cells");
  return { level, edges };
}
