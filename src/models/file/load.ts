import type { Label } from "../../data/labels.js";
import { fail, show } from "../../errors.js";
import type { LoadOptions } from "../estimator.js";
import { BlendNB } from "../estimators/blend-nb.js";
import { CategoricalNB } from "../estimators/categorical-nb.js";
import { BernoulliNB, ComplementNB, MultinomialNB } from "../estimators/count-nb.js";
import { GaussianNB } from "../estimators/gaussian-nb.js";
import { NaiveBayes } from "../estimators/naive-bayes.js";
import { PatternNB } from "../estimators/pattern-nb.js";
import { TextNB } from "../estimators/text-nb.js";
import type { Model } from "../types.js";
import { openModelFile } from "./model-file.js";

/** Opens a saved model of any class, from its JSON text or the parsed object. `L` is the type of its labels, unchecked. */
export function loadModel<L extends Label = Label>(json: string | object, options: LoadOptions = {}): Model<L> {
  const file = openModelFile(json);
  return blankModel(file.model).open(file, options) as Model<L>;
}

/**
 * A model of the class with this name, with its default settings.
 * @internal
 */
export function blankModel(name: string): Model {
  const classes = {
    GaussianNB,
    MultinomialNB,
    ComplementNB,
    BernoulliNB,
    CategoricalNB,
    NaiveBayes,
    TextNB,
    PatternNB,
    BlendNB,
  };
  if (!Object.hasOwn(classes, name)) {
    fail("INVALID_MODEL", `This release has no model called ${show(name)}. Upgrade bayesfold.`);
  }
  return new classes[name as keyof typeof classes]();
}
