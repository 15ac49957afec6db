// Counts all the rows once, and lets the likelihood take each row out again. Where it cannot, that row becomes a fold.

import { engine } from "../engine/backend.js";
import { forEachBlock } from "../likelihoods/blocks.js";
import { remainder } from "../likelihoods/tally.js";
import { conclude, type Derived, derive, startingPoint } from "../models/scoring.js";
import type { Summary } from "../models/totals.js";
import { runFolds } from "./folds.js";
import type { Counter, Pass, Passes, Trial } from "./passes.js";
import type { Plan } from "./plan.js";
import { type Round, testedRows } from "./splitters/rounds.js";

export function* runLeaveOneOut(plan: Plan, counter: Counter, trials: readonly Trial[], round: Round): Passes {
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

/** Scores the rows that can be taken out of `whole`, and adds the others to `left`. */
function subtractingPass(
  plan: Plan,
  counter: Counter,
  trial: Trial,
  round: Round,
  whole: Summary,
  left: number[],
): Pass {
  const { spec, likelihood, recorder } = trial;
  const { target, weights } = plan;
  const classes = target.classes.length;
  const { scorer } = derive(spec, likelihood, target.classes, whole);

  const latest: { weight: number; start: Omit<Derived, "scorer"> | undefined }[] = [];
  /** The priors without a row, or nothing if it is all that its class has. */
  function startWithout(row: number): Omit<Derived, "scorer"> | undefined {
    const own = target.codes[row];
    const weight = weights ? weights[row] : 1;
    if (latest[own]?.weight !== weight) {
      const rest = whole.weights.with(own, remainder(whole.weights[own], weight));
      latest[own] = {
        weight,
        start: weight > 0 && rest[own] > 0 ? startingPoint(spec, likelihood, rest) : undefined,
      };
    }
    return latest[own].start;
  }

  return (X, offset) => {
    const input = counter.inputOf(X);
    const shortcut = scorer.leaveOneOut?.(input);
    const sums = new Float64Array(classes);
    forEachBlock(input.rows, round.testedIn.subarray(offset), input.width + classes, (rows) => {
      const block = input.stage(rows);
      const done = new Int32Array(rows.length);
      const joints = new Float64Array(rows.length * classes);
      let count = 0;
      for (let i = 0; i < rows.length; i++) {
        const row = offset + rows[i];
        const start = startWithout(row);
        if (start) for (let c = 0; c < classes; c++) sums[c] = start.baseline[c];
        if (start && shortcut?.(block, i, target.codes[row], weights ? weights[row] : 1, sums)) {
          for (let c = 0; c < classes; c++) joints[count * classes + c] = sums[c];
          done[count++] = rows[i];
        } else left.push(row);
      }
      if (count === 0) return;
      const joint = engine().scratch.floats(count * classes);
      joint.array.set(joints.subarray(0, joint.length));
      const logPriorsOf = (i: number): Float64Array => (startWithout(offset + done[i]) as Derived).logPriors;
      recorder.add(conclude(done.subarray(0, count), joint, recorder.depth, logPriorsOf), offset);
    });
  };
}
