// What a report's curves and counts need to know of every prediction, in a size that depends only on the classes.

import type { Label } from "../data/labels.js";
import type { Decision } from "../models/decision.js";
import { firstNotBelow } from "../parameters/axis.js";
import type { Plan } from "../validation/plan.js";
import type { Prediction, PredictionSink } from "../validation/predictions.js";

/** Pairs of weights, by a class's probability: that of the other classes' rows, and then that of its own. */
type Histogram = Float64Array;

/** The rows that were predicted as one class, within a tenth of confidence. All but `count` are weighted sums. */
export interface ConfidenceBin {
  count: number;
  weight: number;
  confidence: number;
  right: number;
}

export interface ClassTally {
  /** Its tested rows, and how many predictions they had. */
  rows: number;
  predictions: number;
  /** In levels fine enough for a ROC curve. */
  readonly byLevel: Histogram;
  /** By the highest of the `thresholds` that the probability reaches. */
  readonly byThreshold: Histogram;
  readonly byConfidence: readonly ConfidenceBin[];
}

export interface Tally {
  /** Ascending from 0. */
  readonly thresholds: readonly number[];
  readonly classes: ReadonlyMap<Label, ClassTally>;
  /** Whether any weight is other than 1. */
  readonly weighted: boolean;
  /** The rows with some weight that were ever predicted wrongly. */
  readonly wrongRows: number;
}

const LEVELS = 2048;

/** Naive Bayes crowds probabilities against 0 and 1, so levels are even in asinh(logit), which runs from -7.4 to 4.3. */
function levelOf(probability: number): number {
  const stretched = Math.asinh(Math.log(probability / (1 - probability)));
  return Math.min(LEVELS - 1, Math.max(0, Math.floor(((stretched + 7.5) / 12) * LEVELS)));
}

const TAIL = [1e-12, 1e-9, 1e-6, 1e-5, 1e-4, 2e-4, 5e-4, 1e-3, 2e-3, 5e-3];

/** Every hundredth, and finer steps at both ends. Each is short to type, and reads back as the same number. */
function thresholdsWith(own: number): number[] {
  const hundredths = Array.from({ length: 100 }, (_, i) => i / 100);
  const all = new Set([...TAIL, ...hundredths, ...TAIL.map((gap) => Number((1 - gap).toFixed(12))), own]);
  return [...all].sort((a, b) => a - b);
}

const TESTED = 1;
const WRONG = 2;

export interface TallierOptions {
  /** How many rows there are, if one may be predicted more than once. Each then takes a byte. */
  readonly rows?: number;
  /** The run's own, to count at besides the usual ones. */
  readonly threshold?: number;
}

export class Tallier implements PredictionSink {
  readonly #thresholds: number[];
  /** How many classes have probabilities. An actual class may be beyond them. */
  readonly #known: number;
  readonly #classes: ClassTally[] = [];
  /** By row, the marks that it has had. */
  readonly #marks: Uint8Array | undefined;
  #weighted = false;
  #wrongRows = 0;

  constructor(classes: number, { rows, threshold = 0 }: TallierOptions = {}) {
    this.#thresholds = thresholdsWith(threshold);
    this.#known = classes;
    this.#marks = rows === undefined ? undefined : new Uint8Array(rows);
    this.#reach(classes - 1);
  }

  add({ row, actual, predicted, weight, probabilities, start }: Prediction): void {
    this.#reach(actual);
    this.#classes[actual].predictions++;
    if (this.#marksAnew(row, TESTED)) this.#classes[actual].rows++;
    if (weight !== 1) this.#weighted = true;
    if (weight === 0) return;
    if (actual !== predicted && this.#marksAnew(row, WRONG)) this.#wrongRows++;
    for (let c = 0; c < this.#known; c++) {
      const { byLevel, byThreshold } = this.#classes[c];
      const probability = probabilities[start + c];
      const side = Number(c === actual);
      byLevel[2 * levelOf(probability) + side] += weight;
      byThreshold[2 * this.#highestReached(probability) + side] += weight;
    }
    const confidence = probabilities[start + predicted];
    const bin = this.#classes[predicted].byConfidence[Math.min(9, Math.floor(10 * confidence))];
    bin.count++;
    bin.weight += weight;
    bin.confidence += weight * confidence;
    if (actual === predicted) bin.right += weight;
  }

  #highestReached(probability: number): number {
    const thresholds = this.#thresholds;
    const next = firstNotBelow(thresholds, 0, thresholds.length, probability);
    return thresholds[next] === probability ? next : next - 1;
  }

  #marksAnew(row: number, mark: number): boolean {
    if (!this.#marks) return true;
    const had = this.#marks[row] & mark;
    this.#marks[row] |= mark;
    return had === 0;
  }

  #reach(last: number): void {
    while (this.#classes.length <= last) {
      const known = this.#classes.length < this.#known;
      this.#classes.push({
        rows: 0,
        predictions: 0,
        byLevel: new Float64Array(known ? 2 * LEVELS : 0),
        byThreshold: new Float64Array(known ? 2 * this.#thresholds.length : 0),
        byConfidence: Array.from({ length: 10 }, () => ({ count: 0, weight: 0, confidence: 0, right: 0 })),
      });
    }
  }

  /** `labels` are in the order that numbered the classes. */
  result(labels: readonly Label[]): Tally {
    this.#reach(labels.length - 1);
    return {
      thresholds: this.#thresholds,
      classes: new Map(labels.map((label, c) => [label, this.#classes[c]])),
      weighted: this.#weighted,
      wrongRows: this.#wrongRows,
    };
  }
}

/** For the predictions of a splitter's folds. */
export function tallierFor({ target, repeats }: Plan, decision: Decision | undefined): Tallier {
  const rows = repeats > 1 ? target.codes.length : undefined;
  return new Tallier(target.classes.length, { rows, threshold: decision?.threshold?.probability });
}
