import { Dictionary, type Key } from "../../data/dictionary.js";
import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { countsKernels } from "../../engine/counts/kernels.js";
import { checkLimit, checkModelSize } from "../../limits.js";
import { type Batch, forEachWeightedBlock, type Strata } from "../batches/batch.js";
import type { SparseBlock } from "../batches/sparse.js";
import { checkSaved, listOf, savedNumbers } from "../saved.js";
import type { Algebra, Limit, Precision } from "../statistic.js";
import { marginsOf, subtractPieces } from "./margins.js";
import { type RowCounts, removeCounts } from "./removal.js";

/** What the parameters of one thing need to know of all the others. */
export interface Margins {
  /** Each class's count over all things. */
  readonly totals: Float64Array;
  /** How many things have any count. */
  seen: number;
}

/** Weighted counts of `size` things in each class. Things are known by position, or by their code in `keys`. */
export class Counts {
  readonly classes: number;
  size: number;
  /** Thing by thing, and class by class within each. Spare room at the end holds zeros. */
  counts: Float64Array;
  keys: Dictionary<Key> | undefined;
  /** Kept only while every count is whole. Other sums depend on their order, and a saved model would then differ. */
  #margins: Margins | undefined;

  constructor(classes: number, counts: Float64Array = new Float64Array(0), keys?: Dictionary<Key>) {
    this.classes = classes;
    this.size = counts.length / classes;
    this.counts = counts;
    this.keys = keys;
  }

  /** Makes room for `size` things, doubling so that growth one at a time stays linear. */
  reserve(size: number): void {
    if (size <= this.size) return;
    this.size = size;
    if (size * this.classes <= this.counts.length) return;
    checkModelSize(size * this.classes);
    const grown = new Float64Array(Math.max(size * this.classes, 2 * this.counts.length));
    grown.set(this.counts);
    this.counts = grown;
  }

  /** One thing's count over all classes. */
  total(index: number): number {
    let total = 0;
    for (let at = index * this.classes, end = at + this.classes; at < end; at++) total += this.counts[at];
    return total;
  }

  /** Each class's count over all things. */
  classTotals(): Float64Array {
    const { classes, counts } = this;
    const totals = new Float64Array(classes);
    for (let at = 0; at < this.size * classes; at += classes) {
      for (let c = 0; c < classes; c++) totals[c] += counts[at + c];
    }
    return totals;
  }

  /** `absorb` and `lower` keep them up to date. Whatever else changes the counts after this must call `forgetMargins`. */
  margins(): Margins {
    if (this.#margins) return this.#margins;
    const { whole, ...margins } = marginsOf(this.counts, this.size, this.classes);
    if (whole && margins.totals.every(Number.isSafeInteger)) this.#margins = margins;
    return margins;
  }

  forgetMargins(): void {
    this.#margins = undefined;
  }

  /** The things with any count. A shared dictionary also lists keys that only other rows have met. */
  seen(): number[] {
    const seen: number[] = [];
    for (let index = 0; index < this.size; index++) if (this.total(index) > 0) seen.push(index);
    return seen;
  }

  /** Whether `count` in class `own` is all there is of a thing. */
  isLone(index: number, own: number, count: number): boolean {
    const { classes, counts } = this;
    if (remainder(counts[index * classes + own], count) !== 0) return false;
    for (let c = 0; c < classes; c++) if (c !== own && counts[index * classes + c] > 0) return false;
    return true;
  }

  /** The index of a key with any count, or -1. */
  find(key: Key): number {
    const index = this.keys?.find(key) ?? -1;
    return index >= 0 && index < this.size && this.total(index) > 0 ? index : -1;
  }

  /** The keys or positions of some things, and their counts. */
  extract(indices: readonly number[]): { values: Key[]; counts: Float64Array } {
    const { classes } = this;
    const counts = new Float64Array(indices.length * classes);
    for (const [i, index] of indices.entries()) {
      for (let c = 0; c < classes; c++) counts[i * classes + c] = this.counts[index * classes + c];
    }
    return { values: indices.map((index) => this.keyOf(index)), counts };
  }

  /** A thing's key, or else its position. */
  keyOf(index: number): Key {
    return this.keys?.keys[index] ?? index;
  }

  /** Adds `from`. Its things keep their indices, unless `place` gives one for each key, or else each position. */
  absorb(from: Counts, positions: ArrayLike<number>, place?: (key: Key) => number): void {
    const { classes } = this;
    const keys = from.keys?.keys;
    if (!place) this.reserve(from.size);
    for (let index = 0; index < from.size; index++) {
      let to = index;
      if (place) {
        if (from.total(index) === 0) continue;
        to = place(keys ? keys[index] : index);
        this.reserve(to + 1);
      }
      if (this.#margins) this.#addToMargins(this.#margins, from, index, to, positions);
      const { counts } = this;
      for (let c = 0; c < from.classes; c++)
        counts[to * classes + positions[c]] += from.counts[index * from.classes + c];
    }
  }

  /** Replaces a thing's count in one class, which is above 0, with a smaller one. */
  lower(index: number, c: number, count: number): void {
    const before = this.counts[index * this.classes + c];
    this.counts[index * this.classes + c] = count;
    if (!Number.isInteger(count)) this.forgetMargins();
    if (!this.#margins) return;
    this.#margins.totals[c] -= before - count;
    if (this.total(index) === 0) this.#margins.seen--;
  }

  /** Before thing `index` of `from` is added to thing `to`. */
  #addToMargins(margins: Margins, from: Counts, index: number, to: number, positions: ArrayLike<number>): void {
    if (this.total(to) === 0 && from.total(index) > 0) margins.seen++;
    for (let c = 0; c < from.classes; c++) {
      const count = from.counts[index * from.classes + c];
      margins.totals[positions[c]] += count;
      if (!Number.isInteger(count) || margins.totals[positions[c]] > Number.MAX_SAFE_INTEGER) this.forgetMargins();
    }
  }
}

/**
 * Adds up a batch's entries. `read` gets each group's features x classes sums, in scratch memory, and must copy what it
 * keeps. If `stage` gives nothing, so does this.
 */
export function sumEntries<T>(
  batch: Batch<SparseBlock | undefined>,
  strata: Strata,
  features: number,
  read: (sums: Float64Array) => T,
): T[] | undefined {
  const kernels = countsKernels();
  const { scratch } = engine();
  const { groups, classes } = strata;
  const size = features * classes;
  checkModelSize(size);
  return scratch.frame(() => {
    const sums = scratch.zeros(groups * size);
    const finished = forEachWeightedBlock(batch, strata, (block, rows, ofRow, weights) => {
      if (!block) return false;
      const { starts, indices, values, step } = block;
      return kernels.addCounts(starts, indices, values, step, rows, ofRow, weights, sums, features, classes);
    });
    if (!finished) return undefined;
    return Array.from({ length: groups }, (_, g) => read(sums.array.subarray(g * size, (g + 1) * size)));
  });
}

/** What is left of a count without `removed`, or NaN if rounding may have eaten it. */
export function remainder(count: number, removed: number): number {
  const left = count - removed;
  return left > 1e-6 * count || (left === 0 && count < 2 ** 40) ? left : Number.NaN;
}

/** Turns the counts of `part` into those of `whole` less them. */
export function subtractCounts(whole: Float64Array, part: Float64Array): Precision {
  let precision: Precision = "exact";
  for (let at = 0; at < whole.length; at++) {
    const all = whole[at];
    const some = part[at];
    // A sum far past 32 bits could look whole only because it had rounded its fractions away.
    if ((all | 0) === all && (some | 0) === some) part[at] = all - some;
    else {
      part[at] = remainder(all, some);
      precision = "rounded";
    }
    if (!(part[at] >= 0)) return "lost";
  }
  return precision;
}

/** `Algebra.subtract` for counts. */
export function subtractTotals(whole: Counts, part: Counts): Precision {
  if (part.keys !== whole.keys) {
    const { keys, classes } = whole;
    const aligned = new Counts(classes);
    aligned.absorb(part, range(classes), part.keys && (keys ? (key) => keys.add(key) : Number));
    Object.assign(part, aligned, { keys });
  }
  part.forgetMargins();
  part.reserve(whole.size);
  for (let index = whole.size; index < part.size; index++) if (part.total(index) > 0) return "lost";
  const length = whole.size * whole.classes;
  const done = subtractPieces(whole.counts, part.counts, length);
  return subtractCounts(whole.counts.subarray(done, length), part.counts.subarray(done, length));
}

function isEmpty({ counts }: Counts): boolean {
  return !counts.some((count) => count > 0);
}

/** Counts by position, of exactly `size` things or else of as many as reach the last. A patch's keys are positions. */
export function countsByPosition(size?: number, row: RowCounts = "one thing"): Algebra<Counts> {
  return {
    empty: (classes) => new Counts(classes, new Float64Array((size ?? 0) * classes)),
    merge: (into, from, positions) => into.absorb(from, positions, from.keys && Number),
    remove(whole, part, removal) {
      const remove = removeCounts(whole, part, removal, (index) => part.keyOf(index) as number, row);
      return () => {
        const rest = remove();
        while (size === undefined && rest.size > 0 && rest.total(rest.size - 1) === 0) rest.size--;
        return rest;
      };
    },
    isEmpty,
    subtract: subtractTotals,
    width: (totals) => totals.size,
    save: ({ counts, size, classes }) => ({ counts: listOf(counts.subarray(0, size * classes)) }),
    load(saved, classes) {
      const things = size ?? (Array.isArray(saved.counts) ? Math.floor(saved.counts.length / classes) : 0);
      return new Counts(classes, savedNumbers(saved, "counts", things * classes));
    },
  };
}

/** Saved counts whose keys are all of one type. */
export function loadKeyed(saved: Record<string, unknown>, classes: number, type: "string" | "number"): Counts {
  const keys = new Dictionary<Key>();
  checkSaved(Array.isArray(saved.keys), "keys");
  for (const [code, key] of saved.keys.entries()) checkSaved(typeof key === type && keys.add(key) === code, "keys");
  return new Counts(classes, savedNumbers(saved, "counts", keys.size * classes), keys);
}

/** Counts of categories. */
export const countsByKey: Algebra<Counts> = {
  empty: (classes) => new Counts(classes),

  merge(into, from, positions) {
    into.keys ??= from.keys;
    const { keys } = into;
    into.absorb(from, positions, keys && keys !== from.keys ? (key) => keys.add(key) : undefined);
  },

  remove: (whole, part, removal) =>
    removeCounts(whole, part, removal, (index) => whole.keys?.find(part.keyOf(index)) ?? -1, "one thing"),

  isEmpty,
  subtract: subtractTotals,
  width: (totals) => totals.size,

  save(totals) {
    const { values, counts } = totals.extract(totals.seen());
    return { keys: values, counts: listOf(counts) };
  },

  load: (saved, classes) => loadKeyed(saved, classes, "string"),
};

/** At most `most` keys. `things` names them, given their column. */
export function keyLimit(most: number, things: (column: string) => string, remedy: string): Limit<Counts> {
  return {
    usage: ({ size }) => size / most,
    check: (totals, column) => checkLimit(totals.seen().length, most, things(column), remedy),
  };
}
