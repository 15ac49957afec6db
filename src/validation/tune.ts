import { encodeLabels, type Labels, type Target } from "../data/labels.js";
import { gather } from "../data/take.js";
import { fail, show } from "../errors.js";
import { checkLimit, MAX_CANDIDATES } from "../limits.js";
import type { AnyModel } from "../models/estimator.js";
import { countingDifference, type Grid, type Settings } from "../models/spec.js";
import { anything, flag, isList, isRecord, oneOf, readOptions } from "../options.js";
import { asModel, type ModelFor, runRound } from "./cross-validate.js";
import { runFolds } from "./folds.js";
import { MOST_FOLD_CELLS } from "./metrics/by-fold.js";
import { sum } from "./metrics/metrics.js";
import { Counter, type Passes, runOn } from "./passes.js";
import { type Plan, planFor, sizeOf, splitterOf, type ValidationOptions, validationRules } from "./plan.js";
import { keptPerRow } from "./ranker.js";
import { record } from "./recorder.js";
import type { Scoring } from "./result.js";
import { bestFirst, recordedScore, recorderFor, SCORINGS } from "./scoring.js";
import { type Round, roundOf, splitsOf } from "./splitters/rounds.js";
import { checkWorkload } from "./workload.js";

export interface TuneOptions<Options> extends ValidationOptions {
  /** The values to try, or several such grids. By default, a grid that suits the model and the data. */
  readonly grid?: Grid<Options> | readonly Grid<Options>[];
  /** What to rank by. Lower is better for `logLoss` and `brier`. Default `"accuracy"`. */
  readonly scoring?: Scoring;
  /** Also repeats the whole search within each fold's training rows, for an unbiased score. */
  readonly nested?: boolean;
}

export interface Tuning<Model, Options> {
  /** The winner, fitted on all the rows. */
  bestModel: Model;
  bestParams: Partial<Options>;
  /** Optimistic, because the same folds chose the winner. */
  bestScore: number;
  scoring: Scoring;
  /** Every candidate, best first. Equal scores keep the grid's order. */
  results: { params: Partial<Options>; score: number }[];
  /** With `nested`: the score of choosing this way, on rows that the choice never saw. */
  nestedScore?: number;
}

/**
 * One kind of model, with the settings to try on it.
 * @internal
 */
export interface Family {
  readonly model: AnyModel;
  /** As in `TuneOptions`. */
  readonly grid?: unknown;
  /** What tells its candidates from other families' in the results. */
  readonly params?: Settings;
}

interface Candidate {
  readonly params: Settings;
  readonly model: AnyModel;
  readonly counter: Counter;
}

/** The numbers that the candidates' recorders may hold at once. */
const RECORDING_BUDGET = 2 ** 25;

/** Cross-validates every combination in a grid. Candidates that differ only in smoothing share one count of the rows. */
export function tune<Model extends ModelFor<never>>(
  model: Model,
  X: Parameters<Model["predict"]>[0],
  y: Labels,
  options: TuneOptions<Model["options"]> = {},
): Tuning<Model, Model["options"]> {
  const rules = { ...validationRules, grid: anything, scoring: oneOf(...SCORINGS), nested: flag };
  const { grid, ...rest } = readOptions("tune", options, rules, { scoring: "accuracy" });
  return search([{ model: asModel(model), grid }], X, y, rest) as unknown as Tuning<Model, Model["options"]>;
}

/**
 * Ranks the candidates of several families together. They must all decide alike.
 * @internal
 */
export function search(
  families: readonly Family[],
  X: unknown,
  y: Labels,
  { scoring, nested = false, ...options }: Omit<TuneOptions<Settings>, "grid"> & { readonly scoring: Scoring },
): Tuning<AnyModel, Settings> {
  const plan = planFor(y, options, families[0].model.spec.decision);
  const candidates = families.flatMap((family) => candidatesOf(family, X, plan, nested));
  const ranked = rank(candidates, X, plan, scoring);
  const [{ candidate: best, score: bestScore }] = ranked;
  return {
    bestModel: best.model.fit(X, y, { sampleWeight: plan.weights, groups: plan.groups?.asLabels }),
    bestParams: best.params,
    bestScore,
    scoring,
    results: ranked.map(({ candidate, score }) => ({ params: candidate.params, score })),
    ...(nested && { nestedScore: nestedScore(candidates, X, plan, scoring, options) }),
  };
}

function candidatesOf({ model: base, grid, params }: Family, X: unknown, plan: Plan, nested: boolean): Candidate[] {
  const counters = [{ spec: base.spec, counter: new Counter(base.spec, plan, X) }];
  const grids = grid === undefined ? base.spec.grid(counters[0].counter.columns) : [grid].flat();
  if (grids.length === 0) fail("INVALID_OPTION", "The list of grids is empty.");
  const axes = grids.map(axesOf);
  checkSearch(sum(axes.map((each) => each.reduce((count, [, values]) => count * values.length, 1))), plan, nested);
  return axes.flatMap(combinations).map((settings) => {
    const model = base.with(settings);
    const { spec } = model;
    const shared = counters.find((each) => !countingDifference(each.spec, spec));
    const counter = shared?.counter ?? new Counter(spec, plan, X);
    if (!shared) counters.push({ spec, counter });
    return { params: { ...params, ...settings }, model, counter };
  });
}

function checkSearch(candidates: number, { settings, target }: Plan, nested: boolean): void {
  checkLimit(candidates, MAX_CANDIDATES, "candidates in the grid", "List fewer values.");
  const rows = target.codes.length;
  const { folds, fits, repeats } = sizeOf(settings, rows);
  const validations = candidates * (nested ? 1 + Math.min(folds, repeats * rows) : 1);
  checkWorkload(validations * Math.min(fits, repeats * rows), validations * repeats * rows);
}

type Axis = readonly [option: string, values: ArrayLike<unknown>];

function axesOf(grid: unknown): Axis[] {
  if (!isRecord(grid))
    fail("INVALID_OPTION", `A grid must be an object such as { alpha: [0.1, 1] }, not ${show(grid)}.`);
  return Object.entries(grid).map(([name, values]) => {
    if (!isList(values) || values.length === 0) fail("INVALID_OPTION", `The grid's ${name} must list some values.`);
    return [name, values];
  });
}

/** The last option varies fastest. */
function combinations(axes: readonly Axis[]): Settings[] {
  return axes.reduce<Settings[]>(
    (partials, [name, values]) =>
      partials.flatMap((partial) => Array.from(values, (value) => ({ ...partial, [name]: value }))),
    [{}],
  );
}

/** Roughly, in numbers. */
function recorderSize({ target, settings }: Plan, scoring: Scoring): number {
  const rows = target.codes.length;
  const [{ folds }, classes] = [sizeOf(settings, rows), target.classes.length];
  const metrics =
    scoring === "accuracy" ? 0 : classes ** 2 + rows / 8 + 3 * Math.min(folds * classes, MOST_FOLD_CELLS) + 16 * folds;
  return 8 * folds + metrics + (scoring === "rocAuc" ? rows * keptPerRow(target) : 0);
}

function rank(
  candidates: readonly Candidate[],
  X: unknown,
  plan: Plan,
  scoring: Scoring,
): { candidate: Candidate; score: number }[] {
  const together = Math.ceil(RECORDING_BUDGET / recorderSize(plan, scoring));
  const scores = new Map<Candidate, number>();
  while (scores.size < candidates.length) {
    const waiting = candidates.filter((candidate) => !scores.has(candidate));
    const { counter } = waiting[0];
    const sharing = waiting.filter((candidate) => candidate.counter === counter).slice(0, together);
    const trials = sharing.map(({ model }) => counter.trial(model.spec, recorderFor(plan, scoring)));
    for (const round of plan.rounds()) runOn(X, runRound(plan, counter, trials, round));
    for (const [i, candidate] of sharing.entries()) scores.set(candidate, recordedScore(trials[i].recorder, scoring));
  }
  return candidates
    .map((candidate) => ({ candidate, score: scores.get(candidate) as number }))
    .sort(bestFirst(scoring));
}

/** Each outer fold is predicted by whichever candidate wins when the same splitter divides its training rows. */
function nestedScore(
  candidates: readonly Candidate[],
  X: unknown,
  plan: Plan,
  scoring: Scoring,
  options: ValidationOptions,
): number {
  const splitter = splitterOf(options) ?? fail("INVALID_OPTION", "nested needs a splitter, not a list of splits.");
  const rows = plan.target.codes.length;
  const groups = options.groups && encodeLabels(options.groups, "group");
  const recorder = recorderFor(plan, scoring);
  for (const outer of plan.rounds()) {
    const winners: Candidate[] = [];
    for (const { train } of splitsOf(outer)) {
      const sample = splitter.sample(subset(plan.target, train), groups && subset(groups, train));
      function* rounds(): Iterable<Round> {
        for (const round of splitter.rounds({ ...sample, subset: train })) yield widen(round, train, rows);
      }
      winners.push(rank(candidates, X, { ...plan, rounds }, scoring)[0].candidate);
    }
    // The outer folds are recorded as one round, so that leave-one-out pools their ROC AUC.
    function* predict(): Passes {
      let fold = 0;
      for (const split of splitsOf(outer)) {
        const { counter, model } = winners[fold++];
        yield* runFolds(plan, counter, [counter.trial(model.spec, recorder)], roundOf(split, 0, rows));
      }
    }
    runOn(X, record([recorder], outer, predict));
  }
  return recordedScore(recorder, scoring);
}

/** Codes sort as their labels do, so they split alike. */
function subset({ codes }: Target, rows: readonly number[]): Target {
  return encodeLabels(gather(codes, rows, new Int32Array(rows.length)), "code");
}

/** A round over some rows as one over all of them, which leaves the others out. No features are copied. */
function widen(round: Round, kept: readonly number[], rows: number): Round {
  const spread = (values: Int32Array, otherwise: number): Int32Array => {
    const wide = new Int32Array(rows).fill(otherwise);
    for (const [i, r] of kept.entries()) wide[r] = values[i];
    return wide;
  };
  const { folds, testedIn, groupOf, trainsOn, times } = round;
  return {
    folds,
    trainsOn,
    testedIn: spread(testedIn, -1),
    groupOf: spread(groupOf, -1),
    times: times && { train: spread(times.train, 0), test: spread(times.test, 0) },
  };
}
