// From flags to a model and to a splitter.

import { fail, show, showSome } from "../errors.js";
import type { OpenFile } from "../io/columns/schema.js";
import type { AnyModel } from "../models/estimator.js";
import { CategoricalNB } from "../models/estimators/categorical-nb.js";
import { BernoulliNB, ComplementNB, MultinomialNB } from "../models/estimators/count-nb.js";
import { GaussianNB } from "../models/estimators/gaussian-nb.js";
import { NaiveBayes, type NaiveBayesOptions } from "../models/estimators/naive-bayes.js";
import { PatternNB } from "../models/estimators/pattern-nb.js";
import { TextNB } from "../models/estimators/text-nb.js";
import { holdout } from "../validation/splitters/holdout.js";
import * as splitters from "../validation/splitters/splitters.js";
import { Dataset } from "../workflows/dataset/dataset.js";
import { type Roles, rolesToLearn } from "../workflows/dataset/roles.js";
import { type Flags, SETTINGS } from "./flags.js";
import type { DataFile } from "./input.js";

const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** Opens a file to learn from, with the model that the flags ask for. */
export async function openToLearn(data: DataFile, flags: Flags): Promise<{ dataset: Dataset; model: AnyModel }> {
  const file = await data.open();
  try {
    const roles = rolesToLearn(file, flags);
    return { dataset: new Dataset(file, roles), model: withSettings(blankModel(file, roles, flags), flags) };
  } catch (error) {
    await file.close();
    throw error;
  }
}

function blankModel({ schema, name: file }: OpenFile, { features, types }: Roles, flags: Flags): AnyModel {
  const { model = "auto" } = flags;
  const chosen = [...types].filter(([name, type]) => type !== "number" && features.includes(name));
  if (model === "auto") {
    return new NaiveBayes({ columns: Object.fromEntries(chosen) as NaiveBayesOptions["columns"] });
  }
  const binned = chosen.find(([, type]) => type === "binned");
  if (binned) fail("INVALID_OPTION", `--type ${show(binned[0])}=binned needs --model auto.`);

  const words = features.filter((name) => (schema.role(name) ?? "number") !== "number");
  if (words.length === 0) {
    const classes = {
      gaussian: GaussianNB,
      categorical: CategoricalNB,
      multinomial: MultinomialNB,
      complement: ComplementNB,
      bernoulli: BernoulliNB,
      pattern: PatternNB,
    };
    return new classes[model]();
  }
  if (model === "categorical") {
    for (const name of features) schema.choose(name, model);
    return new NaiveBayes({ columns: Object.fromEntries(features.map((name) => [name, model])) });
  }
  if (features.length === 1 && model !== "gaussian" && model !== "pattern") {
    schema.choose(features[0], "text");
    return new TextNB({ model });
  }
  const problem = `--model ${model} takes numbers, but ${file} has other values in ${showSome(words)}`;
  return fail("INVALID_DATA", `${problem}. Leave those out with --ignore, or use --model auto.`);
}

function withSettings(model: AnyModel, flags: Flags): AnyModel {
  const given = [["numeric", flags.numeric] as const, ...SETTINGS.map((name) => [name, flags[name]?.[0]] as const)];
  const settings = given.filter(([, value]) => value !== undefined);
  for (const [name] of settings) {
    if (!(name in model.spec.settings))
      fail("INVALID_OPTION", `${flagOf(name)} does not apply to --model ${flags.model}.`);
  }
  return model.with(Object.fromEntries(settings));
}

export function splitterFor(flags: Flags): splitters.Splitter {
  const { folds = 10, testSize, repeats, seed = 0, shuffle, stratify = true, group, timeSeries } = flags;
  const given = {
    "--folds": flags.folds !== undefined && folds !== "loo",
    "--folds loo": folds === "loo",
    "--test-size": testSize !== undefined,
    "--repeats": repeats !== undefined,
    "--seed": flags.seed !== undefined,
    "--no-shuffle": shuffle === false,
    "--group": group !== undefined,
    "--time-series": timeSeries === true,
  };
  /** Whether `flag` is given. If so, it goes with no others but those `allowed`. */
  const rules = (flag: keyof typeof given, ...allowed: (keyof typeof given)[]): boolean => {
    const clash = Object.entries(given).find(([other, set]) => set && ![flag, ...allowed].includes(other as never));
    if (given[flag] && clash) fail("INVALID_OPTION", `${flag} cannot go with ${clash[0]}.`);
    return given[flag];
  };
  const k = folds as number;
  if (rules("--folds loo", "--no-shuffle", "--seed")) return splitters.leaveOneOut();
  if (rules("--group", "--folds", "--no-shuffle")) return splitters.groupKFold(k);
  if (rules("--time-series", "--folds", "--no-shuffle")) return splitters.timeSeriesSplit(k);
  if (rules("--test-size", "--seed")) return holdout(testSize as number, { seed, stratify });
  if (rules("--repeats", "--folds", "--seed")) {
    return (stratify ? splitters.repeatedStratifiedKFold : splitters.repeatedKFold)(k, { repeats, seed });
  }
  return (stratify ? splitters.stratifiedKFold : splitters.kFold)(k, shuffle === false ? {} : { seed });
}
