// A fitted scikit-learn estimator's attributes are turned back into raw statistics, so the model can go on learning.

import { fail, show } from "../../errors.js";
import { isRecord } from "../../options.js";
import { settingOf } from "../../terms/likelihood.js";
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

/**
 * Turns one of scikit-learn's five fitted naive Bayes estimators into a model that predicts the same. It takes the JSON
 * text that Python wrote, or the parsed object.
 */
export function fromSklearn(json: SklearnExport | string): Model {
  const classes = { GaussianNB, MultinomialNB, ComplementNB, BernoulliNB, CategoricalNB };
  const exported = typeof json === "string" ? parsePython(json) : json;
  if (!(isRecord(exported) && isRecord(exported.params) && isRecord(exported.attributes))) {
    fail("INVALID_MODEL", "fromSklearn takes an object with class, params and attributes.");
  }
  const { class: name, params, attributes } = exported;
  if (!Object.hasOwn(classes, name)) {
    fail("INVALID_MODEL", `fromSklearn takes ${Object.keys(classes).join(", ")}, not ${show(name)}.`);
  }
  const weights = classWeightsOf(exported);
  const blank: Model = new classes[name as keyof typeof classes]();
  const restore = (statistics: object[], changes: Settings = {}): Model => {
    const model = blank.with({ ...optionsOf(params), ...changes });
    const columns = { count: attributes.n_features_in_, names: attributes.feature_names_in_ };
    const file = { model: name, classes: attributes.classes_, classWeights: weights, columns, statistics };
    model.fitted = loadFit(file, model.spec);
    return model;
  };
  if (name === "GaussianNB") return importGaussian(exported, weights, restore);
  if (name === "CategoricalNB") return importCategorical(exported, weights, restore);
  const counts = byFeature("feature_count_", attributes.feature_count_, weights).flat();
  return restore([{ counts: name === "BernoulliNB" ? counts.concat(counts.map(() => 0)) : counts }]);
}

type Restore = (statistics: object[], changes?: Settings) => Model;

/** Python writes -Infinity and NaN, which are not JSON. They occur only in attributes that we derive again. */
function parsePython(text: string): SklearnExport {
  try {
    return JSON.parse(
      text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?Infinity|NaN/g, (token) => (token[0] === '"' ? token : "null")),
    );
  } catch (cause) {
    return fail("INVALID_MODEL", "The exported estimator is not valid JSON.", cause);
  }
}

/** Far too little to change any sum. */
const NEGLIGIBLE = 1e-100;

/**
 * `partial_fit` is told of classes that may have had no row yet. We never predict a class of weight 0, and neither does
 * scikit-learn where it learns its priors. Elsewhere it may, so there such a class gets a negligible weight.
 */
function classWeightsOf({ class: name, params, attributes }: SklearnExport): number[] {
  const counts = attributes.class_count_;
  if (!Array.isArray(counts)) fail("INVALID_MODEL", "The estimator has no class_count_. Fit it before exporting it.");
  const learnsPriors = name !== "ComplementNB" && params.fit_prior !== false && !(params.class_prior ?? params.priors);
  return counts.map((count) => (count === 0 && !learnsPriors ? NEGLIGIBLE : count));
}

function optionsOf({ force_alpha: forced, ...params }: Settings): Settings {
  const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  const options = Object.fromEntries(Object.entries(params).map(([name, value]) => [camelCase(name), value]));
  const floored = (alpha: unknown): unknown =>
    Array.isArray(alpha) ? alpha.map(floored) : Math.max(alpha as number, 1e-10);
  return forced === false || forced === "warn" ? { ...options, alpha: floored(options.alpha) } : options;
}

/** From a list for each class to a list for each feature. */
function byFeature(field: string, matrix: unknown, { length: classes }: readonly number[]): number[][] {
  if (!(Array.isArray(matrix) && matrix.length === classes && matrix.every(Array.isArray))) {
    fail("INVALID_MODEL", `The estimator's ${field} must hold one list for each class.`);
  }
  return (matrix[0] ?? []).map((_, j) => matrix.map((row) => row[j]));
}

/**
 * scikit-learn takes `epsilon_` from the last batch alone, and `var_` holds a mixture of earlier ones, so it may even
 * be the smaller. We keep `var_` whole: the smoothing is as much of `epsilon_` as every variance has room for.
 */
function importGaussian({ params, attributes }: SklearnExport, weights: number[], restore: Restore): Model {
  const variances = byFeature("var_", attributes.var_, weights);
  const least = variances.reduce(
    (bound, column) => column.reduce((low, variance, c) => (weights[c] > 0 && variance < low ? variance : low), bound),
    attributes.epsilon_ as number,
  );
  if (least < 0)
    fail("INVALID_MODEL", "The estimator has a negative variance in var_, and so predicts nothing. Refit it.");
  const statistics = byFeature("theta_", attributes.theta_, weights).map((means, j) => ({
    counts: weights,
    means,
    m2: variances[j]?.map((variance, c) => Math.max(0, variance - least) * weights[c]),
  }));
  const widest = (restore(statistics, { varSmoothing: 1 }) as GaussianNB).epsilon;
  const agrees = widest === 0 || Math.abs((params.var_smoothing as number) * widest - least) <= 1e-9 * least;
  return restore(statistics, agrees ? {} : { varSmoothing: least / widest });
}

/** A code that only rows of weight 0 have is still one of scikit-learn's categories. */
function importCategorical({ attributes }: SklearnExport, weights: number[], restore: Restore): Model {
  const listed = Array.isArray(attributes.category_count_) ? attributes.category_count_ : [undefined];
  const columns = listed.map((column) => byFeature("category_count_", column, weights));
  const statistics = columns.map((column) => ({ counts: column.flat() }));
  const given = restore(statistics);
  const least = (given as CategoricalNB).options.minCategories;
  const explained = columns.every(
    (column, j) => column.at(-1)?.some(Boolean) || column.length === settingOf(least ?? 0, j),
  );
  return explained ? given : restore(statistics, { minCategories: columns.map(({ length }) => length) });
}
