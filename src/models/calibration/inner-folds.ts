// Where rows come in groups, each group falls in one of a few inner folds. A sampled row is scored by the other folds.

import type { Label } from "../../parameters/shapes.js";
import { Accumulator } from "../accumulator.js";
import type { Columns } from "../columns/columns.js";
import { Fit } from "../fit.js";
import { hashOfLabel } from "../rows/row-hashes.js";
import type { TrainingRows } from "../training-rows.js";

export const INNER_FOLDS = 5;
/** So many groups are dealt to the folds in turn, which keeps a few groups apart. Any more go by their hash. */
const MOST_DEALT = 2 ** 16;

export class InnerFolds {
  /** What was learned before any row had a group. Every fold's model has it. */
  readonly #earlier: Fit[];
  readonly #folds: Accumulator[] = [];
  readonly #foldOf = new Map<Label, number>();
  #turn = 0;

  constructor(earlier: Fit | undefined) {
    this.#earlier = earlier ? [earlier] : [];
  }

  /** Counts the rows, and returns the fold of each. A row with no group is a group by itself. */
  add(rows: TrainingRows): Int32Array {
    const { codes, groups, labels } = rows;
    const folds = codes.map((c, r) =>
      c < 0 ? -1 : groups ? this.#deal(groups.classes[groups.codes[r]]) : this.#next(),
    );
    const ofRow = codes.map((c, r) => (c < 0 ? -1 : folds[r] * labels.length + c));
    for (const [f, fit] of Fit.of(rows, { groups: INNER_FOLDS, ofRow }).entries()) {
      this.#folds[f] = this.#folds[f]?.learn(fit) ?? Accumulator.of(fit);
    }
    return folds;
  }

  /** The model of all the rows but one fold's, with the columns and classes of the whole. Returns nothing if it has no rows. */
  without(fold: number, columns: Columns, labels: readonly Label[]): Fit | undefined {
    const others = [...this.#earlier, ...this.#folds.filter((_, f) => f !== fold).map(({ fit }) => fit)];
    const sum = Fit.sum(others, columns, labels);
    return sum.classWeights.some(Boolean) ? sum : undefined;
  }

  #next(): number {
    return this.#turn++ % INNER_FOLDS;
  }

  #deal(group: Label): number {
    if (!this.#foldOf.has(group) && this.#foldOf.size < MOST_DEALT) this.#foldOf.set(group, this.#next());
    return this.#foldOf.get(group) ?? hashOfLabel(group) % INNER_FOLDS;
  }
}
