// A histogram that merges exactly. A cell is a float64 with its low `shift` bits cleared, and the shift is the
// smallest that leaves at most MAX_CELLS cells, so it depends on the values alone and never on their order.

import { Dictionary, type Key } from "../data/dictionary.js";
import { failCell, type Matrix } from "../data/matrix.js";
import { range } from "../data/take.js";
import { Counts, countsByKey, loadKeyed } from "./counts.js";
import { type CellCheck, type DenseBatch, heldCells } from "./encoders/dense.js";
import { checkSaved } from "./saved.js";
import type { Precision, Statistic, Strata } from "./statistic.js";

const MAX_CELLS = 4096;
/** One spare cell is kept until bins are cut. Leave-one-out then knows when losing a row would refine the sketch. */
const KEPT_CELLS = MAX_CELLS + 1;

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** `x` with its low `shift` bits all cleared, or all set. */
function withLowBits(x: number, shift: number, set: boolean): number {
  if (shift === 0) return x + 0;
  const low = shift >= 32 ? -1 : ~(-1 << shift);
  const high = shift > 32 ? ~(-1 << (shift - 32)) : 0;
  bits.setFloat64(0, x);
  bits.setInt32(0, set ? bits.getInt32(0) | high : bits.getInt32(0) & ~high);
  bits.setInt32(4, set ? bits.getInt32(4) | low : bits.getInt32(4) & ~low);
  return bits.getFloat64(0) + 0;
}

export function cellOf(x: number, shift: number): number {
  return withLowBits(x, shift, false);
}

/** The largest value in a cell. Clearing bits moves toward zero, so a negative cell is its own. */
export function topOf(cell: number, shift: number): number {
  return cell < 0 ? cell : withLowBits(cell, shift, true);
}

export class Sketch {
  shift = 0;
  totals: Counts;
  #cells: Dictionary<Key>;
  /** By hash, the index of the cell last met with it. A Map is ten times slower to find a fraction. */
  #hints = new Uint16Array(16);
  #hashShift = 28;

  constructor(classes: number, totals = new Counts(classes, undefined, new Dictionary())) {
    this.totals = totals;
    this.#cells = totals.keys as Dictionary<Key>;
  }

  add(x: number, c: number, weight: number): void {
    const { totals } = this;
    const cell = cellOf(x, this.shift);
    bits.setFloat64(0, cell);
    const hash = Math.imul(bits.getInt32(0) ^ bits.getInt32(4), 0x9e3779b1) >>> this.#hashShift;
    if (this.#cells.keys[this.#hints[hash]] !== cell) this.#hints[hash] = this.#cells.add(cell);
    const index = this.#hints[hash];
    if (8 * index > this.#hints.length) this.#growHints();
    totals.reserve(index + 1);
    totals.counts[index * totals.classes + c] += weight;
    if (index >= KEPT_CELLS) this.#coarsen(this.shift, KEPT_CELLS);
  }

  absorb(from: Sketch, positions: ArrayLike<number>): void {
    if (from.shift > this.shift) this.#coarsen(from.shift, KEPT_CELLS);
    this.#place(from.totals, positions);
    if (this.#cells.size > KEPT_CELLS) this.#coarsen(this.shift, KEPT_CELLS);
  }

  /** Turns this sketch, of some of the rows of `whole`, into one of the others, which is as coarse as `whole`. */
  subtractFrom(whole: Sketch): Precision {
    const { classes } = this.totals;
    const rest = new Sketch(classes);
    rest.shift = whole.shift;
    rest.#place(this.totals, range(classes));
    const precision = this.shift > whole.shift ? "lost" : countsByKey.subtract(whole.totals, rest.totals);
    this.#restart(whole.shift, rest.totals);
    return precision;
  }

  /** This sketch or, if it uses the spare cell, a coarser copy. */
  fitted(): Sketch {
    if (this.#cells.size <= MAX_CELLS) return this;
    const copy = new Sketch(this.totals.classes, this.totals);
    copy.#coarsen(this.shift, MAX_CELLS);
    return copy;
  }

  /** The cells in ascending order, and their counts. */
  sorted(): { values: number[]; counts: Float64Array } {
    const cells = Float64Array.from(this.#cells.keys as number[]).sort();
    const { counts } = this.totals.extract(Array.from(cells, (cell) => this.#cells.find(cell)));
    return { values: Array.from(cells), counts };
  }

  #growHints(): void {
    this.#hints = new Uint16Array(2 * this.#hints.length);
    this.#hashShift--;
  }

  #place(from: Counts, positions: ArrayLike<number>): void {
    this.totals.absorb(from, positions, (cell) => this.#cells.add(cellOf(cell as number, this.shift)));
  }

  /** Moves to the smallest shift from `least` up that leaves at most `limit` cells. */
  #coarsen(least: number, limit: number): void {
    const cells = Float64Array.from(this.#cells.keys as number[]).sort();
    let shift = least;
    // At 52 only the sign and the exponent are left, and they always fit.
    for (let most = 52; shift < most; ) {
      const middle = (shift + most) >> 1;
      if (countCells(cells, middle) <= limit) most = middle;
      else shift = middle + 1;
    }
    this.#restart(shift, this.totals);
  }

  #restart(shift: number, from: Counts): void {
    this.shift = shift;
    this.#cells = new Dictionary();
    this.totals = new Counts(from.classes, undefined, this.#cells);
    this.#place(from, range(from.classes));
  }
}

/** How many cells sorted values fall into. */
function countCells(sorted: ArrayLike<number>, shift: number): number {
  let count = 0;
  for (let i = 0, last = Number.NaN; i < sorted.length; i++) {
    const cell = cellOf(sorted[i], shift);
    if (cell !== last) count++;
    last = cell;
  }
  return count;
}

export const checkFinite: CellCheck = (x, origin, row, column) => {
  if (Math.abs(x) === Infinity) failCell(origin, row, column, x, "is not finite. Make the cell missing.");
};

/** A sketch of each of a table's columns. */
export function sketches(cols: number): Statistic<DenseBatch, Sketch, Float64Array> {
  return {
    length: cols,
    footprint: ({ matrix }) => expectedCells(matrix),

    // Column by column, so that only one column's sketches need to be in the cache.
    accumulate({ matrix }, strata) {
      const byColumn = Array.from({ length: cols }, (_, j) => sketchColumn(matrix, j, strata));
      return Array.from({ length: strata.groups }, (_, group) => byColumn.map((byGroup) => byGroup[group]));
    },

    heldRows: heldCells,
    empty: (classes) => new Sketch(classes),
    merge: (into, from, positions) => into.absorb(from, positions),
    subtract: (whole, part) => part.subtractFrom(whole),
    width: ({ totals }) => totals.size,
    save: ({ shift, totals }) => ({ shift, ...countsByKey.save(totals) }),
    load(saved, classes) {
      const { shift } = saved;
      checkSaved(typeof shift === "number" && shift >>> 0 === shift && shift <= 52, "shift");
      const sketch = new Sketch(classes, loadKeyed(saved, classes, "number"));
      const { values } = sketch.sorted();
      const valid = values.every((cell) => Number.isFinite(cell) && cellOf(cell, shift) === cell);
      checkSaved(valid && values.length <= KEPT_CELLS && sketch.totals.seen().length === values.length, "keys");
      sketch.shift = shift;
      return sketch;
    },
  };
}

/** One sketch for each group. */
function sketchColumn(matrix: Matrix, j: number, { groups, classes, ofRow, weights }: Strata): Sketch[] {
  const values = columnOf(matrix, j);
  const byGroup = Array.from({ length: groups }, () => new Sketch(classes));
  for (let r = 0; r < values.length; r++) {
    if (ofRow[r] < 0 || Number.isNaN(values[r])) continue;
    checkFinite(values[r], matrix, r, j);
    byGroup[(ofRow[r] / classes) | 0].add(values[r], ofRow[r] % classes, weights ? weights[r] : 1);
  }
  return byGroup;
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
    cells += 2 * distinct < sample.length ? 8 * distinct : Math.min(matrix.rows, MAX_CELLS);
  }
  return cells;
}
