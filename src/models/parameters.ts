// A fit as plain parameters, which is how one row is scored and how a model is exported.

import { fail } from "../errors.js";
import type { Explanation } from "../parameters/explain.js";
import { contributionsOf } from "../parameters/explain.js";
import type { Predictor } from "../parameters/predictor.js";
import { predictorOf, tallyReader } from "../parameters/predictor.js";
import type { Input, ModelParameters } from "../parameters/shapes.js";
import type { Classifier } from "./classifier.js";
import type { Fit } from "./fit.js";
import type { Columns, ModelSpec } from "./spec.js";
import type { Terms } from "./terms.js";

export function parametersOfFit({ spec, columns, terms, labels, classifier, decider }: Fit): ModelParameters {
  const { baseline, logPriors, estimates, weights } = classifier;
  return {
    classes: labels,
    input: inputOf(spec, columns, terms),
    baseline,
    logPriors,
    terms: estimates.map(({ parameters }, t) => ({ ...parameters, weight: weights?.[t] ?? 1 })),
    threshold: decider?.threshold,
    minConfidence: decider?.minConfidence,
  };
}

function inputOf(spec: ModelSpec, columns: Columns, { list }: Terms): Input {
  const { count, names, types } = columns;
  if (!types) {
    const rule = { holds: spec.holds(columns, 0), domain: list[0]?.domain };
    return { form: names ? "named" : "unnamed", count, names, rules: [rule] };
  }
  const domains = new Map(
    list.flatMap(({ columns, domain }) => (domain ? columns.map((j) => [j, domain] as const) : [])),
  );
  const rules = (names ?? []).map((name, j) => ({
    holds: spec.holds(columns, j),
    domain: domains.get(j),
    refusesNumbers: types[j] === "categorical" && !Object.hasOwn(spec.settings.columns as object, name),
  }));
  return { form: "typed", count, names, rules };
}

/** What a fitted model does with one row. */
export interface RowModel extends Predictor {
  explain(row: unknown): Explanation;
}

/** A classifier is replaced whenever its fit learns or unlearns. */
const rowModels = /* @__PURE__ */ new WeakMap<Classifier, RowModel>();

export function rowModelOf(fit: Fit): RowModel {
  const known = rowModels.get(fit.classifier);
  if (known) return known;
  const parameters = parametersOfFit(fit);
  const scorers = fit.terms.list.map((term) => term.scorers.row);
  const predictor = predictorOf(parameters, scorers, refuse);
  const read = tallyReader(parameters, refuse);
  const explain = (row: unknown): Explanation => ({
    predicted: predictor.predictOne(row),
    classes: [...parameters.classes],
    baseline: Array.from(parameters.baseline),
    features: contributionsOf(parameters, scorers, read(row)),
  });
  const model = { ...predictor, explain };
  rowModels.set(fit.classifier, model);
  return model;
}

function refuse(problem: string): never {
  return fail("INVALID_DATA", problem);
}
