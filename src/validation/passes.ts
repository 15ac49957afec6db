// Validation as a sequence of passes over the rows. Whoever holds the rows, in memory or in a file, drives them.

import { checkLength } from "../data/labels.js";
import type { Input, Likelihood } from "../likelihoods/likelihood.js";
import type { Columns, ModelSpec } from "../models/spec.js";
import { addSummary, type Summary, summarize } from "../models/totals.js";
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
  readonly likelihood: Likelihood;
  readonly recorder: Recorder;
}

interface Encoded {
  readonly data: unknown;
  readonly input: Input;
}

/** Encodes and counts rows, on behalf of all the trials that share their statistics. */
export class Counter {
  readonly columns: Columns;
  readonly likelihood: Likelihood;
  /** Of one group's statistics, in numbers. */
  readonly footprint: number;
  readonly #spec: ModelSpec;
  readonly #plan: Plan;
  readonly #encoded = new WeakMap<object, Encoded>();

  /** `X` is all the rows or, given the `columns` of all the rows, any batch. */
  constructor(spec: ModelSpec, plan: Plan, X: unknown, columns?: Columns) {
    const reading = spec.read(X, columns, "fit");
    this.#spec = spec;
    this.#plan = plan;
    this.columns = reading.columns;
    this.likelihood = spec.likelihood(this.columns);
    const { input } = this.#encode(X, reading.data);
    if (!columns) checkLength("label", plan.target.codes.length, input.rows);
    this.footprint = input.footprint * plan.target.classes.length;
  }

  /** A batch as the spec reads it. */
  dataOf(X: unknown): unknown {
    return this.#encode(X).data;
  }

  inputOf(X: unknown): Input {
    return this.#encode(X).input;
  }

  #encode(X: unknown, read?: unknown): Encoded {
    let encoded = this.#encoded.get(X as object);
    if (!encoded) {
      const data = read ?? this.#spec.read(X, this.columns, "fit").data;
      encoded = { data, input: this.likelihood.encode(data) };
      this.#encoded.set(X as object, encoded);
    }
    return encoded;
  }

  trial(spec: ModelSpec, recorder: Recorder): Trial {
    return { spec, recorder, likelihood: spec.likelihood(this.columns) };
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
      const input = this.inputOf(X);
      const end = offset + input.rows;
      const cells = cellsOf(marks.subarray(offset, end), target.codes.subarray(offset, end), slots, classes);
      let weights = given?.subarray(offset, end);
      if (times) weights = Float64Array.from(cells, (_, i) => (given?.[offset + i] ?? 1) * times[offset + i]);
      if (weights) for (let i = 0; i < cells.length; i++) if (weights[i] === 0) cells[i] = -1;
      const parts = summarize(this.likelihood, input, { groups, classes, cells, weights });
      if (sums) for (const [g, part] of parts.entries()) addSummary(this.likelihood, sums[g], part);
      else sums = parts;
    };
    return sums as Summary[];
  }
}

function cellsOf(marks: Int32Array, codes: Int32Array, slots: Int32Array, classes: number): Int32Array {
  const cells = new Int32Array(marks.length);
  for (let i = 0; i < cells.length; i++) {
    const slot = slots[marks[i] + 1];
    cells[i] = (slot * classes + codes[i]) | (slot >> 31);
  }
  return cells;
}
