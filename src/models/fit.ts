import { checkClassCount, checkLength, compareLabels, type Label, type Target } from "../data/labels.js";
import { fail, show } from "../errors.js";
import type { Distribution } from "../likelihoods/likelihood.js";
import { type Depth, type Scored, scoreBatch } from "../scoring/posterior.js";
import type { Columns, ModelSpec } from "./spec.js";
import { Classifier } from "./terms/classifier.js";
import type { ModelBatch, Summary, Terms } from "./terms/terms.js";

/** A model's specification with what it has learned: its columns, its classes and their totals. */
export class Fit {
  readonly spec: ModelSpec;
  readonly columns: Columns;
  readonly terms: Terms;
  readonly labels: readonly Label[];
  readonly summary: Summary;
  #classifier: Classifier | undefined;

  constructor(spec: ModelSpec, columns: Columns, terms: Terms, labels: readonly Label[], summary: Summary) {
    this.spec = spec;
    this.columns = columns;
    this.terms = terms;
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
    const reading = spec.read(X, known?.columns, purpose);
    const { columns } = reading;
    const terms = columns === known?.columns ? known.terms : spec.terms(columns);
    const batch = terms.encode(reading);
    checkLength("label", target.codes.length, batch.rows);
    const { classes: labels, codes: ofRow } = weights ? weighted(target, weights) : target;
    if (labels.length === 0) return undefined;
    const strata = { groups: 1, classes: labels.length, ofRow, weights, patch: known !== undefined };
    return new Fit(spec, columns, terms, labels, terms.accumulate(batch, strata)[0]);
  }

  /** Throws if the settings do not suit the data. */
  get classifier(): Classifier {
    this.#classifier ??= new Classifier(this.spec, this.terms, this.labels, this.summary);
    return this.#classifier;
  }

  /** Each class's total weight. */
  get classWeights(): Float64Array {
    return this.summary.weights;
  }

  /** What was learned, for people to read. */
  describe(): Distribution[] {
    return this.classifier.describe();
  }

  /** Scores all the rows of `X`, a block at a time. */
  score(X: unknown, depth: Depth, visit: (scored: Scored) => void): void {
    scoreBatch(this.encode(X), [[this.classifier]], undefined, depth, visit);
  }

  encode(X: unknown): ModelBatch {
    return this.terms.encode(this.spec.read(X, this.columns, "predict"));
  }

  /** Adds rows that were counted against this fit: in place, unless they bring new classes or columns. */
  learn(more: Fit): Fit {
    const fits = more.columns === this.columns && more.labels.every((label) => this.labels.includes(label));
    if (!fits) return this.plus(more, more.columns);
    this.#classifier = undefined;
    this.#add(more);
    return this;
  }

  /** A new fit of both sets of rows, over `columns`, which must cover the columns of both. */
  plus(other: Fit, columns: Columns): Fit {
    if (typeof this.labels[0] !== typeof other.labels[0]) {
      fail("INVALID_DATA", `The labels ${show(this.labels[0])} and ${show(other.labels[0])} differ in type.`);
    }
    const labels = [...new Set([...this.labels, ...other.labels])].sort(compareLabels);
    checkClassCount(labels.length);
    const terms = this.spec.terms(columns);
    const sum = new Fit(this.spec, columns, terms, labels, terms.empty(labels.length));
    sum.#add(this);
    sum.#add(other);
    return sum;
  }

  #add(from: Fit): void {
    const positions = from.labels.map((label) => this.labels.indexOf(label));
    this.terms.merge(this.summary, { ...from.summary, totals: from.#totalsFor(this) }, positions);
  }

  /** The totals in another model's column order, with empty ones for the columns that have none here. */
  #totalsFor({ columns, terms }: Fit): unknown[] {
    const { totals } = this.summary;
    if (columns === this.columns || !columns.types || !columns.names) return totals;
    const byName = new Map(this.columns.names?.map((name, j) => [name, totals[j]]));
    return columns.names.map((name, j) => byName.get(name) ?? terms.algebras[j].empty(this.labels.length));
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
