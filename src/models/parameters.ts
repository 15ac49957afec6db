// A fit as plain parameters, which is how one row is scored and how a model is exported.

import { fail } from "../errors.js";
import { once } from "../once.js";
import { type Explanation, explainerOf } from "../parameters/explain.js";
import { type Predictor, predictorOf, preparing, tallyReader } from "../parameters/predictor.js";
import type { Input, Label, ModelParameters, Shape } from "../parameters/shapes.js";
import { gapsOf, type RowScorer } from "../parameters/tally.js";
import type { Classifier, TermEstimate } from "./classifier.js";
import type { Columns } from "./columns/columns.js";
import type { Fit } from "./fit.js";
import type { ModelSpec } from "./spec.js";
import type { Terms } from "./terms.js";

export function parametersOfFit(
  { spec, columns, terms, labels, classifier, decider }: Fit,
  shapeOf = ({ parameters }: TermEstimate): Shape => parameters,
): ModelParameters {
  const { baseline, logPriors, weighing, gapWeighing } = classifier;
  return {
    classes: labels,
    input: inputOf(spec, columns, terms),
    baseline,
    logPriors,
    terms: scoredTerms(classifier).map((t) => ({
      ...shapeOf(classifier.estimates[t]),
      weight: weighing?.weights[t] ?? 1,
      gapWeight: gapWeighing?.weights[t],
    })),
    gaps: terms.gaps && gapWeighing && { columns: terms.gaps.columns, baseline: gapWeighing.baseline },
    threshold: decider?.threshold,
    minConfidence: decider?.minConfidence,
  };
}

/** The scorer of each of those terms. */
export function rowScorersOf({ classifier }: Fit): RowScorer[] {
  return scoredTerms(classifier).map((t) => classifier.estimates[t].term.scorers.row);
}

/** The positions of the terms that have any weight. */
function scoredTerms({ estimates, weighing, gapWeighing }: Classifier): number[] {
  return [...estimates.keys()].filter((t) => weighing?.weights[t] !== 0 || gapWeighing?.weights[t]);
}

function inputOf(spec: ModelSpec, columns: Columns, { list }: Terms): Input {
  const { count, names, types, dates } = columns;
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
  return { form: "typed", count, names, rules, ...(dates && { dates }) };
}

/** What a fitted model does with one row. */
export interface RowModel extends Predictor {
  /** Given what is `predicted` for the row, it does not score it a second time. */
  explain(row: unknown, predicted?: Label | null): Explanation;
}

/** A classifier is replaced whenever its fit learns or unlearns. */
const rowModels = /* @__PURE__ */ new WeakMap<Classifier, RowModel>();

export function rowModelOf(fit: Fit): RowModel {
  const known = rowModels.get(fit.classifier);
  if (known) return known;
  const scored = scoredTerms(fit.classifier).map((t) => fit.classifier.estimates[t]);
  // A term that has `firstRows` takes its parameters only when it needs them.
  const ready = parametersOfFit(fit, (fitted) => (fitted.estimate.firstRows ? ({} as Shape) : fitted.parameters));
  const expand = (row: unknown): unknown => fit.spec.expandRow?.(row, fit.columns) ?? row;
  const plain = predictorOf(ready, scored.map(rowScorerOf), refuse);
  const predictor = fit.columns.dates ? preparing(plain, expand) : plain;
  const read = tallyReader(ready, refuse);
  const explainer = once(() => explainerOf(parametersOfFit(fit), rowScorersOf(fit)));
  function explain(row: unknown, predicted?: Label | null): Explanation {
    const tally = read(expand(row));
    const { baseline } = gapsOf(ready, tally.row) ?? ready;
    return {
      predicted: predicted ?? predictor.predictOne(row),
      classes: [...ready.classes],
      baseline: ready.classes.map((_, c) => baseline[c]),
      features: explainer()(tally),
    };
  }
  const model = { ...predictor, explain };
  rowModels.set(fit.classifier, model);
  return model;
}

/** A term that can score its first rows without its parameters takes them only after that. */
function rowScorerOf(fitted: TermEstimate): RowScorer {
  const { row } = fitted.term.scorers;
  const first = fitted.estimate.firstRows?.();
  return first ? (_, tally) => first(tally) || row(fitted.parameters, tally) : row;
}

function refuse(problem: string): never {
  return fail("INVALID_DATA", problem);
}
