import { brandOf, isInstance } from "../copies.js";
import { checkLength, encodeLabels, type Label, type Labels, readWeights, type Target } from "../data/labels.js";
import { Scores } from "../data/scores.js";
import { fail, show } from "../errors.js";
import { anything, checkOption, firstDifference, isRecord, readOptions, wholeNumber } from "../options.js";
import type { RankedClass } from "../parameters/decide.js";
import type { Explanation } from "../parameters/explain.js";
import type { Depth, Scored } from "../terms/scoring/posterior.js";
import { Accumulator } from "./accumulator.js";
import { UNCALIBRATED } from "./calibration/calibration.js";
import { failWithoutCalibration, newSample } from "./calibration/optional.js";
import type { Sample } from "./calibration/sample.js";
import { score } from "./chunks.js";
import { type Decision, type DecisionOptions, decisionRules, loadDecision, overridden } from "./decision.js";
import { isEmptyFile, loadFit, type ModelFile, openModelFile, saveEmpty, saveFit } from "./file/model-file.js";
import { Fit } from "./fit.js";
import { regroup } from "./learning/regroup.js";
import { newLabels, type Renames, renamedDecision, renamedPriors } from "./learning/rename.js";
import { rowModelOf } from "./parameters.js";
import { pruned } from "./prune.js";
import { countingDifference, type ModelSpec, type Settings } from "./spec.js";
import { readTrainingRows, type TrainingRows } from "./training-rows.js";

export interface FitOptions {
  /** A row of weight n counts as that row n times. */
  readonly sampleWeight?: ArrayLike<number>;
  /** Each row's group. A blend or a calibrated model leaves whole groups out when it fits its weights. */
  readonly groups?: Labels;
}

export interface LoadOptions {
  /** The custom tokenizer that the model was trained with, if it had one. */
  readonly tokenizer?: (text: string) => readonly string[];
}

/** What every model can do. `Data` is many rows, `Row` is one, and `L` is the type of the labels. */
export abstract class Estimator<Data, Row, Options, L extends Label> {
  /** @internal */
  static readonly brand = /* @__PURE__ */ brandOf("Estimator");
  /** @internal */
  static get [Symbol.hasInstance](): typeof isInstance {
    return isInstance;
  }

  /** @internal */
  spec: ModelSpec;
  /**
   * How the command line read the training file. It is saved with the model.
   * @internal
   */
  source: object | undefined;
  #learned: Accumulator | undefined;
  /** Of the rows that this very object has learned, if it calibrates itself. */
  #sample: Sample | undefined;
  /** Learning more does not change a source's rules, so they are worked out once. */
  #reader: { readonly source: object; readonly read?: (row: unknown) => unknown } | undefined;

  /** @internal */
  constructor(spec: ModelSpec) {
    this.spec = spec;
  }

  /**
   * Opens a saved model of this class, from its JSON text or the parsed object. To name the type of its labels,
   * name the model's: `TextNB.fromJSON<TextNB<"spam" | "ham">>(json)`.
   */
  static fromJSON<Model>(this: new () => Model, json: string | object, options: LoadOptions = {}): Model {
    return (new this() as AnyModel).open(openModelFile(json), options) as Model;
  }

  /** The options in effect, defaults included. */
  get options(): Options {
    return this.spec.settings as Options;
  }

  /** The labels seen, sorted. Every per-class result is in this order. */
  get classes(): L[] {
    return [...this.fitted.labels] as L[];
  }

  /** The priors in effect. */
  get classPrior(): number[] {
    const { priors } = this.spec;
    const { logPriors } = this.fitted.classifier;
    const shares = Array.from(priors === undefined ? this.fitted.classWeights : logPriors.map(Math.exp));
    const total = shares.reduce((sum, share) => sum + share, 0);
    return Array.isArray(priors) ? [...priors] : shares.map((share) => share / total);
  }

  /** The threshold and the least confidence, where it has them. */
  get decision(): Decision {
    return this.spec.decision ?? {};
  }

  /** Learns from these rows, and forgets any earlier ones. */
  fit<T extends Label>(X: Data, y: Labels<T>, options: FitOptions = {}): Estimator<Data, Row, Options, T> {
    const rows = this.#read(X, y, options, "fit") ?? fail("INVALID_DATA", "There are no rows with any weight.");
    const [fitted] = Fit.of(rows);
    const sample = this.spec.calibrates ? (newSample(UNCALIBRATED) ?? failWithoutCalibration()) : undefined;
    sample?.add(rows);
    fitted.calibrate(sample?.calibration(fitted));
    // Settings that do not suit the data are refused now, before the model changes.
    fitted.classifier;
    fitted.decider;
    this.fitted = fitted;
    this.#sample = sample;
    this.source = undefined;
    return this as Estimator<Data, Row, Options, Label> as Estimator<Data, Row, Options, T>;
  }

  /** Learns from more rows, at a cost that follows them alone. The result equals one `fit` on all the rows. */
  partialFit(X: Data, y: Labels<L>, options: FitOptions = {}): this {
    const rows = this.#read(X, y, options, "partialFit");
    if (!rows) return this;
    const before = this.#learned;
    const [more] = Fit.of(rows, { patch: before !== undefined });
    const calibration = before?.calibration ?? (this.spec.calibrates ? UNCALIBRATED : undefined);
    const sample = this.#sample ?? (calibration && newSample(calibration));
    // Groups are left out by inner folds, which all start from a copy of what was learned without groups.
    const earlier = rows.groups && sample && !sample.hasGroups ? before?.fit.copy() : undefined;
    this.#learned = before?.learn(more) ?? Accumulator.of(more.calibrate(calibration));
    sample?.add(rows, earlier);
    this.#sample = sample;
    return this;
  }

  /**
   * Takes back rows that it has learned with these labels and weights. Words, categories and classes that are left with
   * no weight are gone. Throws, changing nothing, if a count would go negative or moments would lose their precision.
   */
  unlearn(X: Data, y: Labels<L>, options: FitOptions = {}): this {
    const learned = this.#accumulator;
    const rows = this.#read(X, y, options, "partialFit");
    if (!rows) return this;
    // Inner folds cannot unlearn, so their weights are settled, as if the model had been saved.
    if (this.#sample?.hasGroups) this.#calibrate();
    this.#learned = learned.unlearn(Fit.of(rows, { patch: true })[0], X);
    if (this.#learned && !this.#sample?.hasGroups) this.#sample?.remove(rows);
    else this.#sample = undefined;
    if (!this.#learned) this.source = undefined;
    return this;
  }

  /** A new model, as if fitted with the new labels. Classes that are given one name become one class. */
  renameClasses(renames: Renames<L, L>): this;
  renameClasses<T extends Label>(renames: Renames<L, T>): Estimator<Data, Row, Options, L | T>;
  renameClasses(renames: Renames<Label, Label>): unknown {
    const { fitted, spec } = this;
    const names = newLabels(fitted.labels, renames);
    const model = this.with(renamedPriors(spec, names));
    model.spec = { ...model.spec, decision: renamedDecision(spec.decision, fitted.labels, names) };
    model.fitted = regroup(fitted, model.spec, names);
    model.source = this.source;
    return model;
  }

  /** A new model, equal to one `fit` on the rows of both. They need the same settings and column types. */
  merge(other: this): this {
    const { name, settings } = this.spec;
    if (!(other instanceof Estimator) || other.spec.name !== name) {
      fail("INCOMPATIBLE_MODELS", `A ${name} cannot merge with ${other?.spec?.name ?? show(other)}.`);
    }
    const setting = firstDifference(settings, other.spec.settings);
    if (setting) fail("INCOMPATIBLE_MODELS", `The models differ in ${setting}. Train them with the same settings.`);
    if (this.spec.calibrates !== other.spec.calibrates) {
      fail("INCOMPATIBLE_MODELS", "Only one of the models is calibrated. Calibrate both, or neither.");
    }
    const part = firstDifference(this.decision, other.decision);
    if (part) fail("INCOMPATIBLE_MODELS", `The models differ in ${part}. Give both the same, or neither any.`);
    const merged = this.with({});
    const local = this.#local(other);
    const [a, b] = [this.#learned, local.#learned];
    if (!(a && b)) return (a ? this : local).#lendTo(merged);
    for (const model of [this, local]) model.#calibrate();
    merged.#learned = a.merge(b);
    merged.source = this.source;
    return merged;
  }

  /** A new model of the same statistics. Throws for an option that would need the rows again. */
  withOptions(options: Partial<Options>): this {
    checkOption("options", options, { expected: "an object", accepts: isRecord });
    const model = this.with(options);
    const setting = this.#learned && countingDifference(this.spec, model.spec);
    if (setting) fail("INVALID_OPTION", `${setting} changes what is counted. Fit a new model with it.`);
    // Settings that do not suit the data are refused now.
    this.#lendTo(model).#learned?.fit.classifier;
    return model;
  }

  /** A new model of the same statistics, with a threshold or a least confidence. A part that is not given stays. */
  withDecision(options: DecisionOptions): this {
    const model = this.with({});
    const decision = overridden(this.decision, readOptions("withDecision", options, decisionRules, {}));
    model.spec = { ...model.spec, decision };
    this.#lendTo(model).#learned?.fit.decider;
    return model;
  }

  /** A new model without the words that `minCount` and `maxFeatures` leave out. It predicts identically. */
  prune(): this {
    const model = this.withOptions({});
    if (model.#learned) model.fitted = pruned(model.fitted);
    return model;
  }

  /** The most probable class of each row, or the one that a threshold picks. Equal scores go to the first class. */
  predict(X: Data): L[] {
    if (this.decision.threshold) return this.#decide(X, "always") as L[];
    const labels = this.fitted.labels as L[];
    return this.#score(
      X,
      "best",
      (rows) => new Array<L>(rows),
      (out, { rows, best }) => {
        for (let i = 0, r = rows[0]; i < best.length; i++, r++) out[r] = labels[best[i]];
      },
    );
  }

  /** As `predict`, with `null` for each row that falls short of the least confidence. */
  decide(X: Data): (L | null)[] {
    return this.decision.minConfidence ? this.#decide(X, "if sure") : this.predict(X);
  }

  /** Each class's probability, for each row. */
  predictProba(X: Data): Scores {
    return this.#scores(X, "probabilities", ({ probabilities }) => probabilities);
  }

  /** The logarithms of `predictProba`, exact even where a probability rounds to 0. */
  predictLogProba(X: Data): Scores {
    return this.#scores(X, "probabilities", ({ joint, sums }) => {
      const classes = joint.length / sums.length;
      for (let i = 0; i < sums.length; i++) {
        const logSum = Math.log(sums[i]);
        for (let at = i * classes; at < (i + 1) * classes; at++) joint[at] -= logSum;
      }
      return joint;
    });
  }

  /** log p(class) + log p(row | class), before normalising. */
  predictJointLogProba(X: Data): Scores {
    return this.#scores(X, "joint", ({ joint }) => joint);
  }

  /** As `predict`, for one row. */
  predictOne(row: Row): L {
    return rowModelOf(this.fitted).predictOne(this.#readRow(row)) as L;
  }

  /** Each class's probability, for one row. */
  predictProbaOne(row: Row): number[] {
    return rowModelOf(this.fitted).predictProbaOne(this.#readRow(row));
  }

  /** One row's `k` likeliest classes, or all of them if there are fewer, likeliest first. */
  predictTop(row: Row, k: number): RankedClass<L>[] {
    checkOption("k", k, wholeNumber(1));
    return rowModelOf(this.fitted).predictTop(this.#readRow(row), k) as RankedClass<L>[];
  }

  /** Accuracy: the weighted share of rows that are predicted rightly. */
  score(X: Data, y: Labels<L>, options: Pick<FitOptions, "sampleWeight"> = {}): number {
    const { classes, codes } = this.#asClasses(y, this.#accumulator);
    const predicted = this.predict(X);
    checkLength("label", codes.length, predicted.length);
    const weights = readWeights(
      readOptions("score", options, { sampleWeight: anything }, {}).sampleWeight,
      codes.length,
    );
    let right = 0;
    let total = 0;
    for (let r = 0; r < codes.length; r++) {
      total += weights?.[r] ?? 1;
      if (predicted[r] === classes[codes[r]]) right += weights?.[r] ?? 1;
    }
    if (total === 0) fail("INVALID_DATA", "There are no rows with any weight.");
    if (typeof classes[0] !== typeof predicted[0]) {
      fail("INVALID_DATA", `The label ${show(classes[0])} differs in type from the model's ${show(predicted[0])}.`);
    }
    return right / total;
  }

  /** Why a row gets its prediction, feature by feature. */
  explain(row: Row): Explanation<L> {
    return rowModelOf(this.fitted).explain(this.#readRow(row)) as Explanation<L>;
  }

  /** The model file. `JSON.stringify(model)` calls this. */
  toJSON(): ModelFile {
    return this.#learned ? saveFit(this.fitted, this.source) : saveEmpty(this.spec);
  }

  /** @internal */
  get fitted(): Fit {
    this.#calibrate();
    return this.#accumulator.fit;
  }

  /** @internal */
  set fitted(fitted: Fit) {
    this.#learned = Accumulator.of(fitted);
    this.#sample = undefined;
  }

  /** Fits the weights again, if the rows have changed enough since they were last fitted. */
  #calibrate(): void {
    if (this.#sample?.isDue) this.#accumulator.calibrate(this.#sample.calibration(this.#accumulator.fit));
  }

  get #accumulator(): Accumulator {
    return this.#learned ?? fail("NOT_FITTED", `This ${this.spec.name} is not fitted: it has no rows. Fit it first.`);
  }

  /**
   * An unfitted model of the same class, with some settings changed.
   * @internal
   */
  with(changes: Settings): this {
    const model = new (this.constructor as new (options: Settings) => this)({ ...this.spec.settings, ...changes });
    if (this.spec.calibrates) model.spec = { ...model.spec, calibrates: true };
    if (this.spec.decision) model.spec = { ...model.spec, decision: this.spec.decision };
    return model;
  }

  /**
   * An unfitted model of the same settings, which calibrates itself whenever it is fitted.
   * @internal
   */
  calibrating(calibrates: true): this {
    const model = this.with({});
    model.spec = { ...model.spec, calibrates };
    return model;
  }

  /**
   * A model of the same class, with what a checked file holds.
   * @internal
   */
  open(file: ModelFile, options: LoadOptions): this {
    const plain = this.with(file.model === this.spec.name ? this.restore(file.settings as Settings, options) : {});
    const model = file.calibration === undefined ? plain : plain.calibrating(true);
    model.spec = { ...model.spec, decision: loadDecision(file.decision) };
    return model.#load(file);
  }

  /**
   * Turns saved settings back into options.
   * @internal
   */
  restore(saved: Settings, _options: LoadOptions): Settings {
    return saved;
  }

  /** A model of this class as it is or, if another copy of the library made it, with its statistics read into this one. */
  #local(model: this): this {
    if (#learned in (model as object)) return model;
    const local = this.with(model.spec.settings);
    local.spec = { ...local.spec, calibrates: model.spec.calibrates };
    return local.#load(openModelFile(model.toJSON()));
  }

  /** Takes on what a checked file has learned, if anything. */
  #load(file: ModelFile): this {
    if (!isEmptyFile(file, this.spec)) this.fitted = loadFit(file, this.spec);
    this.source = file.source as object | undefined;
    return this;
  }

  /** Gives a model whatever this one has learned. */
  #lendTo(model: this): this {
    if (!this.#learned) return model;
    model.fitted = this.fitted.under(model.spec);
    model.source = this.source;
    return model;
  }

  #decide(X: Data, answer: "always" | "if sure"): (L | null)[] {
    const { labels, decider } = this.fitted;
    return this.#score(
      X,
      "probabilities",
      (rows) => new Array<L | null>(rows),
      (out, scored) => {
        const { rows, best } = scored;
        decider?.apply(scored);
        for (let i = 0; i < best.length; i++) {
          out[rows[i]] = answer === "always" || decider?.answers(scored, i) ? (labels[best[i]] as L) : null;
        }
      },
    );
  }

  /** A record as the training file's reader would have given it. */
  #readRow(row: unknown): unknown {
    const { source } = this;
    if (!source) return row;
    if (this.#reader?.source !== source) this.#reader = { source, read: this.spec.recordReader?.(this.fitted, source) };
    return this.#reader.read ? this.#reader.read(row) : row;
  }

  #readRows(X: Data): unknown {
    return this.source && Array.isArray(X) ? X.map((row) => this.#readRow(row)) : X;
  }

  #asClasses(y: Labels, learned: Accumulator): Target {
    return encodeLabels(y).spelledAs((label) => learned.hasClass(label));
  }

  /** Returns nothing if no row has any weight. */
  #read(X: Data, y: Labels, options: FitOptions, purpose: "fit" | "partialFit"): TrainingRows | undefined {
    const learned = purpose === "partialFit" ? this.#learned : undefined;
    const known = learned && { columns: learned.columns.touchedBy(X), largest: learned.largest };
    const rows = readTrainingRows(
      this.spec,
      learned ? this.#readRows(X) : X,
      learned ? this.#asClasses(y, learned).asLabels : y,
      options,
      purpose,
      known,
    );
    return rows.labels.length > 0 ? rows : undefined;
  }

  #score<Out>(X: Data, depth: Depth, create: (rows: number) => Out, write: (out: Out, scored: Scored) => void): Out {
    const batch = this.fitted.encode(this.#readRows(X));
    const out = create(batch.rows);
    score(batch, [[this.fitted.classifier]], undefined, depth, (scored) => write(out, scored));
    return out;
  }

  #scores(X: Data, depth: Depth, pick: (scored: Scored) => Float64Array): Scores {
    const classes = this.fitted.labels.length;
    return this.#score(
      X,
      depth,
      (rows) => new Scores(rows, classes),
      (out, scored) => out.data.set(pick(scored), scored.rows[0] * classes),
    );
  }
}

/** @internal */
export type AnyModel = Estimator<unknown, unknown, object, Label>;
