// From log-likelihoods to posteriors, block by block. Prediction and cross-validation both go through here.

import { engine } from "../../engine/backend.js";
import { rowsKernels } from "../../engine/rows/kernels.js";
import type { Floats, Ints } from "../../engine/scratch.js";
import { highest } from "../../parameters/posterior.js";
import { type Batch, type BlockOf, forEachBlock } from "../batches/batch.js";
import { Grouping } from "../batches/grouping.js";
import type { BlockScreen, Scorer } from "../scorer.js";

/** A model that is ready to score. */
export interface BlockPredictor<Rows extends Batch = Batch> extends Pick<Scorer<Rows>, "bind"> {
  readonly logPriors: Float64Array;
  /** What every row's joint log probabilities start from. */
  readonly baseline: Float64Array;
  bindScreen?(batch: Rows): BlockScreen<BlockOf<Rows>> | undefined;
}

/** How far scoring goes: joint log probabilities, then the best class, then probabilities. */
export type Depth = "joint" | "best" | "probabilities";

/** Some rows' results. The arrays are valid only during the call that receives them. */
export interface Scored {
  readonly rows: Int32Array;
  /** Joint log probabilities. At the full depth each row's highest is subtracted, and at `"best"` they are unset. */
  readonly joint: Float64Array;
  readonly best: Int32Array;
  readonly probabilities: Float64Array;
  /** What the exponentials of each row of `joint` sum to. */
  readonly sums: Float64Array;
}

const NONE = new Float64Array(0);

/**
 * Scores each row once for each candidate, with that candidate's predictor for the row's fold. A row whose fold is -1
 * is skipped, and without `foldOf` every fold is 0. The candidates share the work of staging the rows.
 */
export function scoreBatch<Rows extends Batch>(
  batch: Rows,
  candidates: readonly (readonly BlockPredictor<Rows>[])[],
  foldOf: Int32Array | undefined,
  depth: Depth,
  visit: (scored: Scored, candidate: number) => void,
): void {
  const kernels = rowsKernels();
  const { scratch } = engine();
  const folds = candidates[0].length;
  const classes = candidates[0][0].baseline.length;
  scratch.frame(() => {
    // The screen comes first, so that scoring can use any table that it makes.
    let screen = depth === "best" && folds * candidates.length === 1 ? candidates[0][0].bindScreen?.(batch) : undefined;
    const bound = candidates.map((byFold) =>
      byFold.map((predictor) => ({ score: predictor.bind(batch), baseline: scratch.resident(predictor.baseline) })),
    );
    const grouping = new Grouping(folds);
    let order: Ints;
    forEachBlock(batch.rows, foldOf, batch.width + classes, (rows, marks) => {
      const block = batch.stage(rows) as BlockOf<Rows>;
      const joint = scratch.floats(rows.length * classes);
      if (screen) {
        const best = scratch.ints(rows.length);
        screen(block, best);
        const undecided = scratch.ints(rows.length);
        const count = listUndecided(best.array, undecided.array);
        // The screen left so many rows undecided that it costs more than it saves.
        if (count > rows.length / 4) screen = undefined;
        kernels.fillRows(bound[0][0].baseline, classes, undecided, count, joint);
        bound[0][0].score(block, undecided, count, joint);
        settle(best.array, joint.array, () => candidates[0][0].logPriors);
        visit({ rows, joint: joint.array, best: best.array, probabilities: NONE, sums: NONE }, 0);
        return;
      }
      // With one fold, every full block is in the same order.
      if (folds > 1 || grouping.ends[0] !== rows.length) order = grouping.sort(marks);
      for (const [candidate, byFold] of bound.entries()) {
        for (const [g, fold] of grouping.marks.entries()) {
          const first = g > 0 ? grouping.ends[g - 1] : 0;
          const picks = order.from(first);
          kernels.fillRows(byFold[fold].baseline, classes, picks, grouping.ends[g] - first, joint);
          byFold[fold].score(block, picks, grouping.ends[g] - first, joint);
        }
        const logPriorsOf = (i: number): Float64Array => candidates[candidate][marks[i]].logPriors;
        scratch.frame(() => visit(conclude(rows, joint, depth, logPriorsOf), candidate));
      }
    });
  });
}

/** Takes a block's joint log probabilities to `depth`. */
export function conclude(
  rows: Int32Array,
  joint: Floats,
  depth: Depth,
  logPriorsOf: (index: number) => Float64Array,
): Scored {
  const kernels = rowsKernels();
  const { scratch } = engine();
  const classes = joint.length / rows.length;
  const best = scratch.ints(rows.length);
  const probabilities = scratch.floats(joint.length);
  const sums = scratch.floats(rows.length);
  if (depth !== "joint" && !kernels.argMax(joint, rows.length, classes, best)) {
    settle(best.array, joint.array, logPriorsOf);
  }
  if (depth === "probabilities") kernels.normalize(joint, rows.length, classes, best, probabilities, sums);
  return { rows, joint: joint.array, best: best.array, probabilities: probabilities.array, sums: sums.array };
}

function listUndecided(best: Int32Array, undecided: Int32Array): number {
  let count = 0;
  for (let i = best.indexOf(-1); i >= 0; i = best.indexOf(-1, i + 1)) undecided[count++] = i;
  return count;
}

/** Finds the best class of each row that has none yet. A row in which every class is impossible gets its priors. */
function settle(best: Int32Array, joint: Float64Array, logPriorsOf: (index: number) => Float64Array): void {
  const classes = joint.length / best.length;
  for (let i = best.indexOf(-1); i >= 0; i = best.indexOf(-1, i + 1)) {
    if (highest(joint, i * classes, classes) < 0) joint.set(logPriorsOf(i), i * classes);
    best[i] = highest(joint, i * classes, classes);
  }
}
