import { checkClassCount, checkLength, compareLabels, type Label, type Target } from "../data/labels.js";
import { fail, show } from "../errors.js";
import type { Distribution, Input, Likelihood } from "../likelihoods/likelihood.js";
import { type Depth, type Derived, derive, type Scored, scoreRows } from "./scoring.js";
import type { Columns, ModelSpec } from "./spec.js";
import { addSummary, emptySummary, type Summary, summarize } from "./totals.js";

/** What a fitted model knows: its columns, its classes and their statistics. */
export class Fit {
  readonly spec: ModelSpec;
  readonly columns: Columns;
  readonly likelihood: Likelihood;
  readonly labels: readonly Label[];
  readonly summary: Summary;
  #derived: Derived | undefined;

  constructor(spec: ModelSpec, columns: Columns, likelihood: Likelihood, labels: readonly Label[], summary: Summary) {
    this.spec = spec;
    this.columns = columns;
    this.likelihood = likelihood;
    this.labels = labels;
    this.summary = summary;
  }

  /** Counts some rows. Nothing comes of it if none has any weight. */
  static of(
    spec: ModelSpec,
    X: unknown,
    target: Target,
    weights: Float64Array | undefined,
    purpose: "fit" | "partialFit",
    known?: Fit,
  ): Fit | undefined {
    const { columns, data } = spec.read(X, known?.columns, purpose);
    const likelihood = columns === known?.columns ? known.likelihood : spec.likelihood(columns);
    const input = likelihood.encode(data);
    checkLength("label", target.codes.length, input.rows);
    const { classes: labels, codes: cells } = weights ? weighted(target, weights) : target;
    if (labels.length === 0) return undefined;
    const batch = { groups: 1, classes: labels.length, cells, weights, patch: known !== undefined };
    return new Fit(spec, columns, likelihood, labels, summarize(likelihood, input, batch)[0]);
  }

  get derived(): Derived {
    this.#derived ??= derive(this.spec, this.likelihood, this.labels, this.summary);
    return this.#derived;
  }

  /** Each class's total weight. */
  get classWeights(): Float64Array {
    return this.summary.weights;
  }

  /** What was learned, for people to read. */
  describe(): Distribution[] {
    return this.derived.scorer.describe();
  }

  /** Scores all the rows of `X`, a block at a time. */
  score(X: unknown, depth: Depth, visit: (scored: Scored) => void): void {
    scoreRows(this.encode(X), [[this.derived]], undefined, depth, visit);
  }

  encode(X: unknown): Input {
    return this.likelihood.encode(this.spec.read(X, this.columns, "predict").data);
  }

  /** Adds a batch that was counted against this fitted: in place, unless it brings new classes or columns. */
  learn(batch: Fit): Fit {
    const fits = batch.columns === this.columns && batch.labels.every((label) => this.labels.includes(label));
    if (!fits) return this.plus(batch, batch.columns);
    this.#derived = undefined;
    this.#add(batch);
    return this;
  }

  /** New fitted of both sets of rows, over `columns`, which must cover the columns of both. */
  plus(other: Fit, columns: Columns): Fit {
    if (typeof this.labels[0] !== typeof other.labels[0]) {
      fail("INVALID_DATA", `The labels ${show(this.labels[0])} and ${show(other.labels[0])} differ in type.`);
    }
    const labels = [...new Set([...this.labels, ...other.labels])].sort(compareLabels);
    checkClassCount(labels.length);
    const likelihood = this.spec.likelihood(columns);
    const sum = new Fit(this.spec, columns, likelihood, labels, emptySummary(likelihood, labels.length));
    sum.#add(this);
    sum.#add(other);
    return sum;
  }

  #add(from: Fit): void {
    const positions = from.labels.map((label) => this.labels.indexOf(label));
    addSummary(this.likelihood, this.summary, { ...from.summary, stats: from.#statsFor(this) }, positions);
  }

  /** The statistics in another model's column order, with empty ones for the columns that have none here. */
  #statsFor({ columns, likelihood }: Fit): unknown[] {
    const { stats } = this.summary;
    if (columns === this.columns || !columns.types || !columns.names) return stats;
    const byName = new Map(this.columns.names?.map((name, j) => [name, stats[j]]));
    return columns.names.map((name, j) => byName.get(name) ?? likelihood.statistics[j].empty(this.labels.length));
  }
}

/** The classes that have any weight, and codes into them, with -1 for the rows of weight 0. */
function weighted(target: Target, weights: Float64Array): { classes: Label[]; codes: Int32Array } {
  const used = new Uint8Array(target.classes.length);
  for (let r = 0; r < weights.length; r++) if (weights[r] > 0) used[target.codes[r]] = 1;
  const classes: Label[] = [];
  const recoded = target.classes.map((label, c) => (used[c] ? classes.push(label) - 1 : -1));
  return { classes, codes: target.codes.map((code, r) => (weights[r] > 0 ? recoded[code] : -1)) };
}
