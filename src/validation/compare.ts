import type { Label, Labels } from "../data/labels.js";
import { fail, show } from "../errors.js";
import { Decider } from "../models/decision.js";
import type { AnyModel } from "../models/estimator.js";
import { isRecord, oneOf, readOptions } from "../options.js";
import { asModel, type ModelFor, validate } from "./cross-validate.js";
import { correctedTTest } from "./metrics/chance.js";
import { sum } from "./metrics/metrics.js";
import { Counter, runOn } from "./passes.js";
import { planFor, type ValidationOptions, validationRules } from "./plan.js";
import { Recorder } from "./recorder.js";
import type { FoldResult, Scoring, Validation } from "./result.js";
import { bestFirst, SCORINGS, scoreIn, scoreOf } from "./scoring.js";

export interface CompareOptions extends ValidationOptions {
  /** What to rank and test by. Default `"accuracy"`. */
  readonly scoring?: Scoring;
}

export interface Compared<L extends Label = Label> extends Validation<L> {
  name: string;
  /** The metric that `scoring` names. */
  score: number;
  /** The chance of so large a difference from the best, were there none. `null` for the best, or with too few folds. */
  p: number | null;
}

export interface Comparison<L extends Label = Label> {
  scoring: Scoring;
  /** Best first. Equal scores keep the models' order. */
  results: Compared<L>[];
  /** One sentence on whether the best model's lead could be chance. */
  verdict: string;
}

/** A lead is put down to chance unless its `p` is below this. */
const SIGNIFICANT = 0.05;

/** Cross-validates some models on the same folds. They go by their keys or, in an array, by their classes. */
export function compare<Data, L extends Label>(
  models: Readonly<Record<string, ModelFor<Data>>> | readonly ModelFor<Data>[],
  X: NoInfer<Data>,
  y: Labels<L>,
  options: CompareOptions = {},
): Comparison<L> {
  const named = namedModels(models);
  const { scoring, ...folds } = readOptions(
    "compare",
    options,
    { ...validationRules, scoring: oneOf(...SCORINGS) },
    { scoring: "accuracy" },
  );
  const shared = planFor(y, folds);
  const results = named.map(([name, { spec }]) => {
    const plan = { ...shared, decider: spec.decision && new Decider(spec.decision, shared.target.classes) };
    return { name, ...runOn(X, validate(spec, plan, new Counter(spec, plan, X), new Recorder(plan, "ranking"))) };
  });
  return comparisonOf(results, scoring);
}

function namedModels(models: unknown): [string, AnyModel][] {
  const entries = Array.isArray(models) || isRecord(models) ? Object.entries(models) : [];
  if (entries.length < 2 || "predict" in (models as object)) {
    fail(
      "INVALID_OPTION",
      "compare takes two or more models, such as { naive: new NaiveBayes(), blend: new BlendNB() }.",
    );
  }
  const all = entries.map(([, model]) => asModel(model));
  return all.map((model, i) => {
    const { name } = model.spec;
    const isShared = all.filter(({ spec }) => spec.name === name).length > 1;
    return [Array.isArray(models) ? `${name}${isShared ? ` ${i + 1}` : ""}` : entries[i][0], model];
  });
}

/**
 * Ranks results that were measured on the same folds.
 * @internal
 */
export function comparisonOf<L extends Label>(
  named: readonly (Validation<L> & { name: string })[],
  scoring: Scoring,
): Comparison<L> {
  const ranked = named
    .map(({ name, ...result }) => ({ name, score: scoreOf(result, scoring), p: null, ...result }))
    .sort(bestFirst(scoring));
  const [best, ...rest] = ranked;
  const results = [best, ...rest.map((other) => ({ ...other, p: pOf(best.folds, other.folds, scoring) }))];
  return { scoring, results, verdict: verdictOf(results) };
}

function pOf(best: readonly FoldResult[], other: readonly FoldResult[], scoring: Scoring): number | null {
  const differences = best.flatMap((fold, f) => {
    const [a, b] = [scoreIn(fold, scoring), scoreIn(other[f], scoring)];
    return a === null || b === null ? [] : a - b;
  });
  return correctedTTest(
    differences,
    sum(best.map(({ testSize }) => testSize)) / sum(best.map(({ trainSize }) => trainSize)),
  );
}

/** Of the closest rival, which is the one with the highest `p`. */
function verdictOf([best, ...rest]: readonly Compared[]): string {
  const rival = rest.reduce((closest, other) => ((other.p ?? 1) > (closest.p ?? 1) ? other : closest));
  const [winner, loser] = [show(best.name), show(rival.name)];
  if (rival.score === best.score) return `${winner} and ${loser} score the same.`;
  if (rival.p === null) return `${winner} scores best, but these folds cannot tell whether that is chance.`;
  const p = rival.p < 0.001 ? "p < 0.001" : `p = ${Number(rival.p.toPrecision(2))}`;
  if (rival.p >= SIGNIFICANT) return `${winner} scores best, but its lead over ${loser} could be chance (${p}).`;
  return `${winner} is better than ${rest.length > 1 ? "each of the others" : loser}, by more than chance explains (${p}).`;
}
