// A tally of all the predictions, boiled down to a few points for each chart.

import type { Label } from "../data/labels.js";
import { areasUnderCurves } from "../engine/ranking/areas.js";
import { wilson } from "../validation/metrics/chance.js";
import { ratio } from "../validation/metrics/margins.js";
import { sum } from "../validation/metrics/metrics.js";
import type { OutOfFold } from "../validation/result.js";
import type { ClassTally, Tally } from "../workflows/tally.js";
import { brief } from "./format.js";

/** [false positive rate, true positive rate] */
export type RocPoint = [number, number];

/** A point is kept once the curve has moved this far. */
const STEP = 0.015;

/** The weight of the other classes' rows, and of the class's own. */
function totalsOf(histogram: Float64Array): [others: number, own: number] {
  const totals: [number, number] = [0, 0];
  for (let at = 0; at < histogram.length; at++) totals[at % 2] += histogram[at];
  return totals;
}

/**
 * One class against the rest, over all predictions together. Empty if either side has no rows.
 * @internal
 */
export function rocCurve({ byLevel }: ClassTally): RocPoint[] {
  const [others, own] = totalsOf(byLevel);
  if (others === 0 || own === 0) return [];
  const points: RocPoint[] = [[0, 0]];
  const keep = (x: number, y: number): unknown => points.push([Number(x.toFixed(4)), Number(y.toFixed(4))]);
  for (let level = byLevel.length / 2 - 1, x = 0, y = 0, moved = 0; level >= 0; level--) {
    const [dx, dy] = [byLevel[2 * level] / others, byLevel[2 * level + 1] / own];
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
 * As `rocArea`, where the predictions were too many to keep. Rows in the same level count as tied.
 * @internal
 */
export function talliedRocArea({ byLevel }: ClassTally): number | null {
  const areas = areasUnderCurves(byLevel.length, (pairs) => {
    for (const [at, weight] of byLevel.entries())
      pairs.set([(at >> 1) / byLevel.length, at % 2 ? weight : -weight], 2 * at);
  });
  return areas?.roc ?? null;
}

/** What each threshold would give one class, to three places. Precision is `null` where no row reaches it. */
export interface ThresholdCurve {
  readonly label: string;
  readonly precision: readonly (number | null)[];
  readonly recall: readonly (number | null)[];
  /** The rows that reach it, and those of them that belong to other classes. Each repeat counts them once. */
  readonly flagged: readonly number[];
  readonly falseAlarms: readonly number[];
}

export interface ThresholdCurves {
  readonly thresholds: readonly number[];
  readonly curves: readonly ThresholdCurve[];
  /** The curve and the threshold to open with: the run's own, or else the rarest class at a half. */
  readonly opening: { readonly curve: number; readonly step: number };
  /** How many more classes could have had a curve. */
  readonly leftOut: number;
}

const MOST_CURVES = 200;

/**
 * For the largest classes that the model knows and that have rows. `own` is the threshold that the run applied.
 * @internal
 */
export function thresholdCurves(
  tally: Tally,
  repeats: number,
  own?: { label: Label; probability: number },
): ThresholdCurves {
  const all = [...tally.classes].filter(([, { byThreshold }]) => totalsOf(byThreshold)[1] > 0);
  const bySize = all.toSorted(([, a], [, b]) => b.rows - a.rows).map(([label]) => label);
  const first = own && bySize.includes(own.label) ? own : undefined;
  const kept = [...new Set(first ? [first.label, ...bySize] : bySize)].slice(0, MOST_CURVES);
  const shown = all.filter(([label]) => kept.includes(label));
  const opening = first ?? { label: kept.at(-1), probability: 0.5 };
  return {
    thresholds: tally.thresholds,
    curves: shown.map(([label, { byThreshold }]) => ({ label: String(label), ...outcomesOf(byThreshold, repeats) })),
    opening: {
      curve: shown.findIndex(([label]) => label === opening.label),
      step: tally.thresholds.indexOf(opening.probability),
    },
    leftOut: all.length - shown.length,
  };
}

function outcomesOf(histogram: Float64Array, repeats: number): Omit<ThresholdCurve, "label"> {
  const [, own] = totalsOf(histogram);
  const rounded = (value: number | null): number | null => value && Number(value.toFixed(3));
  const precision: (number | null)[] = [];
  const recall: (number | null)[] = [];
  const [flagged, falseAlarms]: number[][] = [[], []];
  for (let step = histogram.length / 2 - 1, wrong = 0, right = 0; step >= 0; step--) {
    wrong += histogram[2 * step];
    right += histogram[2 * step + 1];
    precision.push(rounded(ratio(right, right + wrong)));
    recall.push(rounded(ratio(right, own)));
    flagged.push(Number(brief((right + wrong) / repeats)));
    falseAlarms.push(Number(brief(wrong / repeats)));
  }
  return {
    precision: precision.reverse(),
    recall: recall.reverse(),
    flagged: flagged.reverse(),
    falseAlarms: falseAlarms.reverse(),
  };
}

export interface ReliabilityPoint {
  /** The mean probability given to the predicted class. */
  readonly confidence: number;
  readonly accuracy: number;
  /** Of all predictions. */
  readonly share: number;
}

/**
 * How often predictions are right, by tenths of their confidence.
 * @internal
 */
export function reliability(tally: Tally): ReliabilityPoint[] {
  const classes = [...tally.classes.values()];
  const bins = classes[0].byConfidence.map((_, tenth) => {
    const total = (field: "weight" | "confidence" | "right"): number =>
      sum(classes.map(({ byConfidence }) => byConfidence[tenth][field]));
    return { weight: total("weight"), confidence: total("confidence"), right: total("right") };
  });
  const total = sum(bins.map(({ weight }) => weight));
  return bins
    .filter(({ weight }) => weight > 0)
    .map(({ weight, confidence, right }) => ({
      confidence: confidence / weight,
      accuracy: right / weight,
      share: weight / total,
    }));
}

/** The predictions of one class, within a tenth of confidence. */
export interface ClassReliabilityPoint extends Omit<ReliabilityPoint, "share"> {
  readonly label: string;
  readonly predictions: number;
  /** Whether the two figures are further apart than chance would put them. */
  readonly off: boolean;
}

const MOST_POINTS = 200;
/** A smaller gap would change no decision. */
const LEAST_GAP = 0.05;
/** For an interval of 99%. */
const Z = 2.576;

/**
 * Each class by itself, since a common one drowns a rare one in `reliability`. The points most surely off come first.
 * @internal
 */
export function classReliability(tally: Tally, repeats: number): { points: ClassReliabilityPoint[]; leftOut: number } {
  const all = [...tally.classes].flatMap(([label, { byConfidence }]) =>
    byConfidence
      .filter(({ weight }) => weight > 0)
      .map(({ count, weight, ...sums }) => {
        const [confidence, accuracy] = [sums.confidence / weight, sums.right / weight];
        // Predicting the same rows again adds no evidence.
        const gap = beyondChance(confidence, accuracy, count / repeats);
        return { label: String(label), confidence, accuracy, predictions: count, gap };
      }),
  );
  const points = all
    .sort((a, b) => b.gap - a.gap)
    .slice(0, MOST_POINTS)
    .map(({ gap, ...point }) => ({ ...point, off: gap > LEAST_GAP }));
  return { points, leftOut: all.length - points.length };
}

/** How far `claimed` lies outside Wilson's interval for a share that was `observed` in some rows. Negative inside it. */
function beyondChance(claimed: number, observed: number, rows: number): number {
  const [low, high] = wilson(observed, rows, Z);
  return Math.max(low - claimed, claimed - high);
}
