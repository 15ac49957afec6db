import { Dictionary } from "../data/dictionary.js";
import type { Label, Target } from "../data/labels.js";
import { Scores } from "../data/scores.js";
import { range } from "../data/take.js";
import { counted, fail, showSome } from "../errors.js";
import { advice, option } from "../messages.js";
import type { Fit } from "../models/fit.js";
import { areasOf } from "./metrics/auc.js";
import { Scoreboard, sortedOrder, sum } from "./metrics/metrics.js";
import { type PredictionSink, scatter } from "./predictions.js";
import { type Figures, figuresOf, loneFold, type OutOfFold, settingsOf, type Validation } from "./result.js";

/** Numbers kept of the predictions themselves. Past that, a sample of each class stands for all its rows. */
const SAMPLE_BUDGET = 2 ** 22;

/** Scores a fitted model on labelled batches, in memory that does not grow with their number. */
export class Evaluation {
  readonly #fitted: Fit;
  readonly #board: Scoreboard;
  /** The model's classes, and then any others. */
  readonly #labels = new Dictionary<Label>();
  #rows = 0;
  #isWeighted = false;
  /** Per sampled row: [row, actual, predicted, weight, ...probabilities]. */
  readonly #sample = new Float64Array(SAMPLE_BUDGET);
  #sampled = 0;
  /** By actual class: a row is sampled if its hash starts with this many zero bits. */
  readonly #rarities: number[] = [];
  readonly #sinks: readonly PredictionSink[];

  constructor(fitted: Fit, sinks: readonly PredictionSink[] = []) {
    this.#fitted = fitted;
    this.#sinks = sinks;
    this.#board = new Scoreboard(fitted.labels.length, fitted.decider?.minConfidence);
    for (const label of fitted.labels) this.#labels.add(label);
  }

  /** In the order that numbers the classes for the sinks. */
  get labels(): readonly Label[] {
    return this.#labels.keys;
  }

  /** Returns the predicted classes as indices, with -1 for no answer. Fills in any `scores` with their probabilities. */
  add(X: unknown, target: Target, weights: Float64Array | undefined, scores?: Scores): Int32Array {
    const { labels, decider } = this.#fitted;
    const classes = labels.length;
    const indexOf = target.classes.map((label) => this.#labels.add(label));
    while (this.#rarities.length < this.#labels.size) this.#rarities.push(0);
    const sinks = this.#sinks;
    if (weights) this.#isWeighted = true;
    const predicted = new Int32Array(target.codes.length);
    this.#fitted.score(X, "probabilities", (scored) => {
      const { rows, best, probabilities } = scored;
      decider?.apply(scored);
      scores?.data.set(probabilities, rows[0] * classes);
      for (let i = 0; i < rows.length; i++) {
        predicted[rows[i]] = !decider || decider.answers(scored, i) ? best[i] : -1;
        const actual = indexOf[target.codes[rows[i]]];
        const weight = weights ? weights[rows[i]] : 1;
        const row = this.#rows++;
        this.#board.add(actual, best[i], probabilities, i * classes, weight);
        for (let s = 0; s < sinks.length; s++) {
          sinks[s].add({ row, actual, predicted: best[i], weight, probabilities, start: i * classes });
        }
        while ((this.#sampled + 1) * (4 + classes) > SAMPLE_BUDGET) this.#thin();
        if (!this.#isSampled(row, actual)) continue;
        const at = this.#sampled++ * (4 + classes);
        this.#sample.set([row, actual, best[i], weight], at);
        for (let c = 0; c < classes; c++) this.#sample[at + 4 + c] = probabilities[i * classes + c];
      }
    });
    return predicted;
  }

  #isSampled(row: number, actual: number): boolean {
    return Math.clz32(scatter(row)) >= this.#rarities[actual];
  }

  /** Halves the classes that have at least half an equal share of the sample, so a rare class keeps all its rows. */
  #thin(): void {
    const width = 4 + this.#fitted.labels.length;
    const sample = this.#sample;
    const end = this.#sampled * width;
    const sizes = new Int32Array(this.#rarities.length);
    for (let at = 0; at < end; at += width) sizes[sample[at + 1]]++;
    for (const [c, size] of sizes.entries()) if (2 * size * sizes.length >= this.#sampled) this.#rarities[c]++;
    this.#sampled = 0;
    for (let at = 0; at < end; at += width) {
      if (this.#isSampled(sample[at], sample[at + 1])) sample.copyWithin(this.#sampled++ * width, at, at + width);
    }
  }

  /** The sampled rows' weights, scaled down in the classes that were thinned less, so that the classes keep their shares. */
  #weights(): Float64Array {
    const most = Math.max(...this.#rarities);
    const scales = this.#rarities.map((rarity) => 2 ** (rarity - most));
    const actual = this.#field(1);
    return this.#field(3).map((weight, i) => weight * scales[actual[i]]);
  }

  #field(offset: number): Float64Array {
    const width = 4 + this.#fitted.labels.length;
    return new Float64Array(this.#sampled).map((_, i) => this.#sample[i * width + offset]);
  }

  /** The sampled probabilities, for the classes in `order`. */
  #probabilities(order: readonly number[]): Scores {
    const known = this.#fitted.labels.length;
    const scores = new Scores(this.#sampled, order.length);
    for (const [to, c] of order.entries()) {
      for (let i = 0; i < scores.rows && c < known; i++) {
        scores.data[i * order.length + to] = this.#sample[i * (4 + known) + 4 + c];
      }
    }
    return scores;
  }

  /** The predictions, or a sample of them. */
  predictions(): OutOfFold {
    const labelsAt = (offset: number): Label[] => Array.from(this.#field(offset), (c) => this.#labels.keys[c]);
    return {
      rows: new Int32Array(this.#field(0)),
      folds: new Int32Array(this.#sampled),
      actual: labelsAt(1),
      predicted: labelsAt(2),
      probabilities: this.#probabilities(sortedOrder(this.labels)),
      weights: this.#weights(),
    };
  }

  result(): Validation {
    const { labels: known, classWeights } = this.#fitted;
    const labels = this.#labels.keys;
    const { data: probabilities } = this.#probabilities([...known.keys()]);
    const ranking = { classes: known.length, actual: this.#field(1), probabilities, weights: this.#weights() };
    const { rocAuc, precisions } = areasOf(ranking, range(this.#sampled));
    const byClass = known.map((_, c) => precisions.get(c) ?? null);
    const metrics = this.#board.metrics(labels, byClass);
    const total = sum(metrics.perClass.map(({ support }) => support));
    if (total === 0) fail("INVALID_DATA", "There are no labelled rows with any weight.");
    const rows = this.#rows;
    const folds = [loneFold(sum(classWeights), rows, metrics, rocAuc)];
    const figures = figuresOf({ rows, trials: this.#isWeighted ? undefined : rows }, folds, metrics, rocAuc);
    const result = evaluationOf(this.#fitted, labels, figures);
    if (this.#sampled < this.#rows) {
      const sample = `a sample of ${counted(this.#sampled, "row")}, drawn from each class`;
      result.warnings.push(`ROC AUC is measured on ${sample}, as is average precision.`);
    }
    return result;
  }
}

/**
 * The result of scoring a fitted model. `labels` are its classes, and then any others that the rows have. It warns of
 * those, and throws if no row has one of the model's.
 */
export function evaluationOf({ spec, labels: known }: Fit, labels: readonly Label[], figures: Figures): Validation {
  const unseen = labels.slice(known.length);
  if (figures.perClass.every(({ label, support }) => support === 0 || unseen.includes(label))) {
    const both = `The data has ${showSome(unseen)}, but the model knows ${showSome(known)}`;
    const remedy = advice`Spell them alike, or name another column with ${option("target")}.`;
    fail("INVALID_DATA", advice`No label matches. ${both}. ${remedy}`);
  }
  const warning = `The model never saw the labels ${showSome(unseen)}, so their rows count as wrong.`;
  return { ...figures, settings: settingsOf(spec), warnings: unseen.length > 0 ? [warning] : [] };
}
