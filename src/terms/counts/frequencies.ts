import { Dictionary, type Key } from "../../data/dictionary.js";
import { KnownKeys } from "../../data/known-keys.js";
import type { Axis, LookupTerm } from "../../parameters/shapes.js";
import { type Counts, remainder } from "./counts.js";

/** log((count + alpha) / (total + alpha x categories)). With nothing counted and no alpha, its limit. */
export function logFrequency(count: number, total: number, alpha: number, categories: number): number {
  const all = total + alpha * categories;
  return Math.log(all > 0 ? (count + alpha) / all : 1 / categories);
}

/** The smoothed log frequencies of one column's categories, in each class. */
export class Frequencies {
  readonly totals: Counts;
  /** categories x classes, for as many as the constructor's `size`. */
  readonly table: Float64Array;
  readonly #alpha: number;
  readonly #categories: number;
  readonly #classTotals: Float64Array;

  /** `categories` is how many share the smoothing. */
  constructor(totals: Counts, alpha: number, categories: number, size = categories) {
    const { classes, counts } = totals;
    this.totals = totals;
    this.#alpha = alpha;
    this.#categories = categories;
    this.#classTotals = totals.classTotals();
    this.table = new Float64Array(size * classes);
    for (let c = 0; c < classes; c++) {
      const total = this.#classTotals[c];
      const unseen = logFrequency(0, total, alpha, categories);
      for (let at = c; at < size * classes; at += classes) {
        this.table[at] =
          at < counts.length && counts[at] > 0 ? logFrequency(counts[at], total, alpha, categories) : unseen;
      }
    }
  }

  /** Adds a category's log frequencies without one row of class `own` that has it. Returns false if that cancels. */
  addWithout(sums: Float64Array, index: number, own: number, weight: number): boolean {
    const { classes, counts } = this.totals;
    const count = remainder(counts[index * classes + own], weight);
    const total = remainder(this.#classTotals[own], weight);
    const held = logFrequency(count, total, this.#alpha, this.#categories);
    for (let c = 0; c < classes; c++) sums[c] += c === own ? held : this.table[index * classes + c];
    return !Number.isNaN(count + total);
  }
}

/** A lookup of the columns' frequencies. A column that has had no value gets no table. */
export function lookupOf(columns: readonly Frequencies[], axisOf: (j: number) => Axis): LookupTerm {
  const tables = columns.flatMap(({ table }, j) => (table.length > 0 ? { axis: axisOf(j), scores: table } : []));
  return { shape: "lookup", tables };
}

/** The keys that have any count each pick their own row. */
export function keyAxis(column: number, counts: Counts): Axis & { readonly by: "key" } {
  const { keys = new Dictionary<Key>(), size } = counts;
  return { by: "key", column, size, rows: new KnownKeys(keys, (code) => code < size && counts.total(code) > 0) };
}

/** `tops` has each bin's largest value. The last bin also takes everything above its own. */
export function binAxis(column: number, tops: readonly number[]): Axis & { readonly by: "bin" } {
  return { by: "bin", column, size: tops.length, edges: tops.slice(0, -1) };
}
