import type { Shape } from "../parameters/shapes.js";
import { addRow } from "../parameters/tally.js";
import type { Context, Distribution, Estimate } from "../terms/likelihood.js";
import type { BlockScorer, BlockScreen, Scorer } from "../terms/scorer.js";
import type { BlockPredictor } from "../terms/scoring/posterior.js";
import { weighed } from "../terms/scoring/weighed.js";
import type { Calibration, Weighing } from "./calibration/calibration.js";
import { priorsFor } from "./priors.js";
import type { ModelSpec } from "./spec.js";
import type { ModelBatch, ModelBlock, PlacedTerm, Summary, Terms } from "./terms.js";

export interface TermWeights {
  /** By term. A term of weight 0 is not scored. */
  readonly weights: readonly number[];
  readonly baseline: Float64Array;
}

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
  /** Once the model is calibrated. */
  weighing: TermWeights | undefined;
  #gapWeighing: TermWeights | undefined;

  /** Throws if the settings do not suit the data. */
  constructor(spec: ModelSpec, terms: Terms, labels: readonly unknown[], summary: Summary) {
    const { weights, rows, totals } = summary;
    const unit = Math.min(weights.reduce((sum, weight) => sum + weight, 0) / rows, 1);
    this.spec = spec;
    this.terms = terms;
    this.labels = labels;
    this.summary = summary;
    this.estimates = terms.list.map(
      (term) =>
        new TermEstimate(
          term,
          term.positions.map((i) => totals[i]),
          { labels, weights, unit, names: term.names, columns: term.columns },
        ),
    );
    ({ logPriors: this.logPriors, baseline: this.baseline } = this.priorsWith(weights));
  }

  /** From now on, scores are weighed and offset. */
  calibrate(calibration: Calibration | undefined): this {
    if (!calibration) return this;
    this.calibration = calibration;
    const { members } = this.terms;
    this.weighing = this.#weigh(
      calibration,
      members.map(({ start }) => start),
    );
    this.#gapWeighing = undefined;
    this.baseline = this.weighing.baseline;
    return this;
  }

  /** For the rows that have a gap, in a blend. */
  get gapWeighing(): TermWeights | undefined {
    const { calibration, terms } = this;
    if (calibration && terms.gaps)
      this.#gapWeighing ??= this.#weigh(
        calibration.gaps,
        terms.members.map(({ gapStart = 0 }) => gapStart),
      );
    return this.#gapWeighing;
  }

  /** A member that the weighing lacks takes its weight from `starts`, and a class that it lacks has no offset. */
  #weigh(weighing: Weighing | undefined, starts: readonly number[]): TermWeights {
    const { members, memberOf } = this.terms;
    const baseline = this.logPriors.map((logPrior, c) => logPrior + (weighing?.offsets.get(this.labels[c]) ?? 0));
    const weights = this.estimates.map(({ estimate }, t) => {
      const weight = estimate.silent ? 0 : (weighing?.weights.get(members[memberOf[t]].name) ?? starts[memberOf[t]]);
      if (weight !== 0 && estimate.constant) addRow(baseline, estimate.constant(), 0, weight);
      return weight;
    });
    return { weights, baseline };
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

  bind(batch: ModelBatch): BlockScorer<ModelBlock> {
    const { weighing, estimates, terms } = this;
    const gappy = terms.gaps?.flagsOf(batch) && this.gapWeighing;
    const isScored = (t: number): boolean => weighing?.weights[t] !== 0 || Boolean(gappy?.weights[t]);
    const bound = estimates.map((estimate, t) => isScored(t) && estimate.scorer.bind(batch.byTerm[t]));
    const sumOf = (weights: readonly number[] | undefined): BlockScorer<ModelBlock> => {
      const scorers = bound.map(
        (score, t) => score && (weights ? weights[t] !== 0 && weighed(score, weights[t], this.labels.length) : score),
      );
      return ({ byTerm }, picks, count, joint) => {
        for (const [t, score] of scorers.entries()) if (score) score(byTerm[t], picks, count, joint);
      };
    };
    const whole = sumOf(weighing?.weights);
    if (!(gappy && terms.gaps)) return whole;
    return terms.gaps.split(
      batch,
      whole,
      sumOf(gappy.weights),
      gappy.baseline.map((start, c) => start - this.baseline[c] || 0),
    );
  }

  /** Only a lone term of weight 1 knows the whole score, and so the winner. */
  bindScreen({ byTerm }: ModelBatch): BlockScreen<ModelBlock> | undefined {
    const screen =
      byTerm.length === 1 && !this.weighing
        ? this.estimates[0].scorer.bindScreen?.(byTerm[0], this.baseline)
        : undefined;
    return screen && (({ byTerm: [block] }, best) => screen(block, best));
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
