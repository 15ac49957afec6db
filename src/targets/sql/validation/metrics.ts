// From the sums that an engine sent back to the metrics of a result.

import type { Label } from "../../../data/labels.js";
import { fail } from "../../../errors.js";
import { type Areas, MeanAreas, summed } from "../../../validation/metrics/auc.js";
import { FoldSums } from "../../../validation/metrics/by-fold.js";
import { ratio } from "../../../validation/metrics/margins.js";
import { BINS, type Metrics, metricsOf, sum } from "../../../validation/metrics/metrics.js";
import { type Figures, type FoldResult, figuresOf, loneFold, type Scoring } from "../../../validation/result.js";
import { type Group, LEAST_WEIGHT, type Sums } from "./metrics-query.js";

const total = (groups: readonly Sums[], name: keyof Sums): number => sum(groups.map((group) => group[name]));
const weightOf = (groups: readonly Sums[]): number => total(groups, "own") + total(groups, "other");

/** `labels` are the `classes` that have probabilities, and then any others. Folds with no rows are left out. */
export function figuresFrom(
  groups: readonly Group[],
  sizes: readonly Pick<FoldResult, "trainSize" | "testSize">[],
  labels: readonly Label[],
  classes: number,
  { answers, independent }: Record<"answers" | "independent", boolean>,
): Figures {
  const byFold: Group[][] = [];
  const excess = new Float64Array(classes * BINS);
  const confusion = labels.map(() => new Float64Array(classes));
  const predicted: Group[] = [];
  for (const group of groups) {
    const { fold, bin, actual, class: c } = group;
    if (fold !== null) {
      byFold[fold] ??= [];
      byFold[fold][c] = group;
    } else if (bin !== null) excess[c * BINS + bin] = group.excess;
    else if (actual !== null && actual >= 0) {
      confusion[actual][c] = weightOf([group]);
      predicted.push(group);
    }
  }
  const weight = sum(confusion.map(sum));
  if (weight < LEAST_WEIGHT) fail("INVALID_DATA", `The weights add up to less than ${LEAST_WEIGHT}. Scale them up.`);

  const tested = byFold.filter(Boolean);
  const areas = new MeanAreas(classes);
  for (const byClass of tested) areas.add(areasOf(byClass));
  const { rocAuc, precisions } = areas.means();
  // A label that has no probability has no entry of its own. It counts as a probability of 0.
  const unseen = sum(confusion.slice(classes).map(sum));
  const loss = total(tested.flat(), "loss") - unseen * Math.log(Number.EPSILON);
  const squares = total(tested.flat(), "squares") + unseen;
  const metrics = metricsOf({ confusion, loss, squares, excess }, labels, precisions);
  if (answers) metrics.answered = answeredOf(predicted, weight);
  const folds = byFold.flatMap((byClass, f) => {
    const { trainSize, testSize } = sizes[f];
    return sizes.length === 1
      ? loneFold(trainSize, testSize, metrics, rocAuc)
      : { trainSize, testSize, ...scoresOf(byClass) };
  });
  const rows = sum(folds.map(({ testSize }) => testSize));
  return figuresOf({ rows, trials: independent ? rows : undefined }, folds, metrics, rocAuc);
}

function scoresOf(byClass: readonly Sums[]): Record<Scoring, number | null> {
  const sums = new FoldSums(1, byClass.length);
  sums.actuals.set(byClass.map(({ own }) => own));
  sums.predictions.set(byClass.map(({ hits, misses }) => hits + misses));
  sums.hits.set(byClass.map(({ hits }) => hits));
  sums.loss[0] = total(byClass, "loss");
  sums.squares[0] = total(byClass, "squares");
  return { accuracy: ratio(sum(sums.hits), sum(sums.predictions)), ...sums.scores(0), rocAuc: areasOf(byClass).rocAuc };
}

function areasOf(byClass: readonly Sums[]): Areas {
  const areas = byClass.map(({ own, other, wins, losses, precisions }) =>
    own > 0 && other > 0
      ? { roc: share((1 + (wins - losses) / own / other) / 2), precision: share(precisions / own) }
      : null,
  );
  const all = summed([...areas.entries()]);
  return byClass.length === 2 ? { ...all, rocAuc: areas[1]?.roc ?? null } : all;
}

function answeredOf(predicted: readonly Group[], weight: number): Metrics["answered"] {
  const answered = total(predicted, "confident");
  const right = predicted.filter((group) => group.actual === group.class);
  return { share: share(answered / weight), accuracy: ratio(total(right, "confident"), answered) };
}

/** Sums that were taken in different orders may pass each other in their last digits. */
function share(value: number): number {
  return Math.min(1, Math.max(0, value));
}
