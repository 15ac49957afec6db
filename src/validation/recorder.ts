import type { Label } from "../data/labels.js";
import { isRun } from "../data/matrix.js";
import { Scores } from "../data/scores.js";
import { histogram } from "../data/take.js";
import { counted, fail, showSome } from "../errors.js";
import type { Depth, Scored } from "../scoring/posterior.js";
import { rocAuc } from "./metrics/auc.js";
import { mean, ratio, Scoreboard, sum } from "./metrics/metrics.js";
import type { Plan } from "./plan.js";
import { type FoldResult, type OutOfFold, spreadOf, type Validation } from "./result.js";
import { type Round, sizesOf, testedRows } from "./splitters/rounds.js";

/** What to record. Each level adds to the one before, and the last two need memory for every row. */
export type Detail = "accuracy" | "metrics" | "ranking" | "predictions";

/** One round's predictions. The arrays are by row. */
interface Sheet {
  readonly round: Round;
  readonly weights?: Float64Array;
  /** Per fold, the weight of its wrong predictions and then of its right ones. */
  readonly outcomes: Float64Array;
  readonly predicted?: Uint16Array;
  readonly probabilities?: Float64Array;
}

/** Collects one model's out-of-fold predictions, round by round. */
export class Recorder<L extends Label = Label> {
  readonly depth: Depth;
  readonly folds: FoldResult[] = [];
  readonly #plan: Plan<L>;
  readonly #detail: Detail;
  readonly #board: Scoreboard | undefined;
  readonly #areas: (number | null)[] = [];
  readonly #kept: OutOfFold<L>[] = [];
  readonly #untrained = new Set<L>();
  #sheet!: Sheet;

  constructor(plan: Plan<L>, detail: Detail) {
    this.depth = detail === "accuracy" ? "best" : "probabilities";
    this.#plan = plan;
    this.#detail = detail;
    this.#board = detail === "accuracy" ? undefined : new Scoreboard(plan.target.classes.length);
  }

  begin(round: Round): void {
    const { target, weights } = this.#plan;
    const rows = target.codes.length;
    const ranked = this.#detail === "ranking" || this.#detail === "predictions";
    this.#sheet = {
      round,
      weights: round.times ? Float64Array.from(round.times.test, (times, r) => times * (weights?.[r] ?? 1)) : weights,
      outcomes: new Float64Array(2 * round.folds),
      predicted: this.#detail === "predictions" ? new Uint16Array(rows) : undefined,
      probabilities: ranked ? new Float64Array(rows * target.classes.length) : undefined,
    };
  }

  /** Notes the classes that a fold's training rows lack. */
  noteTraining(weights: Float64Array): void {
    for (const [c, weight] of weights.entries()) if (weight === 0) this.#untrained.add(this.#plan.target.classes[c]);
  }

  add({ rows, best, probabilities }: Scored, offset: number): void {
    const { round, weights, outcomes, predicted, probabilities: kept } = this.#sheet;
    const { testedIn } = round;
    const { codes } = this.#plan.target;
    for (let i = 0; i < rows.length; i++) {
      const r = offset + rows[i];
      outcomes[2 * testedIn[r] + Number(best[i] === codes[r])] += weights ? weights[r] : 1;
    }
    const board = this.#board;
    if (!board) return;
    const classes = this.#plan.target.classes.length;
    const together = isRun(rows);
    if (together) kept?.set(probabilities, (offset + rows[0]) * classes);
    for (let i = 0; i < rows.length; i++) {
      const r = offset + rows[i];
      board.add(codes[r], best[i], probabilities, i * classes, weights ? weights[r] : 1);
      if (predicted) predicted[r] = best[i];
      if (kept && !together) for (let c = 0; c < classes; c++) kept[r * classes + c] = probabilities[i * classes + c];
    }
  }

  end(): void {
    const { round, weights, outcomes, predicted, probabilities } = this.#sheet;
    const { train, test } = sizesOf(round);
    const { classes, codes } = this.#plan.target;
    if (predicted) this.#kept.push(this.#outOfFold(this.#sheet));
    for (let f = 0; f < round.folds; f++) {
      const accuracy = ratio(outcomes[2 * f + 1], outcomes[2 * f] + outcomes[2 * f + 1]);
      this.folds.push({ trainSize: train[f], testSize: test[f], accuracy });
    }
    if (!probabilities) return;
    const ranking = { classes: classes.length, actual: codes, probabilities, weights };
    for (const rows of round.trainsOn === "leaveOneOut" ? [testedRows(round)] : rowsByFold(round)) {
      this.#areas.push(rocAuc(ranking, rows));
    }
  }

  /** Each fold's accuracy. */
  scores(): (number | null)[] {
    const scores = this.folds.map(({ accuracy }) => accuracy);
    if (scores.every((score) => score === null)) fail("INVALID_DATA", "No tested row has any weight.");
    return scores;
  }

  /** Needs more detail than `"accuracy"`. */
  result(): Omit<Validation<L>, "settings"> {
    const { classes, codes } = this.#plan.target;
    const metrics = (this.#board as Scoreboard).metrics(classes);
    const pooled = sum(metrics.confusion.map((row, c) => row[c])) / sum(metrics.confusion.map(sum));
    const untrained = [...this.#untrained];
    const absence = `${counted(untrained.length, "class is", "classes are")} absent from some fold's training rows`;
    return {
      rows: codes.length,
      classes: [...classes],
      folds: this.folds,
      accuracy: { ...spreadOf(this.scores()), pooled },
      ...metrics,
      rocAuc: mean(this.#areas),
      warnings: untrained.length > 0 ? [`${absence}, and cannot be predicted there: ${showSome(untrained)}.`] : [],
    };
  }

  /** Needs the detail `"predictions"`. */
  outOfFold(): OutOfFold<L> {
    const rounds = this.#kept;
    if (rounds.length === 1) return rounds[0];
    const total = sum(rounds.map(({ rows }) => rows.length));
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

  #outOfFold({ round, weights, predicted, probabilities }: Sheet): OutOfFold<L> {
    const { classes, codes } = this.#plan.target;
    const rows = testedRows(round);
    const width = classes.length;
    const complete = rows.length === codes.length;
    const kept: OutOfFold<L> = {
      rows,
      folds: new Int32Array(rows.length),
      actual: new Array<L>(rows.length),
      predicted: new Array<L>(rows.length),
      probabilities: new Scores(rows.length, width, complete ? probabilities : undefined),
      ...(weights && { weights: Float64Array.from(rows, (r) => weights[r]) }),
    };
    for (let i = 0; i < rows.length; i++) {
      const r = rows[i];
      kept.folds[i] = this.folds.length + round.testedIn[r];
      kept.actual[i] = classes[codes[r]];
      kept.predicted[i] = classes[(predicted as Uint16Array)[r]];
      if (!complete)
        kept.probabilities.data.set((probabilities as Float64Array).subarray(r * width, (r + 1) * width), i * width);
    }
    return kept;
  }
}

function rowsByFold({ folds, testedIn }: Round): Int32Array[] {
  const sizes = histogram(testedIn, folds);
  const lists = Array.from(sizes, (size) => new Int32Array(size));
  for (let r = testedIn.length - 1; r >= 0; r--) if (testedIn[r] >= 0) lists[testedIn[r]][--sizes[testedIn[r]]] = r;
  return lists;
}
