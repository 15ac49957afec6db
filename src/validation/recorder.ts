import type { Label } from "../data/labels.js";
import { counted, fail, showSome } from "../errors.js";
import type { Depth, Scored } from "../terms/scoring/posterior.js";
import { MeanAreas } from "./metrics/auc.js";
import { type FoldScores, FoldSums, MOST_FOLD_CELLS } from "./metrics/by-fold.js";
import { ratio } from "./metrics/margins.js";
import { Scoreboard } from "./metrics/metrics.js";
import type { Plan } from "./plan.js";
import type { Observer } from "./predictions.js";
import { type Ranker, rankerFor } from "./ranker.js";
import { type FoldResult, figuresOf, type Validation } from "./result.js";
import { type Round, sizesOf, weightsIn } from "./splitters/rounds.js";

/** What to record. Each level adds to the one before, and the last needs memory for every row. */
export type Detail = "accuracy" | "metrics" | "ranking";

/** In a round of more folds than this, equal folds are one frozen object. */
const MOST_DISTINCT_FOLDS = 2 ** 20;

const UNSCORED: FoldScores = { balancedAccuracy: null, macroF1: null, mcc: null, logLoss: null, brier: null };

/** What is known of the round in progress. */
interface Sheet {
  readonly round: Round;
  /** By row. */
  readonly weights?: Float64Array;
  /** Per fold, the weight of its wrong predictions and then of its right ones. */
  readonly outcomes: Float64Array;
  ranker?: Ranker;
  /** Whether the rows are coming again, for the ranker alone. */
  again?: boolean;
}

/** Scores one model's out-of-fold predictions, round by round. */
export class Recorder<L extends Label = Label> {
  readonly depth: Depth;
  readonly #accuracies: (number | null)[] = [];
  /** Kept only with more detail than `"accuracy"`. */
  readonly #folds: FoldResult[] = [];
  readonly #plan: Plan<L>;
  readonly #detail: Detail;
  readonly #observers: Observer[];
  readonly #board: Scoreboard | undefined;
  readonly #areas: MeanAreas;
  readonly #untrained = new Set<L>();
  /** By row, whether any fold has tested it. */
  readonly #tested: Uint8Array;
  #sheet: Sheet | undefined;

  constructor(plan: Plan<L>, detail: Detail, observers: readonly Observer[] = []) {
    this.depth = detail === "accuracy" && !plan.decider ? "best" : "probabilities";
    this.#plan = plan;
    this.#detail = detail;
    this.#observers = [...observers];
    const classes = plan.target.classes.length;
    this.#board = detail === "accuracy" ? undefined : new Scoreboard(classes, plan.decider?.minConfidence);
    this.#areas = new MeanAreas(classes);
    this.#tested = new Uint8Array(this.#board ? plan.target.codes.length : 0);
  }

  /** From the next round on. */
  observe(observer: Observer): void {
    this.#observers.push(observer);
  }

  begin(round: Round): void {
    const { target } = this.#plan;
    const classes = target.classes.length;
    const weights = weightsIn(round, this.#plan.weights);
    if (this.#board)
      this.#board.byFold = round.folds * classes <= MOST_FOLD_CELLS ? new FoldSums(round.folds, classes) : undefined;
    for (const observer of this.#observers) observer.begin(round, this.#accuracies.length, weights);
    const ranker = this.#detail === "ranking" ? rankerFor(target, round, weights) : undefined;
    this.#sheet = { round, weights, outcomes: new Float64Array(2 * round.folds), ranker };
  }

  /** Notes the classes that a fold's training rows lack. */
  noteTraining(weights: Float64Array): void {
    for (const [c, weight] of weights.entries()) if (weight === 0) this.#untrained.add(this.#plan.target.classes[c]);
  }

  add(scored: Scored, offset: number): void {
    const { round, weights, outcomes, ranker, again } = this.#sheet as Sheet;
    ranker?.add(scored, offset);
    if (again) return;
    this.#plan.decider?.apply(scored);
    for (const observer of this.#observers) observer.add(scored, offset);
    const { rows, best, probabilities } = scored;
    const { testedIn } = round;
    const { codes, classes } = this.#plan.target;
    for (let i = 0; i < rows.length; i++) {
      const r = offset + rows[i];
      outcomes[2 * testedIn[r] + Number(best[i] === codes[r])] += weights ? weights[r] : 1;
    }
    const board = this.#board;
    if (!board) return;
    for (let i = 0; i < rows.length; i++) {
      const r = offset + rows[i];
      board.add(codes[r], best[i], probabilities, i * classes.length, weights ? weights[r] : 1, testedIn[r]);
      this.#tested[r] = 1;
    }
  }

  /** Ends the round, or returns false if all its predictions must be added once more. */
  end(): boolean {
    const sheet = this.#sheet as Sheet;
    if (sheet.ranker?.next) {
      this.#sheet = { ...sheet, ranker: sheet.ranker.next(), again: true };
      return false;
    }
    const rocAucs = Array.from(sheet.ranker?.areas?.() ?? [], (areas) => {
      this.#areas.add(areas);
      return areas.rocAuc;
    });
    this.#addFolds(sheet, sheet.round.trainsOn === "leaveOneOut" ? [] : rocAucs);
    this.#sheet = undefined;
    return true;
  }

  #addFolds({ round, outcomes }: Sheet, rocAucs: readonly (number | null)[]): void {
    const first = this.#accuracies.length;
    for (let at = 0; at < outcomes.length; at += 2) {
      this.#accuracies.push(ratio(outcomes[at + 1], outcomes[at] + outcomes[at + 1]));
    }
    if (this.#detail === "accuracy") return;
    const { train, test } = sizesOf(round);
    const latest = new Map<number | null, FoldResult>();
    const shared = (fold: FoldResult): FoldResult => {
      const like = latest.get(fold.accuracy);
      if (like?.trainSize === fold.trainSize && like.testSize === fold.testSize && like.rocAuc === fold.rocAuc)
        return like;
      latest.set(fold.accuracy, Object.freeze(fold));
      return fold;
    };
    for (let f = 0; f < round.folds; f++) {
      const fold = {
        trainSize: train[f],
        testSize: test[f],
        accuracy: this.#accuracies[first + f],
        ...(this.#board?.byFold?.scores(f) ?? UNSCORED),
        rocAuc: rocAucs[f] ?? null,
      };
      this.#folds.push(round.folds > MOST_DISTINCT_FOLDS ? shared(fold) : fold);
    }
  }

  /** Of the folds of the rounds that have ended. */
  accuracies(): (number | null)[] {
    this.#checkTested();
    return this.#accuracies;
  }

  #checkTested(): void {
    if (this.#accuracies.every((accuracy) => accuracy === null)) fail("INVALID_DATA", "No tested row has any weight.");
  }

  /** Needs more detail than `"accuracy"`. */
  result(): Omit<Validation<L>, "settings"> {
    this.#checkTested();
    const { target, weights, groups } = this.#plan;
    const { classes, codes } = target;
    const trials = weights || groups ? undefined : this.#tested.reduce((count, tested) => count + tested, 0);
    const { rocAuc, precisions } = this.#areas.means();
    const metrics = (this.#board as Scoreboard).metrics(classes, precisions);
    return {
      ...figuresOf({ rows: codes.length, trials }, this.#folds, metrics, rocAuc),
      warnings: untrainedWarnings([...this.#untrained]),
    };
  }
}

/** Has `predict` score a round's rows as many times as the recorders need. They must be alike in plan and detail. */
export function* record<Pass>(
  recorders: readonly Recorder[],
  round: Round,
  predict: () => Generator<Pass, void, undefined>,
): Generator<Pass, void, undefined> {
  for (const recorder of recorders) recorder.begin(round);
  do yield* predict();
  while (recorders.map((recorder) => recorder.end()).includes(false));
}

export function untrainedWarnings(untrained: readonly Label[]): string[] {
  const absence = `${counted(untrained.length, "class is", "classes are")} absent from some fold's training rows`;
  return untrained.length > 0 ? [`${absence}, and cannot be predicted there: ${showSome(untrained)}.`] : [];
}
