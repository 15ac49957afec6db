// A histogram of each column that merges exactly: any batches, in any order, give the same cells.

import type { Matrix } from "../../data/matrix.js";
import { indicesWhere, range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { sketchCellOf } from "../../engine/sketch/low-bits.js";
import type { Strata } from "../batches/batch.js";
import { checkFinite, type DenseBatch, heldCells } from "../batches/dense.js";
import type { Removal } from "../removal.js";
import { checkSaved, listOf, savedNumbers } from "../saved.js";
import type { Statistic } from "../statistic.js";
import {
  emptyHistogram,
  type Histogram,
  histogramOf,
  KEPT_CELLS,
  MAX_SKETCH_CELLS,
  type Observations,
  selectCells,
  sumOf,
  weightOf,
} from "./histogram.js";

/** Rows that are counted together. Sorting a histogram's cells costs little beside this many. */
const CHUNK_ROWS = 2 ** 18;

export class Sketch {
  #histogram: Histogram;
  /** Cell, class and weight, in turn, of small additions. They wait until there are enough to pay for a new histogram. */
  #pending: number[] = [];

  constructor(histogram: Histogram) {
    this.#histogram = histogram;
  }

  /** With the spare cell, if it needs it. */
  get kept(): Histogram {
    if (this.#pending.length > 0) this.#settle();
    return this.#histogram;
  }

  /** What is kept or, if that uses the spare cell, a coarser copy. */
  get fitted(): Histogram {
    const { kept } = this;
    return kept.cells.length > MAX_SKETCH_CELLS
      ? sumOf(emptyHistogram(kept.classes), kept, undefined, MAX_SKETCH_CELLS)
      : kept;
  }

  /** At least the number of cells. */
  get size(): number {
    return Math.min(KEPT_CELLS, this.#histogram.cells.length + this.#pending.length / 3);
  }

  /** Adds `from`, whose class c is class `positions[c]` here. */
  absorb(from: Histogram, positions: ArrayLike<number>): void {
    const { cells, shift, classes } = this.#histogram;
    if (8 * from.cells.length >= cells.length || from.shift > shift) {
      const alike = from.classes === classes && range(classes).every((c) => positions[c] === c);
      this.#histogram = sumOf(this.#histogram, from, alike ? undefined : positions);
      return;
    }
    for (let i = 0, at = 0; i < from.cells.length; i++) {
      for (let c = 0; c < from.classes; c++, at++) {
        if (from.counts[at] > 0) this.#pending.push(from.cells[i], positions[c], from.counts[at]);
      }
    }
    if (this.#pending.length > 3 * cells.length) this.#settle();
  }

  #settle(): void {
    const { scratch } = engine();
    const { classes, shift } = this.#histogram;
    const count = this.#pending.length / 3;
    const added = scratch.frame(() => {
      const [values, weights] = [scratch.floats(count), scratch.floats(count)];
      const [classOf, picks] = [scratch.ints(count), scratch.ints(count)];
      for (const [field, { array }] of [values, classOf, weights].entries()) {
        for (let i = 0; i < count; i++) array[i] = this.#pending[3 * i + field];
      }
      picks.array.set(range(count));
      return histogramOf({ classes, values, classOf, weights }, picks, count, shift) as Histogram;
    });
    this.#histogram = sumOf(this.#histogram, added);
    this.#pending = [];
  }
}

/** A copy of the counts of `part` in the cells of `whole`. Nothing, if `whole` lacks a cell for some of them. */
function countsIn(whole: Histogram, part: Histogram, positions?: ArrayLike<number>): Float64Array | undefined {
  const placed = sumOf({ ...whole, counts: new Float64Array(whole.counts.length) }, part, positions);
  return placed.shift > whole.shift || placed.cells.length > whole.cells.length ? undefined : placed.counts.slice();
}

function occupied(histogram: Histogram): Histogram {
  return selectCells(
    histogram,
    indicesWhere(histogram.cells.length, (index) => weightOf(histogram, index) > 0),
  );
}

/** What is left stays as coarse as `whole`, unless that is nothing. */
function remove({ kept: whole }: Sketch, part: Sketch, removal: Removal): () => Sketch {
  const counts = countsIn(whole, part.kept, removal.positions) ?? removal.neverLearned();
  removal.takeFrom(whole.counts, counts);
  const rest = occupied({ ...whole, counts });
  removal.checkColumn(counts);
  return () => new Sketch(rest.cells.length > 0 ? rest : emptyHistogram(whole.classes));
}

/** A sketch of each of a table's columns. */
export function sketches(cols: number): Statistic<DenseBatch, Sketch, Float64Array> {
  return {
    kind: "sketches",
    length: cols,
    footprint: ({ matrix }) => expectedCells(matrix),

    accumulate({ matrix }, strata) {
      const byGroup = Array.from({ length: strata.groups }, () =>
        new Array<Histogram>(cols).fill(emptyHistogram(strata.classes)),
      );
      for (let first = 0; first < matrix.rows; first += CHUNK_ROWS) {
        engine().scratch.frame(() => addChunk(byGroup, matrix, strata, first));
      }
      return byGroup.map((histograms) => histograms.map((histogram) => new Sketch(histogram)));
    },

    heldRows: heldCells,
    empty: (classes) => new Sketch(emptyHistogram(classes)),
    merge: (into, from, positions) => into.absorb(from.kept, positions),
    remove,
    isEmpty: ({ size }) => size === 0,
    width: ({ size }) => size,
    save: ({ kept: { shift, cells, counts } }) => ({ shift, keys: listOf(cells), counts: listOf(counts) }),
    load: (saved, classes) => new Sketch(loadHistogram(saved, classes)),
  };
}

/** Column by column and group by group, so that only one histogram needs to be in the cache. */
function addChunk(byGroup: Histogram[][], matrix: Matrix, strata: Strata, first: number): void {
  const { scratch } = engine();
  const end = Math.min(first + CHUNK_ROWS, matrix.rows);
  const observed: Observations = {
    classes: strata.classes,
    values: scratch.floats(end - first),
    classOf: scratch.ints(end - first),
    weights: scratch.floats(strata.weights ? end - first : 1),
  };
  const order = scratch.ints(end - first);
  const starts = groupRows(strata, strata.ofRow.subarray(first, end), order.array, observed.classOf.array);
  observed.weights.array.set(strata.weights?.subarray(first, end) ?? [1]);
  for (let j = 0; j < matrix.cols; j++) {
    observed.values.array.set(columnOf(matrix, j).subarray(first, end));
    let latest = 0;
    for (const [g, histograms] of byGroup.entries()) {
      const count = starts[g + 1] - starts[g];
      if (count === 0) continue;
      const countFrom = (least: number): Histogram =>
        histogramOf(observed, order.from(starts[g]), count, least) ?? refuse(matrix, j, strata);
      // Groups tend to be alike, so each starts just below the last one's shift. If it must rise, that was low enough.
      const { shift } = histograms[j];
      const guess = Math.max(shift, latest - 2);
      let added = countFrom(guess);
      if (added.shift === guess && guess > shift) added = countFrom(shift);
      latest = added.shift;
      histograms[j] = sumOf(histograms[j], added);
    }
  }
}

/** Lists rows by group in `order`, and writes their classes. Returns where each group starts, and the last ends. */
function groupRows({ groups, classes }: Strata, ofRow: Int32Array, order: Int32Array, classOf: Int32Array): Int32Array {
  const starts = new Int32Array(groups + 2);
  for (let r = 0; r < ofRow.length; r++) if (ofRow[r] >= 0) starts[2 + ((ofRow[r] / classes) | 0)]++;
  for (let g = 2; g < starts.length; g++) starts[g] += starts[g - 1];
  for (let r = 0; r < ofRow.length; r++) {
    if (ofRow[r] < 0) continue;
    const group = (ofRow[r] / classes) | 0;
    order[starts[1 + group]++] = r;
    classOf[r] = ofRow[r] - group * classes;
  }
  return starts;
}

/** Throws for a column's first infinite cell. */
function refuse(matrix: Matrix, j: number, { ofRow }: Strata): never {
  const values = columnOf(matrix, j);
  const row = values.findIndex((x, r) => ofRow[r] >= 0 && Math.abs(x) === Infinity);
  return checkFinite(values[row], matrix, row, j) as never;
}

/** A file may list the cells in any order. */
function loadHistogram(saved: Record<string, unknown>, classes: number): Histogram {
  const { shift, keys } = saved;
  checkSaved(typeof shift === "number" && shift >>> 0 === shift && shift <= 52, "shift");
  checkSaved(Array.isArray(keys) && keys.length <= KEPT_CELLS, "keys");
  const cells = savedNumbers(saved, "keys", keys.length, -Infinity).map((cell) => cell + 0);
  const counts = savedNumbers(saved, "counts", keys.length * classes);
  const order = range(cells.length).sort((a, b) => cells[a] - cells[b]);
  const sorted = selectCells({ shift, classes, cells, counts }, order);
  const isValid = (cell: number, i: number): boolean =>
    sketchCellOf(cell, shift) === cell && cell !== sorted.cells[i + 1] && weightOf(sorted, i) > 0;
  checkSaved(sorted.cells.every(isValid), "keys");
  return sorted;
}

/** Only tables are binned. */
function columnOf(matrix: Matrix, j: number): Float64Array {
  return (matrix.columns as Float64Array[])[j];
}

/** A guess from the first rows. Columns of few distinct values are common, and their sketches stay tiny. */
function expectedCells(matrix: Matrix): number {
  let cells = 0;
  for (let j = 0; j < matrix.cols; j++) {
    const sample = columnOf(matrix, j).subarray(0, 128);
    const distinct = new Set(sample).size;
    cells += 2 * distinct < sample.length ? 8 * distinct : Math.min(matrix.rows, MAX_SKETCH_CELLS);
  }
  return cells;
}
