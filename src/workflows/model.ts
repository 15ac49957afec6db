// From options and a file's columns to an unfitted model.

import { fail, showSome } from "../errors.js";
import type { OpenFile } from "../io/columns/schema.js";
import { advice, type Message, option } from "../messages.js";
import { CALIBRATES } from "../models/calibration/provided.js";
import type { ColumnType } from "../models/columns/column-types.js";
import type { AnyModel } from "../models/estimator.js";
import { BlendNB } from "../models/estimators/blend-nb.js";
import { CategoricalNB } from "../models/estimators/categorical-nb.js";
import { BernoulliNB, ComplementNB, MultinomialNB } from "../models/estimators/count-nb.js";
import { GaussianNB } from "../models/estimators/gaussian-nb.js";
import { NaiveBayes } from "../models/estimators/naive-bayes.js";
import { PatternNB } from "../models/estimators/pattern-nb.js";
import { TextNB } from "../models/estimators/text-nb.js";
import { TEXT_MODELS, type TextModel } from "../terms/text/models.js";
import { Dataset } from "./dataset/dataset.js";
import type { Input } from "./dataset/input.js";
import { type ColumnChoices, type Roles, rolesToLearn } from "./dataset/roles.js";
import { isLikelihood, misfitOfBlend, TERM_OPTIONS } from "./fallback.js";
import { type CandidateOptions, type NamedModel, SETTINGS } from "./options/models.js";
import { sparseModelName } from "./sparse.js";
import { givenTextOptions, textSettings } from "./text.js";

const NUMERIC_MODELS = {
  gaussian: GaussianNB,
  categorical: CategoricalNB,
  multinomial: MultinomialNB,
  complement: ComplementNB,
  bernoulli: BernoulliNB,
  pattern: PatternNB,
};

/** An unfitted model, as the options ask for it. */
export interface Choice {
  readonly model: AnyModel;
  /** Why `auto` is naive Bayes, if it is. */
  readonly fallback?: Message;
}

/** Opens a source to learn from, with the model that the options ask for. Of a list, it takes the first value. */
export function openToLearn(
  input: Input,
  options: ColumnChoices & CandidateOptions,
): Promise<Choice & { dataset: Dataset }> {
  // Options that clash are refused before the source is opened.
  textSettings(options);
  return input.open((file) => {
    const roles = rolesToLearn(file, options);
    const choice = chooseModel({ file, roles }, options);
    return { dataset: new Dataset(file, roles), ...choice };
  });
}

/** `obstacle` says why the blend cannot do the caller's job, if it cannot. Only `auto` heeds it. */
export function chooseModel(
  { file, roles }: Pick<Dataset, "file" | "roles">,
  options: CandidateOptions,
  obstacle?: Message,
): Choice {
  const { model: asked = "auto" } = options;
  if (asked !== "auto") return { model: modelToLearn(asked, file, roles, options) };
  const fallback = misfitOfBlend(file, roles, options) ?? obstacle;
  return { model: modelToLearn(fallback ? "naive" : "blend", file, roles, options), fallback };
}

function modelToLearn(asked: NamedModel, file: OpenFile, roles: Roles, options: CandidateOptions): AnyModel {
  const name = file.sparse ? sparseModelName(asked, file.sparse, file.name) : asked;
  const plain = withSettings(modelFor(name, file, roles), options);
  checkTextOptions(asked, file, roles, options);
  const model = plain.with(textSettings(options));
  return options.calibrate ? model.calibrating(CALIBRATES) : model;
}

function modelFor(model: NamedModel, file: OpenFile, roles: Roles): AnyModel {
  const { schema } = file;
  const { features, types } = roles;
  const chosen = [...types].filter(([name, type]) => type !== "number" && features.includes(name));
  if (model === "naive" || model === "blend") {
    const options = { columns: Object.fromEntries(chosen) as Record<string, ColumnType | "ignore"> };
    return model === "naive" ? new NaiveBayes(options) : new BlendNB(options);
  }
  for (const [name, type] of chosen) {
    if (!isLikelihood(type) || type === new NaiveBayes().options.numeric) continue;
    fail("INVALID_OPTION", advice`${option("types", { [name]: type })} needs ${option("model", "naive")}.`);
  }

  const words = features.filter((name) => (schema.role(name) ?? "number") !== "number");
  if (words.length === 0) return new NUMERIC_MODELS[model]();
  if (model === "categorical") {
    for (const name of features) schema.choose(name, model);
    return new NaiveBayes({ columns: Object.fromEntries(features.map((name) => [name, model])) });
  }
  if (isTextModel(model) && (features.length === 1 || words.some((name) => schema.role(name) === "text"))) {
    return textModelFor(model, file, roles);
  }
  const problem = advice`${option("model", model)} takes numbers, but ${file.name} has other values in ${showSome(words)}`;
  const auto = option("model", "auto");
  const asText = isTextModel(model) ? advice` If they are text, pass ${option("types", { [words[0]]: "text" })}.` : "";
  return fail("INVALID_DATA", advice`${problem}. Leave those out with ${option("ignore")}, or use ${auto}.${asText}`);
}

function isTextModel(model: NamedModel): model is TextModel {
  return (TEXT_MODELS as NamedModel[]).includes(model);
}

/** Reads every feature as text, since a short title can look like a category. */
function textModelFor(
  model: TextModel,
  { schema, source, name: file }: OpenFile,
  { features, types }: Roles,
): AnyModel {
  const others = features.filter((name) => schema.role(name) === "number" || types.get(name) === "categorical");
  if (features.length > 1 && others.length > 0) {
    const problem = advice`${option("model", model)} takes numbers or text, but ${file} has text beside ${showSome(others)}`;
    const remedy = advice`Leave those out with ${option("ignore")}, or use ${option("model", "auto")}`;
    fail("INVALID_DATA", advice`${problem}. ${remedy}.`);
  }
  for (const name of features) schema.choose(name, "text");
  // Unnamed columns that are first filled late hold only what spilled over.
  if (source.format === "delimited") schema.fallback = "skip";
  if (features.length === 1) return new TextNB({ model });
  // A key that only later records have is text too.
  schema.fallback ??= "text";
  return new NaiveBayes({ text: model });
}

/** Refuses an option of text that would change nothing. */
function checkTextOptions(model: NamedModel, file: OpenFile, { features }: Roles, options: CandidateOptions): void {
  const given = givenTextOptions(options);
  if (given.length === 0) return;
  const follows = (name: string): boolean =>
    model === "naive" || isTextModel(model) || (model === "blend" && !TERM_OPTIONS.some((each) => each === name));
  const foreign = given.find((name) => !follows(name));
  if (foreign) {
    const reason = model === "blend" ? "which always counts words and pairs of words" : "which reads no text";
    const problem = advice`${option(foreign)} does not apply to ${option("model", model)}, ${reason}`;
    fail("INVALID_OPTION", advice`${problem}. Use ${option("model", "naive")}, multinomial, complement or bernoulli.`);
  }
  if (features.some((name) => file.schema.role(name) === "text")) return;
  const likeliest = features.find((name) => file.schema.role(name) !== "number");
  const remedy = likeliest ? advice` If it has one, name it, as in ${option("types", { [likeliest]: "text" })}.` : "";
  fail("INVALID_OPTION", advice`${option(given[0])} is for text columns, and none was found in ${file.name}.${remedy}`);
}

function withSettings(model: AnyModel, options: CandidateOptions): AnyModel {
  const { model: name = "auto" } = options;
  const given = (["numeric", ...SETTINGS] as const).filter((setting) => options[setting] !== undefined);
  // A NaiveBayes of several texts has no more use for a setting than the model of one.
  const { settings } = (model.spec.settings.text ? new TextNB() : model).spec;
  const foreign = given.find((setting) => !(setting in settings));
  if (foreign) fail("INVALID_OPTION", advice`${option(foreign)} does not apply to ${option("model", name)}.`);
  return model.with(Object.fromEntries(given.map((setting) => [setting, [options[setting]].flat()[0]])));
}
