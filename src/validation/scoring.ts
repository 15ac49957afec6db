// The metrics by which folds are scored, and models ranked.

import { fail } from "../errors.js";
import { advice, option } from "../messages.js";
import type { Plan } from "./plan.js";
import { Recorder } from "./recorder.js";
import { type Figures, type Scoring, spreadOf } from "./result.js";

export const SCORINGS: readonly Scoring[] = [
  "accuracy",
  "balancedAccuracy",
  "macroF1",
  "mcc",
  "rocAuc",
  "logLoss",
  "brier",
];

/** One that records no more than the metric needs. */
export function recorderFor(plan: Plan, scoring: Scoring): Recorder {
  return new Recorder(plan, scoring === "accuracy" ? "accuracy" : scoring === "rocAuc" ? "ranking" : "metrics");
}

/** A model that always predicts one class has no correlation. As in scikit-learn, it scores 0. */
export function scoreIn(scores: Partial<Record<Scoring, number | null>>, scoring: Scoring): number | null {
  return scores[scoring] ?? (scoring === "mcc" && scores.logLoss !== null ? 0 : null);
}

/** Accuracy is its mean over the folds. */
export function scoreOf(figures: Figures, scoring: Scoring): number {
  const score = scoreIn({ ...figures, accuracy: figures.accuracy.mean }, scoring);
  return (
    score ??
    fail("INVALID_DATA", advice`${option("scoring", scoring)} is undefined on these folds. Rank by another metric.`)
  );
}

export function recordedScore(recorder: Recorder, scoring: Scoring): number {
  return scoring === "accuracy" ? spreadOf(recorder.accuracies()).mean : scoreOf(recorder.result(), scoring);
}

export function bestFirst(scoring: Scoring): (a: { score: number }, b: { score: number }) => number {
  const sign = scoring === "logLoss" || scoring === "brier" ? 1 : -1;
  return (a, b) => sign * (a.score - b.score);
}
