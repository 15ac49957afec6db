// Unlearning takes rows out of totals for good. Unlike `subtract`, which may give up and have the rows counted again, it
// must tell rounding from a remainder, and both from rows that were never there.

import { fail, show } from "../errors.js";

/** A remainder below this share of a count has lost too many digits to be taken out exactly in its turn. */
const CANCELS = 1e-6;

/** What a refusal adds to its message. */
interface Wording {
  readonly column?: string;
  /** Why else the totals might lack the rows, as a sentence. */
  readonly note?: string;
}

/** Some rows that are leaving a model, and the checks on what they leave of one of its totals. */
export class Removal {
  /** The rows' class c is the model's class `positions[c]`. Everything else goes by the model's classes. */
  readonly positions: readonly number[];
  /** What will be left of each class's weight. */
  readonly weights: Float64Array;
  readonly #labels: readonly unknown[];
  readonly #wording: Wording;

  constructor(labels: readonly unknown[], positions: readonly number[], weights: Float64Array, wording: Wording = {}) {
    this.#labels = labels;
    this.positions = positions;
    this.weights = weights;
    this.#wording = wording;
  }

  /** A copy of this removal whose messages name a column. */
  in(column: string | undefined): Removal {
    return new Removal(this.#labels, this.positions, this.weights, { ...this.#wording, column });
  }

  /** A copy of this removal whose messages add why the totals may lack rows that were learned. */
  noting(note: string): Removal {
    return new Removal(this.#labels, this.positions, this.weights, { ...this.#wording, note });
  }

  /** What is left of a count in class `c`. That is exactly 0 where only rounding would be. */
  left(count: number, removed: number, c: number): number {
    const left = count - removed;
    if (Number.isSafeInteger(count) && Number.isSafeInteger(removed)) return left >= 0 ? left : this.neverLearned(c);
    // The count may once have been far larger, and still carry the rounding of that time.
    if (Math.abs(left) <= Math.max(1e-12 * count, 1e-8 * Math.min(count, 1))) return 0;
    if (left < 0) this.neverLearned(c);
    return left >= CANCELS * count ? left : this.imprecise(c);
  }

  /** Turns the rows' counts into what they leave of `whole`. Both go class by class, and count a row at most once. */
  takeFrom(whole: Float64Array, part: Float64Array): void {
    for (let at = 0; at < part.length; at++) {
      const c = at % this.weights.length;
      const removed = part[at];
      part[at] = removed > 0 ? this.left(whole[at], removed, c) : whole[at];
      this.checkRows(part[at], c);
    }
  }

  /** `checkRows` for what is left of the counts of one column's cells, of which a row has one at most. */
  checkColumn(counts: Float64Array): void {
    for (const c of this.positions) {
      let rows = 0;
      for (let at = c; at < counts.length; at += this.weights.length) rows += counts[at];
      this.checkRows(rows, c);
    }
  }

  /** Throws if more rows would have something than there are: the count of those that lack it would be negative. */
  checkRows(rows: number, c: number): void {
    if (rows > (1 + CANCELS) * this.weights[c]) this.neverLearned(c);
  }

  neverLearned(c?: number): never {
    const label = c === undefined ? "" : ` as ${show(this.#labels[c])}`;
    const { column, note } = this.#wording;
    const clue = column ? `, going by ${column}` : "";
    const remedy = "Unlearn rows with the labels and weights that they were learned with.";
    return fail(
      "INVALID_DATA",
      `The model has not learned these rows${label}${clue}. ${remedy}${note ? ` ${note}` : ""}`,
    );
  }

  imprecise(c: number): never {
    const { column } = this.#wording;
    const what = `class ${show(this.#labels[c])}${column ? ` in ${column}` : ""}`;
    return this.refuse(`they dwarf the rest of ${what}, which would lose its precision`);
  }

  /** Throws for rows that were learned, but whose totals do not tell what the model would be without them. */
  refuse(reason: string): never {
    return fail("INVALID_DATA", `These rows cannot be unlearned: ${reason}. Fit the model again without them.`);
  }
}
