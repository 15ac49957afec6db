// Numbers as categories: equal-frequency bins, closed on the right, cut from a sketch of the training rows.

import { firstNotBelow } from "../../parameters/axis.js";
import type { LookupTerm } from "../../parameters/shapes.js";
import { Counts, remainder } from "../counts/counts.js";
import { binAxis, Frequencies, logFrequency, lookupOf } from "../counts/frequencies.js";
import { type FrequencyDistribution, type Likelihood, type PerColumn, settingOf, type Unnamed } from "../likelihood.js";
import { type Histogram, indexOf, topOf, weightOf } from "./histogram.js";
import type { Sketch } from "./sketch.js";

export function binned(bins: PerColumn, alpha: PerColumn): Likelihood<readonly Sketch[], LookupTerm, Float64Array> {
  return (sketches, context) => {
    const columns = sketches.map((sketch, j) => new Bins(sketch, settingOf(bins, j), settingOf(alpha, j)));
    return {
      parameters: () =>
        lookupOf(
          columns.map(({ frequencies }) => frequencies),
          (j) => binAxis(context.columns[j], columns[j].edges),
        ),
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
  readonly #histogram: Histogram;
  /** The histogram as the sketch kept it, which may be finer. */
  readonly #kept: Histogram;
  readonly #bins: number;
  readonly #alpha: number;
  /** Per cell: the weight of the cells before it. One more gives the total. */
  readonly #allBefore: Float64Array;
  /** The same by class, which only leave-one-out needs. */
  #before: Float64Array | undefined;

  constructor({ kept, fitted }: Sketch, bins: number, alpha: number) {
    this.#histogram = fitted;
    this.#kept = kept;
    this.#bins = bins;
    this.#alpha = alpha;
    this.#allBefore = weightsBefore(fitted);
    const ends = this.#cut(-1, 0, false);
    this.edges = ends.map((cell) => topOf(fitted, cell));
    this.frequencies = new Frequencies(binCounts(fitted, ends), alpha, ends.length);
  }

  /** The last cell of each bin, once `weight` is taken out of cell `held`, which may leave it `emptied`. */
  #cut(held: number, weight: number, emptied: boolean): number[] {
    const count = this.#histogram.cells.length;
    if (count - Number(emptied) <= this.#bins) {
      const cells: number[] = [];
      for (let cell = 0; cell < count; cell++) if (!emptied || cell !== held) cells.push(cell);
      return cells;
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
    const { cells, counts, classes } = this.#histogram;
    const kept = this.#kept;
    const count = cells.length;
    const held = indexOf(this.#histogram, x);
    let left = remainder(counts[held * classes + own], weight);
    for (let c = 0; c < classes; c++) if (c !== own) left += counts[held * classes + c];
    // If the row is alone in a cell of the finer histogram, that one fits without it.
    if (kept !== this.#histogram && !(remainder(weightOf(kept, indexOf(kept, x)), weight) > 0)) return false;
    this.#before ??= classWeightsBefore(this.#histogram);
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
    return { kind: "bins", values, counts: this.frequencies.totals.counts, edges: this.edges };
  }
}

function classWeightsBefore({ counts, classes }: Histogram): Float64Array {
  const before = new Float64Array(counts.length + classes);
  for (let at = 0; at < counts.length; at++) before[at + classes] = before[at] + counts[at];
  return before;
}

/** The sums over the classes of `classWeightsBefore`, rounded as those would be. */
function weightsBefore({ cells: { length }, counts, classes }: Histogram): Float64Array {
  const before = new Float64Array(length + 1);
  const running = new Float64Array(classes);
  for (let cell = 0; cell < length; cell++) {
    let sum = 0;
    for (let c = 0; c < classes; c++) {
      running[c] += counts[cell * classes + c];
      sum += running[c];
    }
    before[cell + 1] = sum;
  }
  return before;
}

/** `ends` lists each bin's last cell. */
function binCounts({ counts, classes }: Histogram, ends: readonly number[]): Counts {
  const sums = new Float64Array(ends.length * classes);
  for (let bin = 0, cell = 0; bin < ends.length; bin++) {
    for (const last = ends[bin]; cell <= last; cell++) {
      for (let c = 0; c < classes; c++) sums[bin * classes + c] += counts[cell * classes + c];
    }
  }
  return new Counts(classes, sums);
}
