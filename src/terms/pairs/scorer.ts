// A lookup by cells: a row picks one slot of each table, by its cell in a column or its two cells in a pair.

import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { slotOf, TABLE } from "../../engine/cells/contract.js";
import { cellsKernels } from "../../engine/cells/kernels.js";
import type { Floats, Ints } from "../../engine/scratch.js";
import { unitBlock } from "../batches/sparse.js";
import { type Contributions, type HeldOutScorer, type Names, RunningTotal, type Scorer } from "../scorer.js";
import { entryScorer } from "../scoring/entries.js";
import type { CellColumn } from "./cell-counts.js";
import type { CellBatch, CellBlock, CellRow } from "./encoder.js";
import { Locator, locate, stageInts } from "./locate.js";

export interface CellLookup {
  readonly classes: number;
  readonly columns: readonly CellColumn[];
  /** As in a `Layout`. */
  readonly tables: Int32Array;
  /** slots x classes, and then a spare slot of zeros for the rows that have none. */
  readonly scores: Float64Array;
  /**
   * Where taking out a training row changes the score of its own class alone: that score for each row of `cells` whose
   * class is not -1.
   */
  ownScores?(cells: Int32Array, own: Int32Array, weights: Float64Array): Float64Array;
}

export function cellScorer(lookup: CellLookup, names: Names): Scorer<CellBatch, CellRow> {
  const { classes, columns, tables, scores, ownScores } = lookup;
  const length = tables.length / TABLE;
  const spare = scores.length / classes - 1;
  const [rowCells, rowSlots] = [new Int32Array(columns.length), new Int32Array(length)];
  let features: string[] | undefined;

  function bindTables(): (cells: Ints, picks: Ints, count: number, joint: Floats) => void {
    const score = entryScorer(engine().scratch.resident(scores), classes);
    const list = stageInts(tables);
    return (cells, picks, count, joint) => {
      const entries = unitBlock(joint.length / classes, length);
      cellsKernels().locateSlots(cells, picks, count, list, length, spare, entries.indices);
      score(entries, picks, count, joint);
    };
  }

  function itemize(row: CellRow, contributions: Contributions): void {
    features ??= featuresOf(tables, names as readonly string[]);
    for (const [t, feature] of features.entries()) {
      const value = tables[TABLE * t] === tables[TABLE * t + 1] ? row[tables[TABLE * t]] : null;
      if (rowSlots[t] === spare) contributions.skip(feature, value);
      else addSlots(contributions.add(feature, value), scores, classes, rowSlots.subarray(t, t + 1));
    }
  }

  function bindHeldOut(scoreOwn: NonNullable<CellLookup["ownScores"]>): HeldOutScorer<CellBlock> {
    const { scratch } = engine();
    const score = bindTables();
    let locator: Locator | undefined;
    return (block, own, weights, joint) =>
      scratch.frame(() => {
        const count = own.length;
        const picks = stageInts(range(count));
        const full = scratch.zeros(count * classes);
        if (locator?.batch !== block.batch) locator = new Locator(block.batch, columns);
        const cells = locator.cells(block, picks, count);
        score(cells, picks, count, full);
        addHeldOut(joint.array, full.array, own.array, scoreOwn(cells.array, own.array, weights.array));
      });
  }

  return {
    bind(batch) {
      const { scratch } = engine();
      const score = bindTables();
      const locator = new Locator(batch, columns);
      return (block, picks, count, joint) =>
        scratch.frame(() => score(locator.cells(block, picks, count), picks, count, joint));
    },

    bindHeldOut: ownScores && (() => bindHeldOut(ownScores)),

    scoreRow(row, contributions) {
      locateRow(lookup, row, rowCells, rowSlots, spare);
      if (contributions instanceof RunningTotal) addSlots(contributions.sums, scores, classes, rowSlots);
      else itemize(row, contributions);
    },
  };
}

/** Writes one row's cells, and its slot in each table. */
function locateRow(
  { columns, tables }: CellLookup,
  row: CellRow,
  cells: Int32Array,
  slots: Int32Array,
  spare: number,
): void {
  for (let j = 0; j < columns.length; j++) cells[j] = locate(columns[j], row[j]);
  for (let t = 0; t < slots.length; t++) {
    const slot = slotOf(tables, TABLE * t, cells, 1, 0);
    slots[t] = slot < 0 ? spare : slot;
  }
}

function addSlots(sums: Float64Array, scores: Float64Array, classes: number, slots: Int32Array): void {
  for (let c = 0; c < classes; c++) {
    let sum = 0;
    for (let t = 0; t < slots.length; t++) sum += scores[slots[t] * classes + c];
    sums[c] += sum;
  }
}

function featuresOf(tables: Int32Array, names: readonly string[]): string[] {
  return Array.from({ length: tables.length / TABLE }, (_, i) => {
    const [first, second] = tables.subarray(i * TABLE);
    return first === second ? names[first] : `${names[first]} × ${names[second]}`;
  });
}

/** Adds each row's scores under the `full` totals, with its own class's replaced. */
function addHeldOut(joint: Float64Array, full: Float64Array, own: Int32Array, ownScores: Float64Array): void {
  const classes = full.length / own.length;
  for (let i = 0; i < own.length; i++) {
    if (own[i] < 0) continue;
    full[i * classes + own[i]] = ownScores[i];
    for (let at = i * classes; at < (i + 1) * classes; at++) joint[at] += full[at];
  }
}
