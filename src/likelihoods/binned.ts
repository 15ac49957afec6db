// Numbers as categories: equal-frequency bins, closed on the right, cut from a sketch of the training rows.

import { firstNotBelow } from "../engine/reference/columns.js";
import type { Lookup } from "../scoring/lookup.js";
import { Counts, remainder } from "../statistics/counts.js";
import { cellOf, type Sketch, topOf } from "../statistics/sketch.js";
import { Frequencies, logFrequency } from "./frequencies.js";
import { type FrequencyDistribution, type Likelihood, type PerColumn, settingOf, type Unnamed } from "./likelihood.js";

export function binned(bins: PerColumn, alpha: PerColumn): Likelihood<readonly Sketch[], Lookup, Float64Array> {
  return (sketches, { weights }) => {
    const columns = sketches.map((sketch, j) => new Bins(sketch, settingOf(bins, j), settingOf(alpha, j)));
    return {
      parameters: () => ({
        shape: "lookup",
        by: "bin",
        classes: weights.length,
        tables: columns.map(({ frequencies }) => frequencies.table),
        edges: columns.map(({ edges }) => edges),
      }),
      leaveOneOut: () => (cells, own, weight, joint) =>
        columns.every((column, j) => Number.isNaN(cells[j]) || column.addWithout(joint, cells[j], own, weight)),
      describe: () => columns.map((column) => column.describe()),
    };
  };
}

/** One column's bins. */
class Bins {
  /** Each bin's largest value. The last bin also takes everything above its edge. */
  readonly edges: number[];
  readonly frequencies: Frequencies;
  readonly #sketch: Sketch;
  /** The sketch as it was kept, which may be finer. */
  readonly #kept: Sketch;
  readonly #bins: number;
  readonly #alpha: number;
  readonly #cells: number[];
  /** Per cell and class, and per cell over all classes: the weight of the cells before it. One more gives the total. */
  readonly #before: Float64Array;
  readonly #allBefore: Float64Array;
  readonly #counts: Float64Array;

  constructor(kept: Sketch, bins: number, alpha: number) {
    const sketch = kept.fitted();
    const { classes } = sketch.totals;
    const { values: cells, counts } = sketch.sorted();
    this.#sketch = sketch;
    this.#kept = kept;
    this.#bins = bins;
    this.#alpha = alpha;
    this.#cells = cells;
    this.#counts = counts;
    this.#before = new Float64Array(counts.length + classes);
    this.#allBefore = new Float64Array(cells.length + 1);
    for (let at = 0; at < counts.length; at++) {
      this.#before[at + classes] = this.#before[at] + counts[at];
      this.#allBefore[Math.floor(at / classes) + 1] += this.#before[at + classes];
    }

    const ends = this.#cut(-1, 0, false);
    const totals = new Counts(classes, new Float64Array(ends.length * classes));
    for (let cell = 0, bin = 0; cell < cells.length; cell++) {
      if (cell > ends[bin]) bin++;
      for (let c = 0; c < classes; c++) totals.counts[bin * classes + c] += counts[cell * classes + c];
    }
    this.edges = ends.map((cell) => topOf(cells[cell], sketch.shift));
    this.frequencies = new Frequencies(totals, alpha, ends.length);
  }

  /** The last cell of each bin, once `weight` is taken out of cell `held`, which may leave it `emptied`. */
  #cut(held: number, weight: number, emptied: boolean): number[] {
    const count = this.#cells.length;
    if (count - Number(emptied) <= this.#bins) {
      return this.#cells.map((_, cell) => cell).filter((cell) => !emptied || cell !== held);
    }
    const last = emptied && held === count - 1 ? count - 2 : count - 1;
    const total = this.#allBefore[count] - weight;
    const ends: number[] = [];
    for (let i = 1; i < this.#bins; i++) {
      // The margin lets a sum of fractional weights reach a share that it misses only by rounding.
      const share = ((i * total) / this.#bins) * (1 - 1e-12);
      let cell = firstNotBelow(this.#allBefore, 1, count, share) - 1;
      if (cell >= held) cell = Math.max(held, firstNotBelow(this.#allBefore, 1, count, share + weight) - 1);
      if (cell < last && cell !== ends.at(-1)) ends.push(cell);
    }
    return [...ends, last];
  }

  /** Adds the log frequencies of `x` under bins cut without its own row. Returns false where that needs a recount. */
  addWithout(sums: Float64Array, x: number, own: number, weight: number): boolean {
    const { shift, totals } = this.#sketch;
    const { classes } = totals;
    const count = this.#cells.length;
    const held = firstNotBelow(this.#cells, 0, count, cellOf(x, shift));
    let left = remainder(this.#counts[held * classes + own], weight);
    for (let c = 0; c < classes; c++) if (c !== own) left += this.#counts[held * classes + c];
    if (this.#kept !== this.#sketch) {
      // If the row is alone in a cell of the finer sketch, that one fits without it.
      const finer = this.#kept.totals;
      if (!(remainder(finer.total(finer.find(cellOf(x, this.#kept.shift))), weight) > 0)) return false;
    }
    const ends = this.#cut(held, weight, left === 0);
    if (ends.length === 0) return true;
    const bin = firstNotBelow(ends, 0, ends.length - 1, held);
    const from = bin === 0 ? 0 : ends[bin - 1] + 1;
    const to = bin === ends.length - 1 ? count : ends[bin] + 1;
    for (let c = 0; c < classes; c++) {
      let inBin = this.#before[to * classes + c] - this.#before[from * classes + c];
      let total = this.#before[count * classes + c];
      if (c === own) {
        inBin = remainder(inBin, weight);
        total = remainder(total, weight);
      }
      if (Number.isNaN(inBin + total + left)) return false;
      sums[c] += logFrequency(inBin, total, this.#alpha, ends.length);
    }
    return true;
  }

  describe(): Unnamed<FrequencyDistribution> {
    const short = (x: number): number => Number(x.toPrecision(6));
    const values = this.edges.map((edge, bin, edges) => {
      if (edges.length === 1) return "all";
      return bin < edges.length - 1 ? `≤ ${short(edge)}` : `> ${short(edges[bin - 1])}`;
    });
    return { kind: "bins", values, counts: this.frequencies.totals.counts };
  }
}
