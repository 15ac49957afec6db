// The statistic that the blend's single, pairs and additive members share.

import { columnName } from "../../data/matrix.js";
import { range } from "../../data/take.js";
import { MAX_CELLS } from "../../engine/cells/contract.js";
import { MAX_CATEGORIES } from "../../limits.js";
import { stageInts } from "../batches/batch.js";
import { keyLimit } from "../counts/counts.js";
import type { HeldRows, Statistic } from "../statistic.js";
import { type CellCounts, emptyCells, mergeCells, sizesOf } from "./cell-counts.js";
import { countCells } from "./count-cells.js";
import type { CellBatch, CellBlock, Holds } from "./encoder.js";
import { pairLayout } from "./layout.js";
import { axisOf, Locator } from "./locate.js";
import type { Pairing } from "./pairing.js";
import { removeCells } from "./removal.js";
import { loadCells, saveCells } from "./saved-cells.js";

/** A held row gives each column's cell, or -1. */
export function cellCounts(
  names: readonly string[],
  holds: Holds,
  pairing: Pairing,
): Statistic<CellBatch, CellCounts, Int32Array> {
  const categories = keyLimit(MAX_CATEGORIES, (column) => `categories in ${column}`, "Leave the column out.");
  const empty = (classes: number): CellCounts => emptyCells(names, pairing, classes);
  return {
    kind: "pairs",
    length: 1,
    footprint(batch, classes) {
      const sizes = expectedSizes(batch);
      return sizes.reduce((sum, size) => sum + size, pairLayout(pairing.pairs(classes), sizes).slots);
    },
    limit: {
      usage: ({ columns }) => columns.reduce((most, { counts }) => Math.max(most, categories.usage(counts)), 0),
      check({ columns }) {
        for (const [j, { counts }] of columns.entries()) categories.check(counts, columnName(names, j));
      },
    },
    accumulate: (batch, strata) => countCells(batch, strata, empty).map((totals) => [totals]),
    heldRows: (batch, [{ columns }]) => heldCells(new Locator(batch, columns.map(axisOf))),
    empty,
    merge: mergeCells,
    remove: removeCells,
    isEmpty: ({ columns }) => columns.every(({ counts }) => counts.size === 0),
    width: ({ columns, pairs }) => sizesOf(columns).reduce((sum, size) => sum + size, pairs.slots),
    save: saveCells,
    load: (saved, classes) => loadCells(saved, empty(classes), holds),
  };
}

/** A guess at how many cells each column has, from a few rows throughout the batch. */
function expectedSizes({ rows, cols, numeric, categorical }: CellBatch): number[] {
  const sizes = new Array<number>(cols).fill(0);
  for (const { position, dictionary } of categorical) sizes[position] = dictionary.length;
  for (const { position, values } of numeric) {
    const distinct = new Set<number>();
    for (let r = 0; r < rows && distinct.size < MAX_CELLS; r += Math.ceil(rows / 256)) distinct.add(values[r]);
    sizes[position] = distinct.size;
  }
  return sizes;
}

function heldCells(locator: Locator): HeldRows<CellBlock, Int32Array> {
  const row = new Int32Array(locator.batch.cols);
  let latest: CellBlock | undefined;
  let cells: Int32Array;
  return (block, index) => {
    const count = block.rows.length;
    if (block !== latest) cells = locator.cells(block, stageInts(range(count)), count).array.slice();
    latest = block;
    for (let j = 0; j < row.length; j++) row[j] = cells[j * count + index];
    return row;
  };
}
