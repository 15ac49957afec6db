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
    this.table = new Float64Array(size * classes).map((_, at) =>
      logFrequency(at < counts.length ? counts[at] : 0, this.#classTotals[at % classes], alpha, categories),
    );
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
