import type { Label, Labels } from "../data/labels.js";
import { counted, fail, show, showSome } from "../errors.js";
import { checkLimit } from "../limits.js";
import { advice, option } from "../messages.js";
import { type DecisionOptions, decisionRules, overridden } from "../models/decision.js";
import { type AnyModel, Estimator } from "../models/estimator.js";
import type { ModelSpec } from "../models/spec.js";
import { flag, oneOf, readOptions } from "../options.js";
import { runFolds } from "./folds.js";
import { Importances } from "./importance/importance.js";
import { ColumnFinder } from "./leaks/columns.js";
import { CopyFinder } from "./leaks/copies.js";
import type { LeakFinder } from "./leaks/finder.js";
import { learningCurve } from "./learning-curve.js";
import { runLeaveOneOut } from "./leave-one-out.js";
import { MOST_FOLD_CELLS } from "./metrics/by-fold.js";
import { Counter, type Passes, runOn, type Trial } from "./passes.js";
import { type Plan, planFor, type ValidationOptions, validationRules } from "./plan.js";
import { PredictionStore } from "./predictions.js";
import { Recorder, record } from "./recorder.js";
import { type CrossValidation, type Scoring, settingsOf, type Validation } from "./result.js";
import { recorderFor, SCORINGS, scoreIn } from "./scoring.js";
import type { Round } from "./splitters/rounds.js";

/** Any model that takes `Data`. Validation reads its settings, and leaves it untouched. */
export type ModelFor<Data, Options = object> = Pick<Estimator<Data, never, Options, Label>, "predict" | "options">;

/** What a validation may measure besides its metrics. Neither goes with leave-one-out. */
export interface AnalysisOptions {
  /** Adds `importance`: how much each column matters to the model. */
  readonly importance?: boolean;
  /** Adds `learningCurve`: the scores with fewer training rows. */
  readonly learningCurve?: boolean;
}

/** Each fold's score. Where folds divide the rows between them, the rows are read twice however many folds there are. */
export function crossValScore<Data>(
  model: ModelFor<Data>,
  X: NoInfer<Data>,
  y: Labels,
  options: ValidationOptions & { readonly scoring?: Scoring } = {},
): number[] {
  const { spec } = asModel(model);
  const rules = { ...validationRules, scoring: oneOf(...SCORINGS) };
  const { scoring, ...folds } = readOptions("crossValScore", options, rules, { scoring: "accuracy" });
  const plan = planFor(y, folds, spec.decision);
  const counter = new Counter(spec, plan, X);
  const recorder = recorderFor(plan, scoring);
  const trials = [counter.trial(spec, recorder)];
  for (const round of plan.rounds()) {
    if (scoring !== "accuracy") {
      checkLimit(
        round.folds * plan.target.classes.length,
        MOST_FOLD_CELLS,
        "folds times classes",
        "Use fewer folds, or score by accuracy.",
      );
    }
    runOn(X, runRound(plan, counter, trials, round));
  }
  const scores =
    scoring === "accuracy" ? recorder.accuracies() : recorder.result().folds.map((fold) => scoreIn(fold, scoring));
  const empty = scores.indexOf(null);
  const cause = scoring === "rocAuc" ? "does not test rows of two classes" : "tests no row with any weight";
  if (empty >= 0) fail("INVALID_DATA", `Fold ${empty} ${cause}, so it has no ${scoring}.`);
  return scores as number[];
}

/** As `crossValScore`, with every metric, warnings, and each row's out-of-fold prediction. */
export function crossValidate<Data, L extends Label>(
  model: ModelFor<Data>,
  X: NoInfer<Data>,
  y: Labels<L>,
  options: ValidationOptions & DecisionOptions & AnalysisOptions = {},
): CrossValidation<L> {
  const own = asModel(model).spec;
  const given = readOptions(
    "crossValidate",
    options,
    { ...validationRules, ...decisionRules, importance: flag, learningCurve: flag },
    {},
  );
  const spec = { ...own, decision: overridden(own.decision, given) };
  const plan = planFor(y, given, spec.decision);
  const store = new PredictionStore(plan, "all");
  const recorder = new Recorder(plan, "ranking", [store]);
  const result = runOn(X, validate(spec, plan, new Counter(spec, plan, X), recorder, given));
  return { ...result, outOfFold: store.outOfFold() };
}

/** @internal */
export function asModel(model: unknown): AnyModel {
  if (model instanceof Estimator) return model;
  return fail("INVALID_OPTION", `The first argument must be a model, such as new GaussianNB(), not ${show(model)}.`);
}

/** @internal */
export function runRound(plan: Plan, counter: Counter, trials: readonly Trial[], round: Round): Passes {
  const run = round.trainsOn === "leaveOneOut" ? runLeaveOneOut : runFolds;
  const recorders = trials.map(({ recorder }) => recorder);
  return record(recorders, round, () => run(plan, counter, trials, round));
}

/** @internal */
export function* validate<L extends Label>(
  spec: ModelSpec,
  plan: Plan<L>,
  counter: Counter,
  recorder: Recorder<L>,
  analyses: AnalysisOptions = {},
): Passes<Validation<L>> {
  const asked = (["importance", "learningCurve"] as const).find((name) => analyses[name]);
  if (asked && plan.settings.splitter === "leaveOneOut") {
    fail("INVALID_OPTION", advice`${option(asked)} cannot go with leave-one-out. Use fewer folds.`);
  }
  const importances = analyses.importance ? new Importances(plan, counter) : undefined;
  const trials = [{ ...counter.trial(spec, recorder), study: importances?.study.bind(importances) }];
  const finders: LeakFinder[] = [];
  const steps: ("sample" | "check")[] = ["sample", "check"];
  let overlapping = 0;
  for (const round of plan.rounds()) {
    const { times } = round;
    if (times?.test.some((tested, r) => tested > 0 && times.train[r] > 0)) overlapping++;
    if (finders.length === 0) {
      const copies = new CopyFinder(spec, plan, counter.columns, round);
      recorder.observe(copies);
      finders.push(new ColumnFinder(spec, plan.target, counter.columns), copies);
    }
    // A round has at least two passes: one to count, and one to score.
    for (const pass of runRound(plan, counter, trials, round)) {
      const step = steps.shift();
      yield (X, offset) => {
        pass(X, offset);
        if (step) for (const finder of finders) finder[step](counter.batchOf(X), offset);
      };
    }
  }
  const { warnings, ...result } = recorder.result();
  return {
    ...result,
    ...(importances && { importance: importances.result() }),
    ...(analyses.learningCurve && { learningCurve: yield* learningCurve(spec, plan, counter, result) }),
    settings: settingsOf(spec, plan.settings),
    warnings: [...planWarnings(plan, overlapping), ...warnings, ...finders.flatMap((finder) => finder.warnings())],
  };
}

function planWarnings({ target, settings }: Plan, overlapping: number): string[] {
  const { splitter, folds = 0 } = settings;
  return [
    overlapping > 0 &&
      `${counted(overlapping, "split has", "splits have")} test rows that are also training rows, which inflates the scores.`,
    ...classWarnings(target.classes, target.sizes(), splitter === "list" ? 0 : (folds as number)),
    splitter === "leaveOneOut" && "Under leave-one-out, ROC AUC pools all the predictions, which biases it low.",
  ].filter((warning) => warning !== false);
}

/**
 * `sizes` are the classes' numbers of rows.
 * @internal
 */
export function classWarnings(classes: readonly Label[], sizes: ArrayLike<number>, folds: number): string[] {
  const rare = classes.filter((_, c) => sizes[c] < folds);
  return [
    classes.length === 1 && `Every row has the class ${show(classes[0])}, so there is nothing to learn.`,
    rare.length > 0 &&
      `${counted(rare.length, "class has", "classes have")} fewer rows than the ${folds} folds: ${showSome(rare)}.`,
  ].filter((warning) => warning !== false);
}
