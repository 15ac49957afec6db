// Out-of-fold predictions boiled down to a fixed number of points, in one pass each.

import type { Label } from "../data/labels.js";
import { areasUnderCurves } from "../engine/ranking.js";
import type { OutOfFold } from "../validation/result.js";
import { probabilityReader } from "../workflows/mistakes.js";

/** [false positive rate, true positive rate] */
export type RocPoint = [number, number];

export interface ReliabilityPoint {
  /** The mean probability given to the predicted class. */
  readonly confidence: number;
  readonly accuracy: number;
  /** Of all predictions. */
  readonly share: number;
}

const LEVELS = 2048;
/** A point is kept once the curve has moved this far. */
const STEP = 0.015;

/** Naive Bayes crowds probabilities against 0 and 1, so levels are even in asinh(logit), which runs from -7.4 to 4.3. */
function levelOf(probability: number): number {
  const stretched = Math.asinh(Math.log(probability / (1 - probability)));
  return Math.min(LEVELS - 1, Math.max(0, Math.floor(((stretched + 7.5) / 12) * LEVELS)));
}

/**
 * One class against the rest, over all predictions together. Empty if either side has no rows.
 * @internal
 */
export function rocCurve({ actual, probabilities, weights }: OutOfFold, label: Label, column: number): RocPoint[] {
  const sides = [new Float64Array(LEVELS), new Float64Array(LEVELS)];
  for (let i = 0; i < actual.length; i++) {
    const level = levelOf(probabilities.data[i * probabilities.cols + column]);
    sides[Number(actual[i] === label)][level] += weights ? weights[i] : 1;
  }
  const [others, own] = sides.map((side) => side.reduce((sum, weight) => sum + weight, 0));
  if (others === 0 || own === 0) return [];
  const points: RocPoint[] = [[0, 0]];
  const keep = (x: number, y: number): unknown => points.push([Number(x.toFixed(4)), Number(y.toFixed(4))]);
  for (let level = LEVELS - 1, x = 0, y = 0, moved = 0; level >= 0; level--) {
    const [dx, dy] = [sides[0][level] / others, sides[1][level] / own];
    if (moved > 0 && dx + dy >= STEP) keep(x, y);
    x += dx;
    y += dy;
    moved += dx + dy;
    if (moved < STEP && level > 0) continue;
    keep(x, y);
    moved = 0;
  }
  return points;
}

/**
 * The exact area under the curve that `rocCurve` outlines.
 * @internal
 */
export function rocArea({ actual, probabilities, weights }: OutOfFold, label: Label, column: number): number | null {
  const areas = areasUnderCurves(actual.length, (pairs) => {
    for (let i = 0; i < actual.length; i++) {
      pairs[2 * i] = probabilities.data[i * probabilities.cols + column];
      pairs[2 * i + 1] = (actual[i] === label ? 1 : -1) * (weights ? weights[i] : 1);
    }
  });
  return areas?.roc ?? null;
}

/**
 * How often predictions are right, by tenths of their confidence.
 * @internal
 */
export function reliability(predictions: OutOfFold, classes: readonly Label[]): ReliabilityPoint[] {
  const { actual, predicted, weights } = predictions;
  const probabilityOf = probabilityReader(predictions, classes);
  const bins = Array.from({ length: 10 }, () => ({ weight: 0, confidence: 0, right: 0 }));
  let total = 0;
  for (let i = 0; i < actual.length; i++) {
    const confidence = probabilityOf(i, predicted[i]);
    const weight = weights ? weights[i] : 1;
    const bin = bins[Math.min(9, Math.floor(10 * confidence))];
    bin.weight += weight;
    bin.confidence += weight * confidence;
    if (actual[i] === predicted[i]) bin.right += weight;
    total += weight;
  }
  return bins
    .filter(({ weight }) => weight > 0)
    .map(({ weight, confidence, right }) => ({
      confidence: confidence / weight,
      accuracy: right / weight,
      share: weight / total,
    }));
}
