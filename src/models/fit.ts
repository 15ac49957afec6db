import { checkClassCount, type Label } from "../data/labels.js";
import type { Strata } from "../terms/batches/batch.js";
import type { Distribution } from "../terms/likelihood.js";
import type { Removal } from "../terms/removal.js";
import type { Depth, Scored } from "../terms/scoring/posterior.js";
import type { Calibration } from "./calibration/calibration.js";
import { accumulate, score } from "./chunks.js";
import { Classifier } from "./classifier.js";
import type { Columns } from "./columns/columns.js";
import { Decider } from "./decision.js";
import { checkPriorCount } from "./priors.js";
import type { ModelSpec } from "./spec.js";
import type { Extent, ModelBatch, Summary, Terms } from "./terms.js";
import type { TrainingRows } from "./training-rows.js";

/** A model's specification with what it has learned: its columns, its classes and their totals. */
export class Fit {
  readonly spec: ModelSpec;
  readonly columns: Columns;
  readonly terms: Terms;
  readonly labels: readonly Label[];
  readonly summary: Summary;
  /** Roughly how many numbers it held when it was last measured. */
  size = 0;
  calibration: Calibration | undefined;
  #classifier: Classifier | undefined;
  #decider: Decider | undefined;
  #frozen = false;
  #classOf: Map<Label, number> | undefined;
  #columnOf: Map<string, number> | undefined;

  constructor(spec: ModelSpec, columns: Columns, terms: Terms, labels: readonly Label[], summary: Summary) {
    this.spec = spec;
    this.columns = columns;
    this.terms = terms;
    this.labels = labels;
    this.summary = summary;
  }

  /** One fit for each group of rows, which all have the same classes. A `patch` is only for adding to other fits. */
  static of(rows: TrainingRows, { groups = 1, ofRow = rows.codes, patch = false }: Partial<Strata> = {}): Fit[] {
    const { spec, terms, batch, labels, weights } = rows;
    const summaries = accumulate(spec, terms, batch, { groups, classes: labels.length, ofRow, weights, patch });
    return summaries.map((summary) => new Fit(spec, batch.reading.columns, terms, labels, summary).check());
  }

  calibrate(calibration: Calibration | undefined): this {
    this.calibration = calibration;
    if (this.#classifier) this.#classifier.calibrate(calibration);
    return this;
  }

  /** A new fit of all the parts' rows. `columns` and `labels` must cover theirs. */
  static sum(parts: readonly Fit[], columns: Columns, labels: readonly Label[]): Fit {
    const [first] = parts;
    const terms = columns === first.columns ? first.terms : first.spec.terms(columns);
    const sum = new Fit(first.spec, columns, terms, labels, terms.empty(labels.length));
    for (const part of parts) sum.add(part);
    return sum;
  }

  /** A new fit of the same rows, whose totals are its own. */
  copy(): Fit {
    return Fit.sum([this], this.columns, this.labels).calibrate(this.calibration);
  }

  /**
   * The classifier without fixed priors, which play no part in a calibration and may still be waiting for some of their
   * classes.
   */
  get freeClassifier(): Classifier {
    const { spec, terms, labels, summary } = this;
    return spec.priors ? new Classifier({ ...spec, priors: undefined }, terms, labels, summary) : this.classifier;
  }

  /** Throws for what no further rows could mend. */
  check(): this {
    checkClassCount(this.labels.length);
    checkPriorCount(this.spec, this.labels.length, "so far");
    this.terms.check(this.summary);
    return this;
  }

  measure(): Extent {
    const extent = this.terms.measure(this.summary);
    this.size = extent.numbers;
    return extent;
  }

  /** Throws if the settings do not suit the data. */
  get classifier(): Classifier {
    this.#classifier ??= new Classifier(this.spec, this.terms, this.labels, this.summary).calibrate(this.calibration);
    return this.#classifier;
  }

  /** Nothing, if the likeliest class is always predicted. Throws if a threshold names no class. */
  get decider(): Decider | undefined {
    this.#decider ??= this.spec.decision && new Decider(this.spec.decision, this.labels);
    return this.#decider;
  }

  /** The same totals under other settings. Both fits hold them, so neither is added to again. */
  under(spec: ModelSpec): Fit {
    const fit = new Fit(spec, this.columns, spec.terms(this.columns), this.labels, this.summary);
    this.freeze();
    fit.freeze();
    return fit.calibrate(this.calibration);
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
    score(this.encode(X), [[this.classifier]], undefined, depth, visit);
  }

  encode(X: unknown): ModelBatch {
    return this.terms.encode(this.spec.read(X, this.columns, "predict"));
  }

  /** From now on it covers nothing, and so nothing is added to it. */
  freeze(): void {
    this.#frozen = true;
  }

  /** Whether others may hold its totals, which must then stay as they are. */
  get frozen(): boolean {
    return this.#frozen;
  }

  /** Whether it has a place for each of another fit's classes and columns. */
  covers({ labels, columns }: Fit): boolean {
    if (this.#frozen || !labels.every((label) => this.#classes.has(label))) return false;
    return (this.#placesOf(columns) ?? []).every(
      (place, j) => place >= 0 && (!columns.types?.[j] || this.columns.types?.[place]),
    );
  }

  /** Adds a fit that it covers, at a cost that follows that one alone. */
  add(other: Fit): void {
    const { labels, summary } = other;
    this.#classifier = undefined;
    const positions = labels.map((label) => this.#classes.get(label) as number);
    this.terms.merge(this.summary, summary, positions, this.#totalsPlaces(other));
  }

  /** `Terms.remove`, for a fit that is not frozen. A class that it empties stays, with no weight. */
  remove(other: Fit, removal: Removal): number[] {
    const emptied = this.terms.remove(this.summary, other.summary, other.terms, removal, this.#totalsPlaces(other));
    this.#classifier = undefined;
    return emptied;
  }

  /** A label's position among the classes, if it is one. */
  classOf(label: Label): number | undefined {
    return this.#classes.get(label);
  }

  get #classes(): Map<Label, number> {
    this.#classOf ??= new Map(this.labels.map((label, c) => [label, c]));
    return this.#classOf;
  }

  /** As `#placesOf`, for another fit's totals. Those that its columns share go by their names too. */
  #totalsPlaces({ columns, terms }: Fit): number[] | undefined {
    const shared = terms.shared.map((name) => this.terms.shared.indexOf(name));
    return this.#placesOf(columns)?.concat(shared.map((at) => (at < 0 ? at : this.columns.count + at)));
  }

  /** Where each of another table's columns stands here, or -1. Returns nothing if they stand alike. */
  #placesOf(columns: Columns): number[] | undefined {
    if (columns === this.columns || !columns.types) return undefined;
    this.#columnOf ??= new Map(this.columns.names?.map((name, j) => [name, j]));
    return columns.names?.map((name) => this.#columnOf?.get(name) ?? -1);
  }
}
