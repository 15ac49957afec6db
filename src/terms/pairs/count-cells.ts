// Each group of rows has cells of its own, so one pass over a group finds them and a second counts.

import type { CodedColumn } from "../../data/column.js";
import { Dictionary, type Key } from "../../data/dictionary.js";
import { KnownKeys } from "../../data/known-keys.js";
import { gather, histogram } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { MAX_CELLS, TABLE, workFor } from "../../engine/cells/contract.js";
import { cellsKernels } from "../../engine/cells/kernels.js";
import { checkModelSize } from "../../limits.js";
import { MAX_BLOCK_ROWS, type Strata, stageInts } from "../batches/batch.js";
import { Counts } from "../counts/counts.js";
import { binAxis } from "../counts/frequencies.js";
import type { CellColumn, CellCounts } from "./cell-counts.js";
import type { CellBatch, CellBlock } from "./encoder.js";
import { EMPTY_GRID, type Grid, unite, writeBounds, writeEdges } from "./grid.js";
import { pairLayout, singleLayout } from "./layout.js";
import { Locator } from "./locate.js";

/** Blocks are larger than usual, since every table passes through the cache once for each. */
const BLOCK_NUMBERS = 2 ** 20;
/** A grid starts from this many values at once, which spares it most of the levels that it would pass one by one. */
const FIRST_VALUES = 64;

export function countCells(batch: CellBatch, strata: Strata, empty: (classes: number) => CellCounts): CellCounts[] {
  const { scratch } = engine();
  return rowsByGroup(strata).map((rows) =>
    rows.length > 0
      ? scratch.frame(() => countGroup(batch, strata, rows, empty(strata.classes)))
      : empty(strata.classes),
  );
}

function rowsByGroup({ groups, classes, ofRow }: Strata): Int32Array[] {
  const groupOf = new Int32Array(ofRow.length);
  for (let r = 0; r < ofRow.length; r++) groupOf[r] = Math.floor(ofRow[r] / classes);
  const lists = Array.from(histogram(groupOf, groups), (size) => new Int32Array(size));
  const filled = new Int32Array(groups);
  for (let r = 0; r < ofRow.length; r++) if (groupOf[r] >= 0) lists[groupOf[r]][filled[groupOf[r]]++] = r;
  return lists;
}

function forEachBlockOf(batch: CellBatch, rows: Int32Array, visit: (block: CellBlock) => void): void {
  const size = Math.min(Math.ceil(BLOCK_NUMBERS / batch.cols), MAX_BLOCK_ROWS);
  for (let first = 0; first < rows.length; first += size) {
    engine().scratch.frame(() => visit(batch.stage(rows.subarray(first, first + size))));
  }
}

/** For each numeric column. The kernel passes over the values that add no cell, which are nearly all. */
function findGrids(batch: CellBatch, rows: Int32Array): Grid[] {
  const { scratch } = engine();
  const cols = batch.numeric.length;
  const grids = new Array<Grid>(cols).fill(EMPTY_GRID);
  const [edges, bounds] = [scratch.floats(MAX_CELLS * cols), scratch.floats(2 * MAX_CELLS * cols)];
  edges.array.fill(Infinity);
  bounds.array.fill(Number.NaN);
  forEachBlockOf(batch, rows, (block) => {
    const {
      numbers,
      rows: { length },
    } = block;
    const next = (from: number): number => cellsKernels().firstOutside(numbers, length, cols, from, edges, bounds);
    for (let at = next(0); at >= 0; at = next(at + 1)) {
      if (!Number.isFinite(numbers.array[at])) batch.refuse(block);
      const k = Math.floor(at / length);
      const end = grids[k] === EMPTY_GRID ? Math.min(at + FIRST_VALUES, (k + 1) * length) : at + 1;
      grids[k] = unite(grids[k], {
        level: 0,
        edges: Array.from(numbers.array.subarray(at, end)).filter(Number.isFinite),
      });
      writeEdges(grids[k], k, edges.array);
      writeBounds(grids[k], k, bounds.array);
    }
  });
  return grids;
}

/** As text, in order of arrival. */
function findCategories({ codes, dictionary }: CodedColumn, rows: Int32Array): Dictionary<Key> | undefined {
  const keys = new Dictionary<Key>();
  const met = new Uint8Array(dictionary.length);
  for (let i = 0; i < rows.length; i++) {
    const code = codes[rows[i]];
    if (code < 0 || met[code]) continue;
    met[code] = 1;
    keys.add(String(dictionary[code]));
  }
  return keys.size > 0 ? keys : undefined;
}

/** Columns with the cells that some rows occupy, and as yet no counts. */
function findCells(batch: CellBatch, rows: Int32Array, empty: CellCounts): CellColumn[] {
  const columns = [...empty.columns];
  const { classes } = empty.pairs;
  for (const [k, grid] of findGrids(batch, rows).entries()) {
    columns[batch.numeric[k].position] = { grid, counts: new Counts(classes) };
  }
  for (const column of batch.categorical) columns[column.position].counts.keys = findCategories(column, rows);
  return columns;
}

function countGroup(
  batch: CellBatch,
  { classes, ofRow, weights }: Strata,
  rows: Int32Array,
  empty: CellCounts,
): CellCounts {
  const kernels = cellsKernels();
  const { scratch } = engine();
  const columns = findCells(batch, rows, empty);
  const sizes = columns.map(({ grid, counts: { keys } }) => keys?.size ?? grid.edges.length);
  const layouts = [singleLayout(sizes), pairLayout(empty.pairing.pairs(classes), sizes)];
  checkModelSize((layouts[0].slots + layouts[1].slots) * classes);
  const tables = layouts.map((layout) => stageInts(layout.tables));
  const sums = layouts.map(({ slots }) => scratch.zeros((slots + 1) * classes));
  const locator = new Locator(
    batch,
    columns.map(({ grid, counts: { keys } }, column) =>
      keys
        ? { by: "key", column, size: keys.size, rows: new KnownKeys(keys, () => true) }
        : binAxis(column, grid.edges),
    ),
  );

  forEachBlockOf(batch, rows, (block) => {
    const count = block.rows.length;
    const [picks, ends] = [scratch.ints(count), scratch.ints(classes)];
    const [added, work] = [scratch.floats(count), scratch.ints(workFor(count))];
    sortByClass(ofRow, block.rows, picks.array, ends.array);
    if (weights)
      gather(
        weights,
        picks.array.map((i) => block.rows[i]),
        added.array,
      );
    const cells = locator.cells(block, picks, count);
    for (const [i, list] of tables.entries()) {
      const byClass = [ends, added, weights ? 1 : 0, classes] as const;
      kernels.countTables(
        cells,
        batch.cols,
        count,
        list,
        list.length / TABLE,
        ...byClass,
        layouts[i].slots,
        work,
        sums[i],
      );
    }
  });

  let end = 0;
  return {
    ...empty,
    columns: columns.map(({ grid, counts: { keys } }, j) => {
      const start = end;
      end += sizes[j] * classes;
      return { grid, counts: new Counts(classes, sums[0].array.slice(start, end), keys) };
    }),
    pairs: { ...layouts[1], classes, counts: sums[1].array.slice(0, -classes) },
  };
}

/** Writes the places among `rows`, which are all of one group, in order of class, and where each class's end. */
function sortByClass(ofRow: Int32Array, rows: Int32Array, order: Int32Array, ends: Int32Array): void {
  const first = ofRow[rows[0]] - (ofRow[rows[0]] % ends.length);
  ends.fill(0);
  for (let i = 0; i < rows.length; i++) ends[ofRow[rows[i]] - first]++;
  for (let c = 0, start = 0; c < ends.length; c++) {
    start += ends[c];
    ends[c] = start - ends[c];
  }
  for (let i = 0; i < rows.length; i++) order[ends[ofRow[rows[i]] - first]++] = i;
}
