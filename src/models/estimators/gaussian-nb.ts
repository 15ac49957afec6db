import { brandOf } from "../../copies.js";
import type { Label, Labels } from "../../data/labels.js";
import type { NumericData } from "../../data/table.js";
import { nonNegative, readOptions } from "../../options.js";
import { gaussianTerm } from "../../terms/gaussian/term.js";
import type { NormalDistribution } from "../../terms/likelihood.js";
import { type NumericInput, numericReader } from "../columns/numeric.js";
import { Estimator, type FitOptions } from "../estimator.js";
import { type Priors, probabilities } from "../priors.js";
import { Terms } from "../terms.js";

export interface GaussianOptions {
  /** The share of the widest column's variance that is added to every variance. Default 1e-9. */
  readonly varSmoothing?: number;
  readonly priors?: Priors;
}

/** Naive Bayes for measurements: each column is normal within each class. */
export class GaussianNB<L extends Label = Label> extends Estimator<NumericData, NumericInput, GaussianOptions, L> {
  /** @internal */
  static override readonly brand = /* @__PURE__ */ brandOf("GaussianNB");
  declare fit: <T extends Label>(X: NumericData, y: Labels<T>, options?: FitOptions) => GaussianNB<T>;

  constructor(options: GaussianOptions = {}) {
    const rules = { varSmoothing: nonNegative, priors: probabilities };
    const settings = readOptions("GaussianNB", options, rules, { varSmoothing: 1e-9 });
    const { varSmoothing, priors } = settings;
    super({
      ...numericReader(),
      name: "GaussianNB",
      settings,
      deriveOnly: ["varSmoothing", "priors"],
      priors: priors ?? undefined,
      terms: (columns) => Terms.of(gaussianTerm(columns, { varSmoothing, relativeTo: "widest" }), columns),
      grid: () => [{ varSmoothing: [1e-9, 1e-12, 1e-11, 1e-10, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1] }],
    });
  }

  /** The means, by class and then column. */
  get theta(): number[][] {
    return this.#byClass("means");
  }

  /** The variances with `epsilon` added, by class and then column. */
  get var(): number[][] {
    return this.#byClass("variances");
  }

  /** What smoothing adds to every variance. */
  get epsilon(): number {
    return this.#distributions()[0].epsilon;
  }

  #distributions(): NormalDistribution[] {
    return this.fitted.describe() as NormalDistribution[];
  }

  #byClass(field: "means" | "variances"): number[][] {
    const distributions = this.#distributions();
    return this.classes.map((_, c) => distributions.map((distribution) => distribution[field][c]));
  }
}
