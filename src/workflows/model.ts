// From options and a file's columns to an unfitted model.

import { fail, showSome } from "../errors.js";
import type { OpenFile } from "../io/columns/schema.js";
import { advice, option } from "../messages.js";
import type { ColumnType } from "../models/columns/column-types.js";
import type { AnyModel } from "../models/estimator.js";
import { BlendNB } from "../models/estimators/blend-nb.js";
import { CategoricalNB } from "../models/estimators/categorical-nb.js";
import { BernoulliNB, ComplementNB, MultinomialNB } from "../models/estimators/count-nb.js";
import { GaussianNB } from "../models/estimators/gaussian-nb.js";
import { NaiveBayes } from "../models/estimators/naive-bayes.js";
import { PatternNB } from "../models/estimators/pattern-nb.js";
import { TextNB } from "../models/estimators/text-nb.js";
import { Dataset } from "./dataset/dataset.js";
import type { Input } from "./dataset/input.js";
import { type ColumnChoices, cellType, type Roles, rolesToLearn } from "./dataset/roles.js";
import type { GivenType, ModelName, ModelOptions } from "./options.js";
import { SETTINGS } from "./rules.js";
import { sparseModelName } from "./sparse.js";

/** Of a list of values, the model takes the first. */
type ModelChoices = ModelOptions<number | readonly number[]>;

const NUMERIC_MODELS = {
  gaussian: GaussianNB,
  categorical: CategoricalNB,
  multinomial: MultinomialNB,
  complement: ComplementNB,
  bernoulli: BernoulliNB,
  pattern: PatternNB,
};

/** Opens a source to learn from, with the model that the options ask for. */
export function openToLearn(
  input: Input,
  options: ColumnChoices & ModelChoices,
): Promise<{ dataset: Dataset; model: AnyModel }> {
  const { model: asked = "auto" } = options;
  return input.open((file) => {
    const roles = rolesToLearn(file, options);
    const name = file.sparse ? sparseModelName(asked, file.sparse, file.name) : asked;
    const model = withSettings(modelFor(name, file, roles), name, options);
    return { dataset: new Dataset(file, roles), model: options.calibrate ? model.calibrating() : model };
  });
}

export function modelFor(
  model: ModelName,
  { schema, source, name: file }: OpenFile,
  { features, types }: Roles,
): AnyModel {
  const chosen = [...types].filter(([name, type]) => type !== "number" && features.includes(name));
  if (model === "auto" || model === "blend") {
    const options = { columns: Object.fromEntries(chosen) as Record<string, ColumnType | "ignore"> };
    return model === "auto" ? new NaiveBayes(options) : new BlendNB(options);
  }
  const auto = option("model", "auto");
  for (const [name, type] of chosen) {
    if (needsAuto(type)) fail("INVALID_OPTION", advice`${option("types", { [name]: type })} needs ${auto}.`);
  }

  const words = features.filter((name) => (schema.role(name) ?? "number") !== "number");
  if (words.length === 0) return new NUMERIC_MODELS[model]();
  if (model === "categorical") {
    for (const name of features) schema.choose(name, model);
    return new NaiveBayes({ columns: Object.fromEntries(features.map((name) => [name, model])) });
  }
  if (features.length === 1 && model !== "gaussian" && model !== "pattern") {
    schema.choose(features[0], "text");
    // Unnamed columns that are first filled late hold only what spilled over.
    if (source.format === "delimited") schema.fallback = "skip";
    return new TextNB({ model });
  }
  const problem = advice`${option("model", model)} takes numbers, but ${file} has other values in ${showSome(words)}`;
  return fail("INVALID_DATA", advice`${problem}. Leave those out with ${option("ignore")}, or use ${auto}.`);
}

/** The likelihood that such cells get by default says only what they hold. Any other needs a model that mixes them. */
function needsAuto(type: GivenType): boolean {
  return type !== "ignore" && type !== cellType(type) && type !== new NaiveBayes().options.numeric;
}

function withSettings(model: AnyModel, name: ModelName, options: ModelChoices): AnyModel {
  const given = (["numeric", ...SETTINGS] as const).filter((setting) => options[setting] !== undefined);
  const foreign = given.find((setting) => !(setting in model.spec.settings));
  if (foreign) fail("INVALID_OPTION", advice`${option(foreign)} does not apply to ${option("model", name)}.`);
  return model.with(Object.fromEntries(given.map((setting) => [setting, [options[setting]].flat()[0]])));
}
