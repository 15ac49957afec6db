// Priors, a threshold and a least confidence. They name classes, so they are applied once the classes are known.

import type { Label } from "../data/labels.js";
import { fail, show, showSome } from "../errors.js";
import { advice, option } from "../messages.js";
import { type ByLabel, classFinder, entriesOf } from "../models/decision.js";
import type { AnyModel } from "../models/estimator.js";
import { priorSettings } from "../models/priors.js";
import type { DecidingOptions } from "./options/models.js";

/** Returns a model that decides as the options say, and leaves `model` unchanged. An unfitted one needs `classes`. */
export function deciding(
  model: AnyModel,
  options: DecidingOptions,
  classes: readonly Label[] = model.classes,
): AnyModel {
  const { priors, threshold, minConfidence } = options;
  const settings = priors && priorSettings(model.spec, priors === "uniform" ? priors : inOrder(priors, classes));
  const weighed = settings ? model.withOptions(settings) : model;
  if (threshold === undefined && minConfidence === undefined) return weighed;
  // The model keeps the label as its class spells it.
  const [entry] = threshold ? entriesOf(threshold) : [];
  const spelled = entry && new Map([[classes[classFinder(classes, "threshold")(entry[0])], entry[1]]]);
  return weighed.withDecision({ threshold: spelled ?? threshold, minConfidence });
}

function inOrder(priors: ByLabel, classes: readonly Label[]): number[] {
  const find = classFinder(classes, "priors");
  const byClass = new Map<number, number>();
  for (const [label, prior] of entriesOf(priors)) {
    const c = find(label);
    if (byClass.has(c)) fail("INVALID_OPTION", advice`${option("priors")} names the class ${show(classes[c])} twice.`);
    byClass.set(c, prior);
  }
  const missing = classes.filter((_, c) => !byClass.has(c));
  if (missing.length > 0) {
    fail("INVALID_OPTION", advice`${option("priors")} leaves out ${showSome(missing)}. Give every class a prior.`);
  }
  return classes.map((_, c) => byClass.get(c) as number);
}

/** Refuses `proba` without `onPredictions`, which is what receives the probabilities. */
export function checkProba({ proba, onPredictions }: { proba?: boolean; onPredictions?: unknown }): void {
  if (proba && !onPredictions) fail("INVALID_OPTION", advice`${option("proba")} needs ${option("onPredictions")}.`);
}
