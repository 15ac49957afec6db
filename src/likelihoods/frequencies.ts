import { offsetsOf } from "./entries.js";
import { remainder, type Tally } from "./tally.js";

/** log((count + alpha) / (total + alpha x categories)). With nothing counted and no alpha, its limit. */
export function logFrequency(count: number, total: number, alpha: number, categories: number): number {
  const all = total + alpha * categories;
  return Math.log(all > 0 ? (count + alpha) / all : 1 / categories);
}

/** The smoothed log frequencies of one column's categories, in each class. */
export class Frequencies {
  readonly tally: Tally;
  /** categories x classes, for the first `size` of the tally's indices. */
  readonly table: Float64Array;
  readonly size: number;
  readonly #alpha: number;
  readonly #categories: number;
  readonly #totals: Float64Array;

  /** `categories` is how many share the smoothing. */
  constructor(tally: Tally, alpha: number, categories: number, size = categories) {
    const { classes, counts } = tally;
    this.tally = tally;
    this.size = size;
    this.#alpha = alpha;
    this.#categories = categories;
    this.#totals = tally.classTotals();
    this.table = new Float64Array(size * classes).map((_, at) =>
      logFrequency(at < counts.length ? counts[at] : 0, this.#totals[at % classes], alpha, categories),
    );
  }

  /** Adds one category's log frequencies to `sums`, from `start` on. */
  addTo(sums: Float64Array, index: number, start = 0): void {
    const { classes } = this.tally;
    for (let c = 0; c < classes; c++) sums[start + c] += this.table[index * classes + c];
  }

  /** As `addTo`, without one row of class `own` that has this category. Returns false if that cancels. */
  addWithout(sums: Float64Array, index: number, own: number, weight: number): boolean {
    const { classes, counts } = this.tally;
    const count = remainder(counts[index * classes + own], weight);
    const total = remainder(this.#totals[own], weight);
    const held = logFrequency(count, total, this.#alpha, this.#categories);
    for (let c = 0; c < classes; c++) sums[c] += c === own ? held : this.table[index * classes + c];
    return !Number.isNaN(count + total);
  }
}

/** The columns' tables end to end, then a spare row of zeros for skipped cells; and where each column starts. */
export function stack(
  columns: readonly Frequencies[],
  classes: number,
): { table: Float64Array; offsets: Float64Array } {
  const offsets = offsetsOf(columns.map(({ size }) => size));
  const table = new Float64Array((offsets[columns.length] + 1) * classes);
  for (const [j, column] of columns.entries()) table.set(column.table, offsets[j] * classes);
  return { table, offsets };
}
