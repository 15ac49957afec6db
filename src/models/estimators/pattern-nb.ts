import { brandOf } from "../../copies.js";
import type { Label, Labels } from "../../data/labels.js";
import type { NumericData } from "../../data/table.js";
import { nonNegative, type Rule, readOptions } from "../../options.js";
import { patternTerm } from "../../terms/categories/term.js";
import type { Counts } from "../../terms/counts/counts.js";
import { type NumericInput, numericReader } from "../columns/numeric.js";
import { Estimator, type FitOptions } from "../estimator.js";
import { type Priors, probabilities } from "../priors.js";
import { ALPHAS } from "../spec.js";
import { Terms } from "../terms.js";

export interface PatternOptions {
  /** Values are rounded to multiples of this. Default 1. */
  readonly width?: number;
  /** What is added to every count. Default 1. */
  readonly alpha?: number;
  readonly priors?: Priors;
}

/** Rounds each row, and treats the whole rounded row as one category. */
export class PatternNB<L extends Label = Label> extends Estimator<NumericData, NumericInput, PatternOptions, L> {
  /** @internal */
  static override readonly brand = /* @__PURE__ */ brandOf("PatternNB");
  declare fit: <T extends Label>(X: NumericData, y: Labels<T>, options?: FitOptions) => PatternNB<T>;

  constructor(options: PatternOptions = {}) {
    const width: Rule = { expected: "a number above 0", accepts: (value) => value !== 0 && nonNegative.accepts(value) };
    const rules = { width, alpha: nonNegative, priors: probabilities };
    const settings = readOptions("PatternNB", options, rules, { width: 1, alpha: 1 });
    super({
      ...numericReader(),
      name: "PatternNB",
      settings,
      deriveOnly: ["alpha", "priors"],
      priors: settings.priors ?? undefined,
      terms: (columns) => Terms.of(patternTerm(settings.width, settings.alpha), columns),
      grid: () => [{ width: [1, 0.5, 2, 4].map((factor) => factor * settings.width), alpha: ALPHAS }],
    });
  }

  /** How many different patterns the training rows have. */
  get patterns(): number {
    return (this.fitted.summary.totals[0] as Counts).seen().length;
  }
}
