// A fitted scikit-learn estimator's attributes are turned back into raw statistics, so the model can go on learning.

import { fail, show } from "../../errors.js";
import { isRecord } from "../../options.js";
import { CategoricalNB } from "../estimators/categorical-nb.js";
import { BernoulliNB, ComplementNB, MultinomialNB } from "../estimators/count-nb.js";
import { GaussianNB } from "../estimators/gaussian-nb.js";
import { loadFit } from "../file/model-file.js";
import type { Settings } from "../spec.js";
import type { Model } from "../types.js";

/** A fitted estimator, with arrays as nested lists. Names keep their Python spelling. */
export interface SklearnExport {
  /** `type(estimator).__name__` */
  readonly class: string;
  /** `estimator.get_params()` */
  readonly params: Readonly<Record<string, unknown>>;
  /** Those whose names end in an underscore. */
  readonly attributes: Readonly<Record<string, unknown>>;
}

/** Turns one of scikit-learn's five fitted naive Bayes estimators into a model that predicts the same. */
export function fromSklearn(exported: SklearnExport): Model {
  const classes = { GaussianNB, MultinomialNB, ComplementNB, BernoulliNB, CategoricalNB };
  if (!(isRecord(exported) && isRecord(exported.params) && isRecord(exported.attributes))) {
    fail("INVALID_MODEL", "fromSklearn takes an object with class, params and attributes.");
  }
  const { class: name, params, attributes } = exported;
  if (!Object.hasOwn(classes, name)) {
    fail("INVALID_MODEL", `fromSklearn takes ${Object.keys(classes).join(", ")}, not ${show(name)}.`);
  }
  const weights = attributes.class_count_;
  if (!Array.isArray(weights)) fail("INVALID_MODEL", "The estimator has no class_count_. Fit it before exporting it.");
  const statistics = statisticsOf(exported, weights);
  const restore = (model: Model): Model => {
    const file = {
      model: name,
      classes: attributes.classes_,
      classWeights: weights,
      columns: { count: attributes.n_features_in_, names: attributes.feature_names_in_ },
      statistics,
    };
    model.fitted = loadFit(file, model.spec);
    return model;
  };
  const blank: Model = new classes[name as keyof typeof classes]();
  const model = restore(blank.with(optionsOf(params)));
  if (!(model instanceof GaussianNB)) return model;
  // scikit-learn takes its epsilon from the last batch, unweighted, so it need not be the one that we would derive.
  const ratio = (attributes.epsilon_ as number) / model.epsilon;
  if (!(Math.abs(ratio - 1) > 1e-9 && ratio < Infinity)) return model;
  return restore(model.with({ varSmoothing: (params.var_smoothing as number) * ratio }));
}

function optionsOf({ force_alpha: forced, ...params }: Settings): Settings {
  const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  const options = Object.fromEntries(Object.entries(params).map(([name, value]) => [camelCase(name), value]));
  const floored = (alpha: unknown): unknown =>
    Array.isArray(alpha) ? alpha.map(floored) : Math.max(alpha as number, 1e-10);
  return forced === false ? { ...options, alpha: floored(options.alpha) } : options;
}

function statisticsOf({ class: name, attributes }: SklearnExport, weights: number[]): object[] {
  /** From a list per class to a list per feature. */
  const byFeature = (field: string, matrix = attributes[field]): number[][] => {
    if (!(Array.isArray(matrix) && matrix.length === weights.length && matrix.every(Array.isArray))) {
      fail("INVALID_MODEL", `The estimator's ${field} must hold one list for each class.`);
    }
    return (matrix[0] ?? []).map((_, j) => matrix.map((row) => row[j]));
  };
  if (name === "GaussianNB") {
    const variances = byFeature("var_");
    const m2 = (variance: number, c: number): number =>
      Math.max(0, variance - (attributes.epsilon_ as number)) * weights[c];
    return byFeature("theta_").map((means, j) => ({ counts: weights, means, m2: variances[j]?.map(m2) }));
  }
  if (name === "CategoricalNB") {
    const columns = Array.isArray(attributes.category_count_) ? attributes.category_count_ : [undefined];
    return columns.map((column) => ({ counts: byFeature("category_count_", column).flat() }));
  }
  const counts = byFeature("feature_count_").flat();
  return [{ counts: name === "BernoulliNB" ? counts.concat(counts.map(() => 0)) : counts }];
}
