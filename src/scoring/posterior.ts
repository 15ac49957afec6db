// From log-likelihoods to posteriors, block by block. Prediction and cross-validation both go through here.

import { engine } from "../engine/backend.js";
import { highest } from "../engine/reference/rows.js";
import { rowsKernels } from "../engine/rows.js";
import type { Floats, Ints } from "../engine/scratch.js";
import { type Batch, type BlockOf, forEachBlock } from "../statistics/encoders/batch.js";
import { Grouping } from "../statistics/encoders/grouping.js";
import type { Scorer } from "./scorer.js";

/** A model that is ready to score. */
export interface Predictor<Rows extends Batch = Batch> extends Pick<Scorer<Rows>, "bind"> {
  readonly logPriors: Float64Array;
  /** What every row's joint log probabilities start from. */
  readonly baseline: Float64Array;
}

/** How far scoring goes: joint log probabilities, then the best class, then probabilities. */
export type Depth = "joint" | "best" | "probabilities";

/** Some rows' results. The arrays are valid only during the call that receives them. */
export interface Scored {
  readonly rows: Int32Array;
  /** At the full depth, less the row's highest. */
  readonly joint: Float64Array;
  readonly best: Int32Array;
  readonly probabilities: Float64Array;
  /** What the exponentials of each row of `joint` sum to. */
  readonly sums: Float64Array;
}

/**
 * Scores each row once for each candidate, with that candidate's predictor for the row's fold. A row whose fold is -1
 * is skipped, and without `foldOf` every fold is 0. The candidates share the work of staging the rows.
 */
export function scoreBatch<Rows extends Batch>(
  batch: Rows,
  candidates: readonly (readonly Predictor<Rows>[])[],
  foldOf: Int32Array | undefined,
  depth: Depth,
  visit: (scored: Scored, candidate: number) => void,
): void {
  const kernels = rowsKernels();
  const { scratch } = engine();
  const folds = candidates[0].length;
  const classes = candidates[0][0].baseline.length;
  scratch.frame(() => {
    const bound = candidates.map((byFold) =>
      byFold.map((predictor) => ({ score: predictor.bind(batch), baseline: scratch.resident(predictor.baseline) })),
    );
    const grouping = new Grouping(folds);
    let order: Ints;
    forEachBlock(batch.rows, foldOf, batch.width + classes, (rows, marks) => {
      const block = batch.stage(rows) as BlockOf<Rows>;
      const joint = scratch.floats(rows.length * classes);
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

/** Takes a block's joint log probabilities to `depth`. A row in which every class is impossible gets its priors. */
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
    for (const [i, winner] of best.array.entries()) {
      if (winner >= 0) continue;
      joint.array.set(logPriorsOf(i), i * classes);
      best.array[i] = highest(joint.array, i * classes, classes);
    }
  }
  if (depth === "probabilities") kernels.normalize(joint, rows.length, classes, best, probabilities, sums);
  return { rows, joint: joint.array, best: best.array, probabilities: probabilities.array, sums: sums.array };
}
