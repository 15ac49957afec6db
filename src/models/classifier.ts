import type { Batch } from "../terms/batches/batch.js";
import type { Context, Distribution, Estimate, Shortcut } from "../terms/likelihood.js";
import {
  type BlockScorer,
  type BlockScreen,
  type HeldOutScorer,
  type ModelContributions,
  RunningTotal,
  type Scorer,
} from "../terms/scorer.js";
import { rowByRow } from "../terms/scoring/held-out.js";
import { asTheyAre, weighed } from "../terms/scoring/members.js";
import type { Predictor } from "../terms/scoring/posterior.js";
import type { Term } from "../terms/term.js";
import { type Calibration, weightOf } from "./calibration/calibration.js";
import { priorsFor } from "./priors.js";
import type { ModelSpec } from "./spec.js";
import { type ModelBatch, memberOf, type Summary, type Terms } from "./terms.js";

/** What a model's terms make of a summary. It keeps the summary's totals, so it is void once they change. */
export class Classifier implements Predictor<ModelBatch> {
  readonly logPriors: Float64Array;
  baseline: Float64Array;
  calibration: Calibration | undefined;
  readonly spec: ModelSpec;
  readonly terms: Terms;
  readonly labels: readonly unknown[];
  readonly summary: Summary;
  readonly estimates: readonly TermEstimate[];
  /** Each term's, once it is calibrated. */
  #weights: readonly number[] | undefined;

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
          { labels, weights, names: term.names },
        ),
    );
    ({ logPriors: this.logPriors, baseline: this.baseline } = this.priorsWith(weights));
  }

  /** From now on, scores are weighed and offset. */
  calibrate(calibration: Calibration | undefined): this {
    if (!calibration) return this;
    this.calibration = calibration;
    this.baseline = this.logPriors.map((logPrior, c) => logPrior + (calibration.offsets.get(this.labels[c]) ?? 0));
    this.#weights = this.terms.list.map((term) => weightOf(calibration, memberOf(term)));
    return this;
  }

  /** The priors, were the classes to have these weights. */
  priorsWith(weights: Float64Array): Pick<Predictor, "logPriors" | "baseline"> {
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
      return this.#weights ? weighed(score, this.#weights[t], this.labels.length) : score;
    });
    return (block, picks, count, joint) => {
      for (let t = 0; t < bound.length; t++) bound[t](block[t], picks, count, joint);
    };
  }

  /** Only a lone term of weight 1 knows the whole score, and so the winner. */
  bindScreen({ byTerm }: ModelBatch): BlockScreen<unknown[]> | undefined {
    const screen =
      byTerm.length === 1 && !this.#weights
        ? this.estimates[0].scorer.bindScreen?.(byTerm[0], this.baseline)
        : undefined;
    return screen && (([block], best) => screen(block, best));
  }

  /** `row` is as the model's spec has read it. */
  scoreRow(row: unknown, contributions: ModelContributions): void {
    let latest: unknown;
    for (let t = 0; t < this.estimates.length; t++) {
      const { term, scorer } = this.estimates[t];
      const encoded = this.terms.shares(t) ? latest : term.encoder.encodeRow(row);
      if (this.#weights) contributions.weigh(this.#weights[t], (parts) => scorer.scoreRow(encoded, parts));
      else scorer.scoreRow(encoded, contributions);
      latest = encoded;
    }
  }

  /** Each member's own scores, unweighed. Rows that it has `learned` are taken out, by every term that knows how. */
  bindMembers({ byTerm }: ModelBatch, learned: boolean): HeldOutScorer<unknown[]>[] {
    const bound = this.estimates.map((estimate, t) => ({
      t,
      member: memberOf(estimate.term),
      score: (learned && estimate.bindHeldOut(byTerm[t])) || asTheyAre(estimate.scorer.bind(byTerm[t])),
    }));
    return this.terms.members.map((name) => (block, own, weights, joint) => {
      for (const { t, member, score } of bound) if (member === name) score(block[t], own, weights, joint);
    });
  }

  /** For a batch of training rows. Nothing, if some term must be counted again for every row. */
  bindHeldOut({ byTerm }: ModelBatch): HeldOutScorer<unknown[]> | undefined {
    const bound = this.estimates.map((estimate, t) => estimate.bindHeldOut(byTerm[t]));
    if (!bound.every((score) => score !== undefined)) return undefined;
    return (block, own, weights, joint) => {
      for (let t = 0; t < bound.length; t++) bound[t](block[t], own, weights, joint);
    };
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
class TermEstimate {
  readonly term: Term;
  readonly totals: readonly unknown[];
  readonly estimate: Estimate;
  readonly #context: Context;
  #scorer: Scorer | undefined;
  #shortcut: Shortcut | undefined;

  constructor(term: Term, totals: readonly unknown[], context: Context) {
    this.term = term;
    this.totals = totals;
    this.estimate = term.likelihood(totals, context);
    this.#context = context;
  }

  get scorer(): Scorer {
    this.#scorer ??= this.term.scorer(this.estimate.parameters(), this.term.names);
    return this.#scorer;
  }

  bindHeldOut(batch: Batch): HeldOutScorer | undefined {
    this.#shortcut ??= this.estimate.leaveOneOut?.() ?? this.#bySubtracting();
    const shortcut = this.#shortcut;
    if (!shortcut) return this.scorer.bindHeldOut?.(batch);
    const read = this.term.statistic.heldRows(batch, this.totals);
    return rowByRow(this.#context.weights.length, (block, index, own, weight, sums) =>
      shortcut(read(block, index, own, weight), own, weight, sums),
    );
  }

  /** Any likelihood of a small statistic can take the row out of the totals, and estimate again. */
  #bySubtracting(): Shortcut | undefined {
    const { term, totals } = this;
    const { totalsOf, subtract } = term.statistic;
    const { weights } = this.#context;
    if (!totalsOf) return undefined;
    return (row, own, weight, joint) => {
      const rest = totalsOf(row, own, weight, weights.length);
      if (rest.some((part, j) => subtract(totals[j], part) === "lost")) return false;
      const context = { ...this.#context, weights: weights.with(own, weights[own] - weight) };
      new TermEstimate(term, rest, context).scorer.scoreRow(row, new RunningTotal(joint));
      return true;
    };
  }
}
