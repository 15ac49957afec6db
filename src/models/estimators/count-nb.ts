// scikit-learn's three models over counts.

import { brandOf } from "../../copies.js";
import type { Label, Labels } from "../../data/labels.js";
import type { NumericData } from "../../data/table.js";
import { fail } from "../../errors.js";
import { flag, nonNegative, oneOrList, type Rule, readOptions } from "../../options.js";
import { bernoulli } from "../../terms/counts/bernoulli.js";
import { complement } from "../../terms/counts/complement.js";
import type { FeatureLikelihood } from "../../terms/counts/feature-likelihood.js";
import { multinomial } from "../../terms/counts/multinomial.js";
import { countsTerm } from "../../terms/counts/term.js";
import type { PerColumn } from "../../terms/likelihood.js";
import { type NumericInput, numericReader, perColumn } from "../columns/numeric.js";
import { Estimator, type FitOptions } from "../estimator.js";
import { type PriorOptions, type Priors, priorRules, priorsOf, probabilities } from "../priors.js";
import { ALPHAS, type ModelSpec, type Settings } from "../spec.js";
import { Terms } from "../terms.js";

export interface MultinomialOptions extends PriorOptions {
  /** What is added to every count: one number, or one for each column. Default 1. */
  readonly alpha?: number | readonly number[];
}

export interface ComplementOptions extends MultinomialOptions {
  /** Scales each class's weights to sum to 1. Default false. */
  readonly norm?: boolean;
  /** Priors that count in the scores. As in scikit-learn, `classPrior` and the class frequencies do not. */
  readonly priors?: Priors;
}

export interface BernoulliOptions extends MultinomialOptions {
  /** A cell above this is present. Default 0. With `null`, cells must already run from 0 to 1. */
  readonly binarize?: number | null;
}

/** Naive Bayes for counts, such as those of words. */
export class MultinomialNB<L extends Label = Label> extends Estimator<
  NumericData,
  NumericInput,
  MultinomialOptions,
  L
> {
  /** @internal */
  static override readonly brand = /* @__PURE__ */ brandOf("MultinomialNB");
  declare fit: <T extends Label>(X: NumericData, y: Labels<T>, options?: FitOptions) => MultinomialNB<T>;

  constructor(options: MultinomialOptions = {}) {
    const settings = readOptions("MultinomialNB", options, countRules(), DEFAULTS);
    super(countSpec("MultinomialNB", settings, multinomial));
  }
}

/** A multinomial that learns each class from all the others, which suits classes of unequal size. */
export class ComplementNB<L extends Label = Label> extends Estimator<NumericData, NumericInput, ComplementOptions, L> {
  /** @internal */
  static override readonly brand = /* @__PURE__ */ brandOf("ComplementNB");
  declare fit: <T extends Label>(X: NumericData, y: Labels<T>, options?: FitOptions) => ComplementNB<T>;

  constructor(options: ComplementOptions = {}) {
    const rules = { ...countRules(), norm: flag, priors: probabilities };
    const settings = readOptions("ComplementNB", options, rules, { ...DEFAULTS, norm: false });
    if (settings.norm && [settings.alpha].flat().includes(0)) fail("INVALID_OPTION", "norm needs alpha above 0.");
    const spec = countSpec("ComplementNB", settings, (alpha) => complement(alpha, settings.norm));
    super({ ...spec, deriveOnly: [...spec.deriveOnly, "norm", "priors"] });
  }
}

/** Naive Bayes for features that are present or absent. */
export class BernoulliNB<L extends Label = Label> extends Estimator<NumericData, NumericInput, BernoulliOptions, L> {
  /** @internal */
  static override readonly brand = /* @__PURE__ */ brandOf("BernoulliNB");
  declare fit: <T extends Label>(X: NumericData, y: Labels<T>, options?: FitOptions) => BernoulliNB<T>;

  constructor(options: BernoulliOptions = {}) {
    const binarize: Rule = { expected: "a number or null", accepts: (x) => x === null || Number.isFinite(x) };
    const settings = readOptions("BernoulliNB", options, { ...countRules(), binarize }, { ...DEFAULTS, binarize: 0 });
    super(countSpec("BernoulliNB", settings, bernoulli));
  }
}

const DEFAULTS = { alpha: 1, fitPrior: true };

function countRules(): Record<keyof MultinomialOptions, Rule> {
  return { alpha: oneOrList(nonNegative), ...priorRules };
}

function countSpec(
  name: string,
  settings: Settings & BernoulliOptions & { readonly alpha: PerColumn },
  likelihood: (alpha: PerColumn) => FeatureLikelihood,
): ModelSpec {
  return {
    ...numericReader(),
    name,
    settings,
    deriveOnly: ["alpha", "fitPrior", "classPrior"],
    priors: priorsOf(settings),
    terms: (columns) =>
      Terms.of(
        countsTerm(columns, settings.binarize, likelihood(perColumn("alpha", settings.alpha, columns))),
        columns,
      ),
    grid: () => [{ alpha: ALPHAS }],
  };
}
