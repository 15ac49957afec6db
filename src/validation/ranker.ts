// Gathers what one round's ROC AUC and average precision need.

import type { Target } from "../data/labels.js";
import { isRun } from "../data/matrix.js";
import { histogram } from "../data/take.js";
import type { Scored } from "../terms/scoring/posterior.js";
import { type Areas, areasOf } from "./metrics/auc.js";
import { TwoPassAuc } from "./metrics/two-pass-auc.js";
import { type Round, testedRows } from "./splitters/rounds.js";

export interface Ranker {
  add(scored: Scored, offset: number): void;
  /** Once every row has been added: the ranker to which they must all be added again, if there is one. */
  next?(): Ranker;
  /** By fold, or one for all under leave-one-out. */
  areas?(): Iterable<Areas>;
}

/** Past this many probabilities, scoring the rows again is better than keeping them. */
const BUDGET = 2 ** 24;
/** With no more classes than this, a second pass would save no memory. */
const FEW_CLASSES = 8;

/** How many probabilities a ranker keeps for each row. */
export function keptPerRow({ classes: { length: classes }, codes }: Target): number {
  return classes > FEW_CLASSES && codes.length * classes > BUDGET ? 1 : classes;
}

export function rankerFor(target: Target, round: Round, weights: Float64Array | undefined): Ranker {
  return (keptPerRow(target) === target.classes.length ? inOnePass : inTwoPasses)(target, round, weights);
}

function inOnePass(target: Target, round: Round, weights: Float64Array | undefined): Ranker {
  const classes = target.classes.length;
  const kept = new Float64Array(target.codes.length * classes);
  return {
    add({ rows, probabilities }, offset) {
      if (isRun(rows)) return kept.set(probabilities, (offset + rows[0]) * classes);
      for (let i = 0; i < rows.length; i++) {
        for (let c = 0; c < classes; c++) kept[(offset + rows[i]) * classes + c] = probabilities[i * classes + c];
      }
    },
    *areas() {
      const ranking = { classes, actual: target.codes, probabilities: kept, weights };
      for (const rows of groupsOf(round)) yield areasOf(ranking, rows);
    },
  };
}

function inTwoPasses(
  { classes: { length: classes }, codes }: Target,
  round: Round,
  weights: Float64Array | undefined,
): Ranker {
  const ownScores = new Float64Array(codes.length);
  return {
    add({ rows, probabilities }, offset) {
      for (let i = 0; i < rows.length; i++) {
        ownScores[offset + rows[i]] = probabilities[i * classes + codes[offset + rows[i]]];
      }
    },
    next() {
      const auc = new TwoPassAuc(groupsOf(round), ownScores, { actual: codes, weights });
      const pooled = round.trainsOn === "leaveOneOut";
      return {
        add({ rows, probabilities }, offset) {
          for (let i = 0; i < rows.length; i++) {
            const r = offset + rows[i];
            auc.add(pooled ? 0 : round.testedIn[r], codes[r], probabilities, i * classes, weights ? weights[r] : 1);
          }
        },
        areas: () => auc.areas(),
      };
    },
  };
}

/** The rows that are ranked together. */
function groupsOf(round: Round): Int32Array[] {
  const { folds, testedIn, trainsOn } = round;
  if (trainsOn === "leaveOneOut") return [testedRows(round)];
  const sizes = histogram(testedIn, folds);
  const lists = Array.from(sizes, (size) => new Int32Array(size));
  for (let r = testedIn.length - 1; r >= 0; r--) if (testedIn[r] >= 0) lists[testedIn[r]][--sizes[testedIn[r]]] = r;
  return lists;
}
