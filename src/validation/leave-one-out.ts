// Counts all the rows once, and lets each term take each row out again. Where it cannot, that row becomes a fold.

import { checkLimit, MAX_REFITTED_ROWS } from "../limits.js";
import { Classifier } from "../models/classifier.js";
import { bindHeldOut } from "../models/held-out.js";
import type { ModelBlock, Summary } from "../models/terms.js";
import { remainder } from "../terms/counts/counts.js";
import { type HeldOutPredictor, scoreHeldOut } from "../terms/scoring/held-out.js";
import type { BlockPredictor } from "../terms/scoring/posterior.js";
import { runFolds } from "./folds.js";
import type { Counter, Pass, Passes, Trial } from "./passes.js";
import type { Plan } from "./plan.js";
import { type Round, testedRows } from "./splitters/rounds.js";

export function* runLeaveOneOut(plan: Plan, counter: Counter, trials: readonly Trial[], round: Round): Passes {
  // A calibration cannot take a row out, so each fold fits its own.
  if (trials[0].spec.calibrates) {
    checkLimit(
      round.folds,
      MAX_REFITTED_ROWS,
      "rows to leave out of a blend or a calibrated model",
      "Use fewer folds.",
    );
    return yield* runFolds(plan, counter, trials, round);
  }
  const [whole] = yield* counter.countAll(round);
  const safe = canSubtract(plan.weights);
  for (const trial of trials) {
    const left: number[] = safe ? [] : Array.from(testedRows(round));
    trial.recorder.noteTraining(whole.weights);
    if (safe) yield subtractingPass(plan, counter, trial, round, whole, left);
    if (left.length > 0) yield* runFolds(plan, counter, [trial], foldsFor(left, round, plan.weights));
  }
}

/** Beside a weight 10^12 times larger, a row can vanish from a sum without a trace. */
function canSubtract(weights: Float64Array | undefined): boolean {
  if (!weights) return true;
  const most = weights.reduce((a, b) => Math.max(a, b));
  return most > 0 && weights.every((weight) => weight === 0 || weight > 1e-12 * most);
}

/** A fold for each of these rows. Those of weight 0 change no model, so they share one. */
function foldsFor(rows: readonly number[], { groupOf }: Round, weights: Float64Array | undefined): Round {
  const testedIn = new Int32Array(groupOf.length).fill(-1);
  let folds = 0;
  let weightless: number | undefined;
  for (const row of rows) {
    if (weights?.[row] === 0) weightless ??= folds++;
    testedIn[row] = weights?.[row] === 0 ? (weightless as number) : folds++;
  }
  const groups = testedIn.map((fold, r) => (fold < 0 && groupOf[r] >= 0 ? folds : fold));
  return { folds, testedIn, groupOf: groups, trainsOn: "others" };
}

type Priors = Pick<BlockPredictor, "logPriors" | "baseline">;

/** Scores the rows that can be taken out of `whole`, and adds the others to `left`. */
function subtractingPass(
  plan: Plan,
  counter: Counter,
  trial: Trial,
  round: Round,
  whole: Summary,
  left: number[],
): Pass {
  const { spec, terms, recorder } = trial;
  const { target, weights } = plan;
  const { codes } = target;
  const classes = target.classes.length;
  const classifier = new Classifier(spec, terms, target.classes, whole);

  const latestWeights = new Float64Array(classes).fill(Number.NaN);
  const latestPriors = new Array<Priors | undefined>(classes).fill(undefined);
  /** The priors without a row of this class and weight, or nothing if it is all that its class has. */
  function priorsWithout(own: number, weight: number): Priors | undefined {
    if (latestWeights[own] !== weight) {
      const rest = whole.weights.with(own, remainder(whole.weights[own], weight));
      latestWeights[own] = weight;
      latestPriors[own] = weight > 0 && rest[own] > 0 ? classifier.priorsWith(rest) : undefined;
    }
    return latestPriors[own];
  }

  return (X, offset) => {
    const batch = counter.batchOf(X);
    const predictor: HeldOutPredictor<ModelBlock> = {
      classes,
      bind: () => bindHeldOut(classifier, batch),
      logPriorsOf: (r) => (priorsWithout(codes[offset + r], weights?.[offset + r] ?? 1) as Priors).logPriors,
      decline: (r) => left.push(offset + r),
      start(rows, own, held, joint) {
        for (let i = 0; i < rows.length; i++) {
          const row = offset + rows[i];
          const weight = weights ? weights[row] : 1;
          const baseline = priorsWithout(codes[row], weight)?.baseline;
          own[i] = baseline ? codes[row] : -1;
          held[i] = weight;
          if (baseline) for (let c = 0; c < classes; c++) joint[i * classes + c] = baseline[c];
        }
      },
    };
    scoreHeldOut(batch, predictor, round.testedIn.subarray(offset), recorder.depth, (scored) =>
      recorder.add(scored, offset),
    );
  };
}
