// How often each class has each cell of a column, and each two cells of a pair of columns. Each fold has cells of its own.
// The engine counts those of all the folds together, which are no coarser, and each is then added to the fold's own.

import { Dictionary, type Key } from "../../../../data/dictionary.js";
import { compareLabels } from "../../../../data/labels.js";
import { Counts } from "../../../../terms/counts/counts.js";
import { type CellColumn, type CellCounts, emptyPairs, sizesOf } from "../../../../terms/pairs/cell-counts.js";
import { cellIn, EMPTY_GRID, type Grid } from "../../../../terms/pairs/grid.js";
import { isPairable, MAX_PAIRED_CELLS, pairLayout, startsIn } from "../../../../terms/pairs/layout.js";
import { search } from "../../dialects/search.js";
import { numberIn } from "../../source/query.js";
import type { Feature } from "../counter.js";
import { countKeys, type KeyCounts, type KeyTable } from "../keys.js";
import type { Scanner } from "../scanner.js";
import { failChanged } from "../strata.js";

/** One of the model's columns, with each fold's grid if it holds numbers, or its counts if it holds categories. */
export interface CellSource {
  readonly feature: Feature;
  readonly grids?: readonly Grid[];
  readonly categories?: readonly KeyTable<string>[];
}

/** One scan, for the totals of each fold. */
export async function countCells(
  scanner: Scanner,
  columns: readonly CellSource[],
  empty: CellCounts,
): Promise<CellCounts[]> {
  const { classes, folds } = await scanner.strata();
  const cells = columns.map(sharedCells);
  const singles = [...columns.keys()].filter((j) => columns[j].grids && cells[j].length > 0);
  const pairs = empty.pairing.pairs(classes).filter((pair) => pair.every((j) => cells[j].length > 0));
  const tables = [
    ...singles.map((j) => ({ feature: columns[j].feature, slot: `v${j}` })),
    ...pairs.map(([i, j]) => ({ feature: columns[i].feature, slot: `v${i} * ${cells[j].length} + v${j}` })),
  ];
  const inputs = columns.map((column, j) => cellOf(scanner, column, cells[j]));
  const found = tables.length > 0 ? await countSlots(scanner, tables, inputs) : [];

  return Array.from({ length: folds }, (_, fold) => {
    const own = columns.map((column) => columnOf(column, fold, classes));
    const places = own.map(({ grid, counts: { keys } }, j) =>
      cells[j].map((cell) => (typeof cell === "number" ? cellIn(grid, cell) : (keys?.find(cell) ?? -1))),
    );
    const add = (t: number, into: Float64Array, slotOf: (shared: number) => number): void =>
      found[t][fold].visit((shared, c, weight) => {
        into[slotOf(shared) * classes + c] += weight;
      });
    for (const [t, j] of singles.entries()) add(t, own[j].counts.counts, (cell) => places[j][cell]);
    // An earlier scan found a value in each cell of a grid.
    if (own.some(({ counts }) => counts.seen().length < counts.size)) failChanged();

    const sizes = sizesOf(own);
    const counted = emptyPairs(pairLayout(pairs, sizes), sizes, classes);
    const startOf = startsIn(counted);
    for (const [t, [i, j]] of pairs.entries()) {
      const [start, { length }] = [startOf(i, j), cells[j]];
      if (start === undefined) continue;
      const slotOf = (shared: number): number =>
        start + places[i][Math.floor(shared / length)] * sizes[j] + places[j][shared % length];
      add(singles.length + t, counted.counts, slotOf);
    }
    return { ...empty, columns: own, pairs: counted };
  });
}

/** The cells of all the folds, sorted. There are none for categories that are too many to pair. */
function sharedCells({ grids, categories = [] }: CellSource): Key[] {
  const all = new Set<Key>(grids?.flatMap(({ edges }) => edges) ?? categories.flatMap(({ keys }) => keys));
  const isPaired = all.size <= 2 * MAX_PAIRED_CELLS && categories.some(({ keys }) => isPairable(keys.length));
  return grids || isPaired ? [...all].sort(compareLabels) : [];
}

/** A fold's own cells. Those of a grid have no counts yet. */
function columnOf({ grids, categories }: CellSource, fold: number, classes: number): CellColumn {
  const grid = grids?.[fold] ?? EMPTY_GRID;
  const { keys = [], counts = [] } = categories?.[fold] ?? {};
  if (keys.length === 0) return { grid, counts: new Counts(classes, new Float64Array(grid.edges.length * classes)) };
  const dictionary = new Dictionary<Key>();
  for (const key of keys) dictionary.add(key);
  return { grid, counts: new Counts(classes, Float64Array.from(counts), dictionary) };
}

function countSlots(
  scanner: Scanner,
  tables: readonly { feature: Feature; slot: string }[],
  inputs: readonly string[],
): Promise<KeyCounts<number>[][]> {
  const slots = scanner.unpivoted(
    tables.map(({ slot }) => slot),
    { inputs },
  );
  return countKeys(
    scanner,
    tables.map(({ feature }) => feature),
    {
      sql: scanner.grouped(["j", "x"], scanner.tally, `(${slots}) AS slots`),
      isExhaustive: true,
      keyIn: (row) => (row.x === null ? null : numberIn(row, "x")),
    },
  );
}

/** The position of a row's cell among `cells`, or NULL if it is missing. It is 0 in a column that is in no table. */
function cellOf({ relation, dialect }: Scanner, { feature, grids }: CellSource, cells: readonly Key[]): string {
  if (cells.length === 0) return "0";
  const x = relation.number(feature);
  if (grids)
    return search(
      cells.map((edge, cell) => ({ upTo: `${x} <= ${dialect.double(Number(edge))}`, result: String(cell) })),
    );
  // Engines spell fractions their own way.
  const byValue = feature.kind === "fractional";
  const cases = cells.map(
    (key, cell) => `WHEN ${byValue ? dialect.double(Number(key)) : dialect.text(String(key))} THEN ${cell}`,
  );
  return `CASE ${byValue ? x : relation.category(feature)} ${cases.join(" ")} END`;
}
