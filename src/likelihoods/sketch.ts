// A histogram that merges exactly. A cell is a float64 with its low `shift` bits cleared, and the shift is the
// smallest that leaves at most MAX_CELLS cells, so it depends on the values alone and never on their order.

import { Dictionary } from "../data/dictionary.js";
import { range } from "../data/take.js";
import type { Statistic } from "./likelihood.js";
import { checkSaved } from "./saved.js";
import { type Key, keyedTally, loadKeyed, Tally } from "./tally.js";

export const MAX_CELLS = 4096;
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
  tally: Tally;
  #cells: Dictionary<Key>;
  /** By hash, the index of the cell last met with it. A Map is ten times slower to find a fraction. */
  #hints = new Uint16Array(16);
  #hashShift = 28;

  constructor(classes: number, tally = new Tally(classes, undefined, new Dictionary())) {
    this.tally = tally;
    this.#cells = tally.keys as Dictionary<Key>;
  }

  add(x: number, c: number, weight: number): void {
    const { tally } = this;
    const cell = cellOf(x, this.shift);
    bits.setFloat64(0, cell);
    const hash = Math.imul(bits.getInt32(0) ^ bits.getInt32(4), 0x9e3779b1) >>> this.#hashShift;
    if (this.#cells.keys[this.#hints[hash]] !== cell) this.#hints[hash] = this.#cells.add(cell);
    const index = this.#hints[hash];
    if (8 * index > this.#hints.length) this.#growHints();
    tally.reserve(index + 1);
    tally.counts[index * tally.classes + c] += weight;
    if (index >= KEPT_CELLS) this.#coarsen(this.shift, KEPT_CELLS);
  }

  absorb(from: Sketch, positions: ArrayLike<number>): void {
    if (from.shift > this.shift) this.#coarsen(from.shift, KEPT_CELLS);
    this.#place(from.tally, positions);
    if (this.#cells.size > KEPT_CELLS) this.#coarsen(this.shift, KEPT_CELLS);
  }

  /** This sketch or, if it uses the spare cell, a coarser copy. */
  fitted(): Sketch {
    if (this.#cells.size <= MAX_CELLS) return this;
    const copy = new Sketch(this.tally.classes, this.tally);
    copy.#coarsen(this.shift, MAX_CELLS);
    return copy;
  }

  /** The cells in ascending order, and their counts. */
  sorted(): { values: number[]; counts: Float64Array } {
    const cells = Float64Array.from(this.#cells.keys as number[]).sort();
    const { counts } = this.tally.extract(Array.from(cells, (cell) => this.#cells.find(cell)));
    return { values: Array.from(cells), counts };
  }

  #growHints(): void {
    this.#hints = new Uint16Array(2 * this.#hints.length);
    this.#hashShift--;
  }

  #place(from: Tally, positions: ArrayLike<number>): void {
    this.tally.absorb(from, positions, (cell) => this.#cells.add(cellOf(cell as number, this.shift)));
  }

  /** Moves to the smallest shift from `least` up that leaves at most `limit` cells. */
  #coarsen(least: number, limit: number): void {
    const old = this.tally;
    const cells = Float64Array.from(this.#cells.keys as number[]).sort();
    let shift = least;
    // At 52 only the sign and the exponent are left, and they always fit.
    for (let most = 52; shift < most; ) {
      const middle = (shift + most) >> 1;
      if (countCells(cells, middle) <= limit) most = middle;
      else shift = middle + 1;
    }
    this.shift = shift;
    this.#cells = new Dictionary();
    this.tally = new Tally(old.classes, undefined, this.#cells);
    this.#place(old, range(old.classes));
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

export const sketchStatistic: Statistic<Sketch> = {
  empty: (classes) => new Sketch(classes),
  merge: (into, from, positions) => into.absorb(from, positions),
  save: ({ shift, tally }) => ({ shift, ...keyedTally.save(tally) }),
  load(saved, classes) {
    const { shift } = saved;
    checkSaved(typeof shift === "number" && shift >>> 0 === shift && shift <= 52, "shift");
    const sketch = new Sketch(classes, loadKeyed(saved, classes, "number"));
    const { values } = sketch.sorted();
    const valid = values.every((cell) => Number.isFinite(cell) && cellOf(cell, shift) === cell);
    checkSaved(valid && values.length <= KEPT_CELLS && sketch.tally.seen().length === values.length, "keys");
    sketch.shift = shift;
    return sketch;
  },
};
