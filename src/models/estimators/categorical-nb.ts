import { brandOf } from "../../copies.js";
import type { Label, Labels } from "../../data/labels.js";
import type { NumericData } from "../../data/table.js";
import { MAX_CATEGORIES } from "../../limits.js";
import { nonNegative, oneOrList, orNull, readOptions, wholeNumber } from "../../options.js";
import { codesTerm } from "../../terms/categories/term.js";
import { type NumericInput, numericReader, perColumn } from "../columns/numeric.js";
import { Estimator, type FitOptions } from "../estimator.js";
import { type PriorOptions, priorRules, priorsOf } from "../priors.js";
import { ALPHAS } from "../spec.js";
import { Terms } from "../terms.js";

export interface CategoricalOptions extends PriorOptions {
  /** What is added to every count. Default 1. */
  readonly alpha?: number;
  /** The least number of categories: one number, or one for each column. */
  readonly minCategories?: number | readonly number[] | null;
}

/** Naive Bayes for categories coded 0, 1, 2, ... For named categories, use `NaiveBayes`. */
export class CategoricalNB<L extends Label = Label> extends Estimator<
  NumericData,
  NumericInput,
  CategoricalOptions,
  L
> {
  /** @internal */
  static override readonly brand = /* @__PURE__ */ brandOf("CategoricalNB");
  declare fit: <T extends Label>(X: NumericData, y: Labels<T>, options?: FitOptions) => CategoricalNB<T>;

  constructor(options: CategoricalOptions = {}) {
    const minCategories = orNull(oneOrList(wholeNumber(0, MAX_CATEGORIES)));
    const rules = { alpha: nonNegative, minCategories, ...priorRules };
    const settings = readOptions("CategoricalNB", options, rules, { alpha: 1, fitPrior: true });
    super({
      ...numericReader(),
      name: "CategoricalNB",
      settings,
      deriveOnly: Object.keys(rules),
      priors: priorsOf(settings),
      terms(columns) {
        const least = perColumn("minCategories", settings.minCategories ?? 0, columns);
        return Terms.of(codesTerm(columns, settings.alpha, least), columns);
      },
      grid: () => [{ alpha: ALPHAS }],
    });
  }
}
