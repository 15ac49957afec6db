// One pass counts every fold's rows apart, and a second scores each row against the merge of the other folds.

import { range } from "../data/take.js";
import { UNCALIBRATED } from "../models/calibration/calibration.js";
import { Sample } from "../models/calibration/sample.js";
import { score } from "../models/chunks.js";
import { Fit } from "../models/fit.js";
import type { Summary } from "../models/terms.js";
import type { Counter, Passes, Trial } from "./passes.js";
import type { Plan } from "./plan.js";
import { type Round, trains } from "./splitters/rounds.js";
import { checkTraining, mergeOthers, subtractSummary } from "./training.js";
import { checkWorkload } from "./workload.js";

/** The statistics alive at once, in numbers. Folds that do not fit together are taken a few at a time. */
const BUDGET = 2 ** 22;

export function runFolds(plan: Plan, counter: Counter, trials: readonly Trial[], round: Round): Passes {
  return forEachTraining(counter, round, (first, training) =>
    scoreFolds(plan, counter, trials, round, first, training),
  );
}

/** Gives `use` what some folds, from `first` on, are trained on, until it has had them all. */
export function* forEachTraining(
  counter: Counter,
  round: Round,
  use: (first: number, training: readonly Summary[]) => Passes,
): Passes {
  const atOnce = Math.max(1, Math.floor(BUDGET / Math.max(counter.footprint, 256)));
  checkWorkload(round.folds, Math.ceil(round.folds / atOnce) * round.testedIn.length);
  // Merging would count all the rows again for every few folds, so totals that can be subtracted exactly are.
  const subtracts =
    atOnce < round.folds && round.trainsOn === "others" && counter.terms.algebras.every((each) => each.subtract);
  let [whole]: (Summary | undefined)[] = subtracts ? yield* counter.countAll(round) : [];
  for (let first = 0; first < round.folds; first += atOnce) {
    const size = Math.min(atOnce, round.folds - first);
    const rests = whole && (yield* bySubtracting(counter, round, first, size, whole));
    if (!rests) whole = undefined;
    const training = rests ?? (yield* byMerging(counter, round, first, size));
    checkTraining(training);
    yield* use(first, training);
  }
}

/** As `byMerging`, from those folds' own rows alone. Gives nothing if the counts turn out not to be whole. */
function* bySubtracting(
  counter: Counter,
  round: Round,
  first: number,
  size: number,
  whole: Summary,
): Passes<Summary[] | undefined> {
  const parts = yield* counter.count(size, round.groupOf, slotsOf(round, first, size));
  return parts.every((part) => subtractSummary(counter.terms, whole, part) === "exact") ? parts : undefined;
}

/** What each of `size` folds from `first` on is trained on. */
function* byMerging(counter: Counter, round: Round, first: number, size: number): Passes<Summary[]> {
  const { folds, trainsOn } = round;
  // Slot 0 takes the rows that all these folds train on, and slot 1 + i those of the i-th, if another fold needs them.
  const apart = size === 1 ? 0 : size;
  const slots = new Int32Array(folds + 2).map((_, shifted) => {
    const group = shifted - 1;
    if (group < 0) return -1;
    if (group < first || group === folds) return 0;
    if (group < first + size) return apart > 0 ? 1 + group - first : -1;
    return trainsOn === "earlier" ? -1 : 0;
  });
  const [before, ...parts] = yield* counter.count(1 + apart, round.groupOf, slots, round.times?.train);
  return apart === 0 ? [before] : mergeOthers(counter.terms, parts, before, trainsOn);
}

function* scoreFolds(
  plan: Plan,
  counter: Counter,
  trials: readonly Trial[],
  round: Round,
  first: number,
  training: readonly Summary[],
): Passes {
  const slots = slotsOf(round, first, training.length);
  // Trials share a pass for as long as their tables fit in the cache together.
  const together = Math.ceil(BUDGET / 32 / training.length / Math.max(counter.footprint, 1));
  for (let from = 0; from < trials.length; from += together) {
    const some = trials.slice(from, from + together);
    const fits = some.map(({ spec, terms, recorder }) =>
      training.map((summary) => {
        recorder.noteTraining(summary.weights);
        return new Fit(spec, counter.columns, terms, plan.target.classes, summary);
      }),
    );
    if (some[0].spec.calibrates) yield* calibrateFolds(plan, counter, round, first, fits);
    const candidates = fits.map((byFold) => byFold.map(({ classifier }) => classifier));
    yield (X, offset) => {
      const batch = counter.batchOf(X);
      const folds = round.testedIn.subarray(offset, offset + batch.rows);
      const chosen = training.length === round.folds ? folds : slotsFor(folds, slots);
      score(batch, candidates, chosen, some[0].recorder.depth, (scored, t) => some[t].recorder.add(scored, offset));
    };
    for (const [t, { study }] of some.entries()) if (study) yield* study(fits[t], first, round);
  }
}

/** One pass that gives each fold the sample that a refit would take of that fold's training rows. */
function* calibrateFolds(
  { target, weights: given, groups }: Plan,
  counter: Counter,
  round: Round,
  first: number,
  candidates: readonly (readonly Fit[])[],
): Passes {
  const { groupOf, times } = round;
  const weights = times ? Float64Array.from(times.train, (count, r) => count * (given?.[r] ?? 1)) : given;
  const folds = candidates.flatMap((byFold) =>
    byFold.map((fit, i) => ({ fit, fold: first + i, sample: new Sample(UNCALIBRATED) })),
  );
  yield (X, offset) => {
    const batch = counter.batchOf(X);
    const end = offset + batch.rows;
    const shared = {
      batch,
      weights: weights?.subarray(offset, end),
      groups: groups && { ...groups, codes: groups.codes.subarray(offset, end) },
    };
    for (const { fit, fold, sample } of folds) {
      const codes = target.codes.slice(offset, end);
      for (let r = offset; r < end; r++)
        if (!trains(round, fold, groupOf[r]) || weights?.[r] === 0) codes[r - offset] = -1;
      sample.add({ ...shared, spec: fit.spec, terms: fit.terms, labels: fit.labels, codes });
    }
  };
  for (const { fit, sample } of folds) fit.calibrate(sample.calibration(fit));
}

/** By group, shifted by one: its place among the `size` folds from `first` on, or -1. */
function slotsOf({ folds }: Round, first: number, size: number): Int32Array {
  const slots = new Int32Array(folds + 2).fill(-1);
  slots.set(range(size), 1 + first);
  return slots;
}

function slotsFor(groups: Int32Array, slots: Int32Array): Int32Array {
  const chosen = new Int32Array(groups.length);
  for (let r = 0; r < groups.length; r++) chosen[r] = slots[groups[r] + 1];
  return chosen;
}
