import type { Shape } from "../parameters/shapes.js";
import type { Context, Distribution, Estimate } from "../terms/likelihood.js";
import type { BlockScorer, BlockScreen, Scorer } from "../terms/scorer.js";
import type { BlockPredictor } from "../terms/scoring/posterior.js";
import { weighed } from "../terms/scoring/weighed.js";
import { type Calibration, weightOf } from "./calibration/calibration.js";
import { priorsFor } from "./priors.js";
import type { ModelSpec } from "./spec.js";
import type { PlacedTerm } from "./terms.js";
import { type ModelBatch, memberOf, type Summary, type Terms } from "./terms.js";

/** What a model's terms make of a summary. It keeps the summary's totals, which must not change while it is used. */
export class Classifier implements BlockPredictor<ModelBatch> {
  readonly logPriors: Float64Array;
  baseline: Float64Array;
  calibration: Calibration | undefined;
  readonly spec: ModelSpec;
  readonly terms: Terms;
  readonly labels: readonly unknown[];
  readonly summary: Summary;
  readonly estimates: readonly TermEstimate[];
  /** Each term's weight, once the model is calibrated. */
  weights: readonly number[] | undefined;

  /** Throws if the settings do not suit the data. */
  constructor(spec: ModelSpec, terms: Terms, labels: readonly unknown[], summary: Summary) {
    const { weights, totals } = summary;
    this.spec = spec;
    this.terms = terms;
    this.labels = labels;
    this.summary = summary;
    this.estimates = terms.list.map(
      (term) =>
        new TermEstimate(
          term,
          term.positions.map((i) => totals[i]),
          { labels, weights, names: term.names, columns: term.columns },
        ),
    );
    ({ logPriors: this.logPriors, baseline: this.baseline } = this.priorsWith(weights));
  }

  /** From now on, scores are weighed and offset. */
  calibrate(calibration: Calibration | undefined): this {
    if (!calibration) return this;
    this.calibration = calibration;
    this.baseline = this.logPriors.map((logPrior, c) => logPrior + (calibration.offsets.get(this.labels[c]) ?? 0));
    this.weights = this.terms.list.map((term) => weightOf(calibration, memberOf(term)));
    return this;
  }

  /** The priors, were the classes to have these weights. */
  priorsWith(weights: Float64Array): Pick<BlockPredictor, "logPriors" | "baseline"> {
    const logPriors = priorsFor(this.spec, weights).map(Math.log);
    // Complement scores have no prior in them, unless one is asked for by `priors` or another kind of term needs it.
    const ignored =
      !this.spec.settings.priors &&
      this.estimates.length > 0 &&
      this.estimates.every(({ estimate }) => estimate.ignoresPriors);
    return { logPriors, baseline: ignored ? weights.map((weight) => (weight > 0 ? 0 : -Infinity)) : logPriors };
  }

  bind({ byTerm }: ModelBatch): BlockScorer<unknown[]> {
    const bound = this.estimates.map(({ scorer }, t) => {
      const score = scorer.bind(byTerm[t]);
      return this.weights ? weighed(score, this.weights[t], this.labels.length) : score;
    });
    return (block, picks, count, joint) => {
      for (let t = 0; t < bound.length; t++) bound[t](block[t], picks, count, joint);
    };
  }

  /** Only a lone term of weight 1 knows the whole score, and so the winner. */
  bindScreen({ byTerm }: ModelBatch): BlockScreen<unknown[]> | undefined {
    const screen =
      byTerm.length === 1 && !this.weights
        ? this.estimates[0].scorer.bindScreen?.(byTerm[0], this.baseline)
        : undefined;
    return screen && (([block], best) => screen(block, best));
  }

  /** What was learned, for people to read. */
  describe(): Distribution[] {
    const placed = this.estimates.flatMap(({ term: { title, names }, estimate }, t) => {
      const { positions } = this.terms.list[t];
      return estimate.describe().map((distribution, j) => ({
        position: positions[j] ?? positions[0],
        distribution: { feature: title ?? names?.[j] ?? j, ...distribution },
      }));
    });
    return placed.sort((a, b) => a.position - b.position).map(({ distribution }) => distribution);
  }
}

/** One term's estimate. Its parameters can be large, so they wait until something is scored. */
export class TermEstimate {
  readonly term: PlacedTerm;
  readonly totals: readonly unknown[];
  readonly context: Context;
  readonly estimate: Estimate;
  #parameters: Shape | undefined;
  #scorer: Scorer | undefined;

  constructor(term: PlacedTerm, totals: readonly unknown[], context: Context) {
    this.term = term;
    this.totals = totals;
    this.context = context;
    this.estimate = term.likelihood(totals, context);
  }

  get parameters(): Shape {
    this.#parameters ??= this.estimate.parameters();
    return this.#parameters;
  }

  get scorer(): Scorer {
    const { weights, columns } = this.context;
    this.#scorer ??= this.term.scorers.block(this.parameters, { classes: weights.length, columns });
    return this.#scorer;
  }
}
