// The same folds again, trained on a share of the rows. The folds of each size share one count of that share.

import { histogram, range } from "../data/take.js";
import type { ModelSpec } from "../models/spec.js";
import { runFolds } from "./folds.js";
import { sum } from "./metrics/metrics.js";
import type { Counter, Passes } from "./passes.js";
import type { Plan } from "./plan.js";
import { Recorder, record } from "./recorder.js";
import type { CurvePoint, Figures } from "./result.js";
import { RandomState } from "./splitters/random.js";
import { type Round, sizesOf } from "./splitters/rounds.js";

const SHARES = [1 / 16, 1 / 8, 1 / 4, 1 / 2];

/** `whole` is the result with all the training rows. A size is left out if some fold would have under two rows. */
export function* learningCurve(spec: ModelSpec, plan: Plan, counter: Counter, whole: Figures): Passes<CurvePoint[]> {
  const meanSize = sum(whole.folds.map(({ trainSize }) => trainSize)) / whole.folds.length;
  const sizes = SHARES.map((share) => Math.floor(share * meanSize));
  const recorders = new Map(sizes.map((size) => [size, new Recorder(plan, "metrics")]));
  for (const round of plan.rounds()) {
    const order = stratifiedOrder(plan, round);
    for (const [size, recorder] of recorders) {
      const smaller = thinned(round, order, Math.ceil((order.length * size) / meanSize));
      if (sizesOf(smaller).train.some((rows) => rows < 2)) recorders.delete(size);
      else yield* record([recorder], smaller, () => runFolds(plan, counter, [counter.trial(spec, recorder)], smaller));
    }
  }
  const pointOf = (trainSize: number, { accuracy, logLoss }: Figures): CurvePoint => ({
    trainSize,
    accuracy: accuracy.mean,
    logLoss,
  });
  return [
    ...Array.from(recorders, ([size, recorder]) => pointOf(size, recorder.result())),
    pointOf(Math.floor(meanSize), whole),
  ];
}

/** The rows that any fold trains on: by class, then by fold, and then at random. */
function stratifiedOrder({ target, weights }: Plan, { folds, groupOf }: Round): Int32Array {
  const rows = range(groupOf.length).filter((r) => groupOf[r] >= 0 && weights?.[r] !== 0);
  const byFold = sortedBy(new RandomState(0).shuffle(rows), groupOf, folds + 1);
  return sortedBy(byFold, target.codes, target.classes.length);
}

/** A stable sort by each row's key, which is below `keys`. */
function sortedBy(rows: Int32Array, keyOf: Int32Array, keys: number): Int32Array {
  const ends = histogram(
    rows.map((r) => keyOf[r]),
    keys,
  );
  for (let key = 1; key < keys; key++) ends[key] += ends[key - 1];
  const sorted = new Int32Array(rows.length);
  for (let i = rows.length - 1; i >= 0; i--) sorted[--ends[keyOf[rows[i]]]] = rows[i];
  return sorted;
}

/** The round, trained on `count` rows at even steps through the order. Its test rows stay. */
function thinned(round: Round, order: Int32Array, count: number): Round {
  const groupOf = new Int32Array(round.groupOf.length).fill(-1);
  for (let i = 0; i < count; i++) {
    const row = order[Math.floor(((i + 0.5) * order.length) / count)];
    groupOf[row] = round.groupOf[row];
  }
  const { times } = round;
  return {
    ...round,
    groupOf,
    times: times && { ...times, train: times.train.map((n, r) => (groupOf[r] < 0 ? 0 : n)) },
  };
}
