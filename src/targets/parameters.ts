// The one place where exporters reach into a model.

import { range } from "../data/take.js";
import { fail, show } from "../errors.js";
import { weightOf } from "../models/calibration/calibration.js";
import { classFinder } from "../models/decision.js";
import { type AnyModel, Estimator } from "../models/estimator.js";
import { featureName } from "../models/explain.js";
import type { Fit } from "../models/fit.js";
import { memberOf } from "../models/terms.js";
import type { Domain, ModelParameters, TermParameters } from "../parameters/shapes.js";
import { domainOf, shapeOf } from "./terms.js";

export type * from "../parameters/shapes.js";

/** Throws if it is no model, or is not fitted. The tables may be the model's own, and must not be written to. */
export function parametersOf(model: unknown): ModelParameters {
  if (!(model instanceof Estimator)) fail("INVALID_OPTION", `Expected a fitted model, but got ${show(model)}.`);
  return parametersOfFit((model as AnyModel).fitted);
}

export function parametersOfFit({ spec, columns, labels, classifier }: Fit): ModelParameters {
  const all = Array.from(range(columns.count));
  const names = all.map((j) => featureName(columns.names?.[j] ?? j));
  const positions = new Map(names.map((name, j) => [name, j]));
  const { baseline, logPriors, calibration, estimates } = classifier;
  const domains = new Map<number, Domain>();

  const terms = estimates.flatMap(({ term, estimate }): TermParameters[] => {
    // A lone term reads every column, whatever it calls them.
    const own = columns.types || term.member ? (term.names ?? []).map((name) => positions.get(name) as number) : all;
    const parameters = estimate.parameters();
    const domain = domainOf(parameters, term);
    for (const j of own) domains.set(j, domain);
    const shape = shapeOf(parameters, term, own);
    const weight = calibration ? weightOf(calibration, memberOf(term)) : 1;
    return shape ? [{ ...shape, weight, member: term.member }] : [];
  });

  const { threshold, minConfidence } = spec.decision ?? {};
  return {
    name: spec.name,
    classes: labels,
    input: columns.types ? "typed" : columns.names ? "named" : "unnamed",
    columns: names.map((name, j) => {
      const holds = spec.holds(columns, j);
      return { name, holds, domain: holds === "number" ? domains.get(j) : undefined };
    }),
    baseline,
    logPriors,
    terms,
    threshold: threshold && {
      chosen: classFinder(labels, "threshold")(threshold.label),
      probability: threshold.probability,
    },
    minConfidence,
  };
}
