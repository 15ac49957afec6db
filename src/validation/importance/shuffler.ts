// Scores rows whose cells in some columns are another row's. Only the parameters that read those columns are scored again.

import { countTo } from "../../data/take.js";
import { fail } from "../../errors.js";
import type { Fit } from "../../models/fit.js";
import { parametersOfFit, rowScorersOf } from "../../models/parameters.js";
import { highest } from "../../parameters/posterior.js";
import { addTerms } from "../../parameters/predictor.js";
import { aboutCell } from "../../parameters/read.js";
import type { Label, ModelParameters } from "../../parameters/shapes.js";
import { gapsOf, type Row, type RowScorer, type Tally } from "../../parameters/tally.js";
import { lossOf } from "../metrics/metrics.js";
import { NearbyStudent } from "./nearby.js";
import { partReading } from "./parts.js";

export interface TestRow {
  readonly cells: readonly Label[];
  readonly actual: number;
  readonly weight: number;
}

/** Taking a larger score out of a sum would leave few of the others' digits. */
const LARGEST_PART = 1e9;

/** Some columns, and all that reads them. */
interface Part {
  readonly columns: readonly number[];
  readonly terms: ModelParameters["terms"];
  readonly scorers: readonly RowScorer[];
}

export class Shuffler {
  readonly #model: ModelParameters;
  readonly #scorers: readonly RowScorer[];
  /** By term. */
  readonly #nearby: readonly (NearbyStudent | undefined)[];
  readonly #parts: readonly Part[];
  /** The row that is being scored, which a shuffle writes to. */
  readonly #cells: Label[] = [];
  readonly #tally: Tally;
  /** By class: the row's scores as it stands, what one part adds to those, and its scores once shuffled. */
  readonly #scores: Record<"whole" | "own" | "shuffled", Float64Array>;

  /** Each of `inputs` is the columns that move together. */
  constructor(fit: Fit, inputs: readonly (readonly number[])[]) {
    const model = parametersOfFit(fit);
    const { baseline, input, terms } = model;
    this.#model = model;
    this.#scorers = rowScorersOf(fit);
    this.#nearby = terms.map((term) => (term.shape === "student" ? new NearbyStudent(term) : undefined));
    this.#parts = inputs.map((columns) => this.#partReading(columns));
    const overflow = (j: number): never =>
      fail("INVALID_DATA", `${aboutCell(input, j, this.#cells[j])} is too large to use.`);
    this.#tally = { row: this.#cells, sums: baseline.slice(), overflow };
    this.#scores = { whole: baseline.slice(), own: baseline.slice(), shuffled: baseline.slice() };
  }

  #partReading(columns: readonly number[]): Part {
    const { terms, classes } = this.#model;
    const read = terms.flatMap((whole, t) => {
      const term = partReading(whole, columns, classes.length);
      // Of a date's parts, only one is a number.
      const nearby =
        term?.shape === "student" && this.#nearby[t]?.scorerFor(term.columns.findIndex((j) => columns.includes(j)));
      return term ? { term, scorer: nearby || this.#scorers[t] } : [];
    });
    return { columns, terms: read.map(({ term }) => term), scorers: read.map(({ scorer }) => scorer) };
  }

  /** By input and order, the rise in the weighted sum of log loss once row i has that input of row `order[i]`. */
  risesOf(rows: readonly TestRow[], orders: readonly Int32Array[]): number[][] {
    const rises = this.#parts.map(() => orders.map(() => 0));
    const { whole, own } = this.#scores;
    const all = countTo(this.#model.input.count);
    for (const [i, { cells, actual, weight }] of rows.entries()) {
      this.#copy(cells, all);
      for (const nearby of this.#nearby) nearby?.centreOn(cells);
      const [gaps, loss] = [gapsOf(this.#model, cells), this.#lossOf(this.#scoreWhole(whole), actual)];
      for (let p = 0; p < rises.length; p++) {
        const part = this.#parts[p];
        for (let c = 0; c < own.length; c++) own[c] = 0;
        addTerms(part.terms, part.scorers, this.#tally, gaps, own);
        for (let s = 0; s < orders.length; s++) {
          const joint = this.#scoreShuffled(part, cells, rows[orders[s][i]].cells, gaps);
          rises[p][s] += weight * (this.#lossOf(joint, actual) - loss);
        }
        this.#copy(cells, part.columns);
      }
    }
    return rises;
  }

  /** A row that gains its first gap, or loses its last, has other weights, and so is scored whole. */
  #scoreShuffled(
    { columns, terms, scorers }: Part,
    cells: Row,
    donor: Row,
    gaps: ModelParameters["gaps"],
  ): Float64Array {
    const { whole, own, shuffled } = this.#scores;
    this.#copy(donor, columns);
    for (const j of columns) {
      if (Number.isNaN(donor[j]) !== Number.isNaN(cells[j]) && gapsOf(this.#model, this.#cells) !== gaps)
        return this.#scoreWhole(shuffled);
    }
    for (let c = 0; c < own.length; c++) {
      if (!(Math.abs(own[c]) < LARGEST_PART)) return this.#scoreWhole(shuffled);
      shuffled[c] = whole[c] - own[c];
    }
    addTerms(terms, scorers, this.#tally, gaps, shuffled);
    return shuffled;
  }

  #scoreWhole(joint: Float64Array): Float64Array {
    const gaps = gapsOf(this.#model, this.#cells);
    joint.set((gaps ?? this.#model).baseline);
    addTerms(this.#model.terms, this.#scorers, this.#tally, gaps, joint);
    return joint;
  }

  #copy(from: Row, columns: readonly number[]): void {
    for (const j of columns) this.#cells[j] = from[j];
    this.#tally.counted?.clear();
  }

  #lossOf(joint: Float64Array, actual: number): number {
    const best = highest(joint, 0, joint.length);
    if (best < 0) return this.#lossOf(this.#model.logPriors, actual);
    let total = 0;
    for (let c = 0; c < joint.length; c++) total += Math.exp(joint[c] - joint[best]);
    return lossOf(Math.exp(joint[actual] - joint[best]) / total);
  }
}
