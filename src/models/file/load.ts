import { fail, show } from "../../errors.js";
import type { LoadOptions } from "../estimator.js";
import { CategoricalNB } from "../estimators/categorical-nb.js";
import { BernoulliNB, ComplementNB, MultinomialNB } from "../estimators/count-nb.js";
import { GaussianNB } from "../estimators/gaussian-nb.js";
import { NaiveBayes } from "../estimators/naive-bayes.js";
import { PatternNB } from "../estimators/pattern-nb.js";
import { TextNB } from "../estimators/text-nb.js";
import type { Model } from "../types.js";
import { openModelFile } from "./model-file.js";

/** Opens a saved model of any class, from its JSON text or the parsed object. */
export function loadModel(json: string | object, options: LoadOptions = {}): Model {
  const file = openModelFile(json);
  const classes = {
    GaussianNB,
    MultinomialNB,
    ComplementNB,
    BernoulliNB,
    CategoricalNB,
    NaiveBayes,
    TextNB,
    PatternNB,
  };
  if (!Object.hasOwn(classes, file.model)) {
    fail("INVALID_MODEL", `This release has no model called ${show(file.model)}. Upgrade bayesfold.`);
  }
  return (new classes[file.model as keyof typeof classes]() as Model).open(file, options);
}
