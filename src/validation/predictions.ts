// Out-of-fold predictions, for a caller who wants more than their metrics.

import type { Label } from "../data/labels.js";
import { Scores } from "../data/scores.js";
import { gather } from "../data/take.js";
import { checkLimit, MAX_PREDICTIONS, MAX_PROBABILITIES } from "../limits.js";
import type { Scored } from "../terms/scoring/posterior.js";
import type { Plan } from "./plan.js";
import type { OutOfFold } from "./result.js";
import { type Round, testedRows } from "./splitters/rounds.js";

/** Is shown each prediction once. */
export interface Observer {
  /** `firstFold` numbers the round's folds among all, and `weights` are by row. */
  begin(round: Round, firstFold: number, weights: Float64Array | undefined): void;
  add(scored: Scored, offset: number): void;
}

/** Classes are indices. It holds only during the call that it is given to. */
export interface Prediction {
  readonly row: number;
  readonly actual: number;
  readonly predicted: number;
  readonly weight: number;
  /** The row's own begin at `start`. */
  readonly probabilities: Float64Array;
  readonly start: number;
}

/** Sums up predictions, which come one at a time and in no set order. */
export interface PredictionSink {
  add(prediction: Prediction): void;
}

/** Hands a validation's predictions to the sinks. */
export function observerFor({ target: { classes, codes } }: Plan, sinks: readonly PredictionSink[]): Observer {
  let weights: Float64Array | undefined;
  return {
    begin(_round, _firstFold, byRow) {
      weights = byRow;
    },
    add({ rows, best, probabilities }, offset) {
      for (let i = 0; i < rows.length; i++) {
        const row = offset + rows[i];
        const weight = weights ? weights[row] : 1;
        const start = i * classes.length;
        const prediction = { row, actual: codes[row], predicted: best[i], weight, probabilities, start };
        for (const sink of sinks) sink.add(prediction);
      }
    },
  };
}

/** Hands kept predictions to a sink. */
export function replay(kept: OutOfFold, classes: readonly Label[], sink: PredictionSink): void {
  const { rows, actual, predicted, probabilities, weights } = kept;
  const indexOf = new Map(classes.map((label, c) => [label, c]));
  for (let i = 0; i < rows.length; i++) {
    sink.add({
      row: rows[i],
      actual: indexOf.get(actual[i]) as number,
      predicted: indexOf.get(predicted[i]) as number,
      weight: weights ? weights[i] : 1,
      probabilities: probabilities.data,
      start: i * probabilities.cols,
    });
  }
}

/** The probabilities that a sample holds. */
const SAMPLE_BUDGET = 2 ** 26;
const BATCH_ROWS = 2 ** 14;
const BATCH_PROBABILITIES = 2 ** 21;

/** 32 bits that look random, by which to sample rows. A stride could fall in step with the labels. */
export function scatter(row: number): number {
  const mixed = Math.imul(row ^ (row >>> 15), 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >>> 0;
}

/** Whether a splitter could make more predictions than a sample holds. */
export function outgrowsSample({ target, repeats }: Plan): boolean {
  return target.codes.length * repeats * target.classes.length > SAMPLE_BUDGET;
}

/** Keeps predictions with their probabilities: all of them, or an even sample where they are very many. */
export class PredictionStore<L extends Label> implements Observer {
  readonly #plan: Plan<L>;
  readonly #keeps: "all" | "sample";
  readonly #rounds: OutOfFold<L>[] = [];
  #count = 0;
  /** By row, its place among the latest round's predictions, or -1. */
  #places = new Int32Array(0);

  constructor(plan: Plan<L>, keeps: "all" | "sample") {
    this.#plan = plan;
    this.#keeps = keeps;
  }

  begin(round: Round, firstFold: number, weights: Float64Array | undefined): void {
    const { classes, codes } = this.#plan.target;
    const rows = this.#choose(testedRows(round));
    this.#count += rows.length;
    this.#places = new Int32Array(codes.length).fill(-1);
    const kept: OutOfFold<L> = {
      rows,
      folds: new Int32Array(rows.length),
      actual: new Array<L>(rows.length),
      predicted: new Array<L>(rows.length),
      probabilities: new Scores(rows.length, classes.length),
      ...(weights && { weights: gather(weights, rows, new Float64Array(rows.length)) }),
    };
    for (let i = 0; i < rows.length; i++) {
      this.#places[rows[i]] = i;
      kept.folds[i] = firstFold + round.testedIn[rows[i]];
      kept.actual[i] = classes[codes[rows[i]]];
    }
    this.#rounds.push(kept);
  }

  #choose(tested: Int32Array): Int32Array {
    const { target, repeats } = this.#plan;
    const expected = Math.max(tested.length * repeats, this.#count + tested.length);
    const probabilities = expected * target.classes.length;
    if (this.#keeps === "all") {
      const remedy = "Use fewer rows or repeats, or ask only for the scores.";
      checkLimit(expected, MAX_PREDICTIONS, "predictions to keep", remedy);
      checkLimit(probabilities, MAX_PROBABILITIES, "probabilities to keep (predictions times classes)", remedy);
      return tested;
    }
    if (probabilities <= SAMPLE_BUDGET) return tested;
    const first = this.#rounds.length * target.codes.length;
    return tested.filter((row) => scatter(first + row) < (2 ** 32 * SAMPLE_BUDGET) / probabilities);
  }

  add({ rows, best, probabilities }: Scored, offset: number): void {
    const { classes } = this.#plan.target;
    const {
      predicted,
      probabilities: { data, cols },
    } = this.#rounds[this.#rounds.length - 1];
    const places = this.#places;
    for (let i = 0; i < rows.length; i++) {
      const place = places[offset + rows[i]];
      if (place < 0) continue;
      predicted[place] = classes[best[i]];
      for (let c = 0; c < cols; c++) data[place * cols + c] = probabilities[i * cols + c];
    }
  }

  outOfFold(): OutOfFold<L> {
    const rounds = this.#rounds;
    if (rounds.length === 1) return rounds[0];
    const total = this.#count;
    const all: OutOfFold<L> = {
      rows: new Int32Array(total),
      folds: new Int32Array(total),
      actual: rounds.flatMap(({ actual }) => actual),
      predicted: rounds.flatMap(({ predicted }) => predicted),
      probabilities: new Scores(total, this.#plan.target.classes.length),
      ...(rounds[0].weights && { weights: new Float64Array(total) }),
    };
    let at = 0;
    for (const { rows, folds, probabilities, weights } of rounds) {
      all.rows.set(rows, at);
      all.folds.set(folds, at);
      all.probabilities.data.set(probabilities.data, at * probabilities.cols);
      all.weights?.set(weights ?? [], at);
      at += rows.length;
    }
    return all;
  }
}

/** In place of a class. There are never so many to score. */
const NO_ANSWER = 2 ** 16 - 1;

interface QueuedBatch<L extends Label> {
  readonly rows: number[];
  readonly folds: number[];
  readonly actual: L[];
  readonly predicted: (L | null)[];
  readonly probabilities?: Scores;
}

/** Holds the predicted classes, and their probabilities only if asked to, until they are taken. */
export class PredictionQueue<L extends Label> implements Observer {
  readonly #plan: Plan<L>;
  /** How many probabilities each row keeps. */
  readonly #width: number;
  readonly #rounds: { round: Round; firstFold: number; best: Uint16Array; kept: Float64Array }[] = [];

  constructor(plan: Plan<L>, proba = false) {
    const { classes, codes } = plan.target;
    this.#plan = plan;
    this.#width = proba ? classes.length : 0;
    const remedy = "Use fewer rows, or ask only for the predicted classes.";
    checkLimit(codes.length * this.#width, MAX_PROBABILITIES, "probabilities to keep (rows times classes)", remedy);
  }

  begin(round: Round, firstFold: number): void {
    const rows = round.testedIn.length;
    this.#rounds.push({ round, firstFold, best: new Uint16Array(rows), kept: new Float64Array(rows * this.#width) });
  }

  add(scored: Scored, offset: number): void {
    const { rows, best, probabilities } = scored;
    const { decider } = this.#plan;
    const width = this.#width;
    const latest = this.#rounds[this.#rounds.length - 1];
    for (let i = 0; i < rows.length; i++) {
      const r = offset + rows[i];
      latest.best[r] = !decider || decider.answers(scored, i) ? best[i] : NO_ANSWER;
      for (let c = 0; c < width; c++) latest.kept[r * width + c] = probabilities[i * width + c];
    }
  }

  /** Gives up, in batches, the rounds before the latest, or all of them once validation has `finished`. */
  *take(finished: boolean): Generator<QueuedBatch<L>> {
    const { classes, codes } = this.#plan.target;
    const atOnce = Math.min(BATCH_ROWS, Math.ceil(BATCH_PROBABILITIES / this.#width));
    for (const { round, firstFold, best, kept } of this.#rounds.splice(0, this.#rounds.length - (finished ? 0 : 1))) {
      const tested = testedRows(round);
      for (let first = 0; first < tested.length; first += atOnce) {
        const rows = Array.from(tested.subarray(first, first + atOnce));
        yield {
          rows,
          folds: rows.map((r) => firstFold + round.testedIn[r]),
          actual: rows.map((r) => classes[codes[r]]),
          predicted: rows.map((r) => (best[r] === NO_ANSWER ? null : classes[best[r]])),
          ...(this.#width > 0 && { probabilities: rowsOf(kept, this.#width, rows) }),
        };
      }
    }
  }
}

function rowsOf(all: Float64Array, width: number, rows: readonly number[]): Scores {
  const scores = new Scores(rows.length, width);
  for (const [i, r] of rows.entries()) scores.data.set(all.subarray(r * width, (r + 1) * width), i * width);
  return scores;
}
