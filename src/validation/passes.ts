// Validation as a sequence of passes over the rows. Whoever holds the rows, in memory or in a file, drives them.

import { checkLength } from "../data/labels.js";
import { INNER_FOLDS } from "../models/calibration/inner-folds.js";
import { SAMPLE_ROWS } from "../models/calibration/sampling.js";
import { accumulate } from "../models/chunks.js";
import type { Columns, Reading } from "../models/columns/columns.js";
import type { Fit } from "../models/fit.js";
import type { ModelSpec } from "../models/spec.js";
import type { ModelBatch, Summary, Terms } from "../models/terms.js";
import type { Plan } from "./plan.js";
import type { Recorder } from "./recorder.js";
import type { Round } from "./splitters/rounds.js";

/** To be called with each batch of rows in turn, and the index of its first row. */
export type Pass = (X: unknown, offset: number) => void;

export type Passes<Result = void> = Generator<Pass, Result, undefined>;

/** Drives passes over rows that are all in memory. */
export function runOn<Result>(X: unknown, passes: Passes<Result>): Result {
  for (let step = passes.next(); ; step = passes.next()) {
    if (step.done) return step.value;
    step.value(X, 0);
  }
}

/** One setting of a model, and where its predictions go. */
export interface Trial {
  readonly spec: ModelSpec;
  readonly terms: Terms;
  readonly recorder: Recorder;
  /** Is shown the models of the folds from `first` on, once they have been scored. */
  readonly study?: (fits: readonly Fit[], first: number, round: Round) => Passes;
}

/** Encodes and counts rows, on behalf of all the trials that share their statistics. */
export class Counter {
  readonly columns: Columns;
  readonly terms: Terms;
  /** Of one group's statistics, in numbers. */
  readonly footprint: number;
  readonly #spec: ModelSpec;
  readonly #plan: Plan;
  readonly #encoded = new WeakMap<object, ModelBatch>();

  /** `X` is all the rows or, given the `columns` of all the rows, any batch. */
  constructor(spec: ModelSpec, plan: Plan, X: unknown, columns?: Columns) {
    const reading = spec.read(X, columns, "fit");
    this.#spec = spec;
    this.#plan = plan;
    this.columns = reading.columns;
    this.terms = spec.terms(this.columns);
    const batch = this.batchOf(X, reading);
    if (!columns) checkLength("label", plan.target.codes.length, batch.rows);
    const { classes, codes } = plan.target;
    const totals = this.terms.footprint(batch, classes.length) * classes.length;
    // A calibration keeps a sample of the rows and, under groups, the totals of its inner folds.
    const sample = Math.min(SAMPLE_ROWS, codes.length) * batch.width + (plan.groups ? INNER_FOLDS * totals : 0);
    this.footprint = totals + (spec.calibrates ? sample : 0);
  }

  batchOf(X: unknown, reading?: Reading): ModelBatch {
    const batch =
      this.#encoded.get(X as object) ?? this.terms.encode(reading ?? this.#spec.read(X, this.columns, "fit"));
    this.#encoded.set(X as object, batch);
    return batch;
  }

  trial(spec: ModelSpec, recorder: Recorder): Trial {
    return { spec, recorder, terms: spec.terms(this.columns) };
  }

  /** One pass that sums up all the rows that any fold trains on, as one group. */
  countAll({ folds, groupOf }: Round): Passes<Summary[]> {
    return this.count(1, groupOf, new Int32Array(folds + 2).fill(-1, 0, 1));
  }

  /**
   * One pass that sums up rows by group. Row r goes to `slots[marks[r] + 1]`, or nowhere if that is -1, and counts
   * `times[r]` times.
   */
  *count(groups: number, marks: Int32Array, slots: Int32Array, times?: Int32Array): Passes<Summary[]> {
    const { target, weights: given } = this.#plan;
    const classes = target.classes.length;
    let sums: Summary[] | undefined;
    yield (X, offset) => {
      const batch = this.batchOf(X);
      const end = offset + batch.rows;
      const ofRow = strataOf(marks.subarray(offset, end), target.codes.subarray(offset, end), slots, classes);
      let weights = given?.subarray(offset, end);
      if (times) weights = Float64Array.from(ofRow, (_, i) => (given?.[offset + i] ?? 1) * times[offset + i]);
      if (weights) for (let i = 0; i < ofRow.length; i++) if (weights[i] === 0) ofRow[i] = -1;
      const parts = accumulate(this.#spec, this.terms, batch, { groups, classes, ofRow, weights });
      if (sums) for (const [g, part] of parts.entries()) this.terms.merge(sums[g], part);
      else sums = parts;
    };
    return sums as Summary[];
  }
}

function strataOf(marks: Int32Array, codes: Int32Array, slots: Int32Array, classes: number): Int32Array {
  const ofRow = new Int32Array(marks.length);
  for (let i = 0; i < ofRow.length; i++) {
    const slot = slots[marks[i] + 1];
    ofRow[i] = (slot * classes + codes[i]) | (slot >> 31);
  }
  return ofRow;
}
