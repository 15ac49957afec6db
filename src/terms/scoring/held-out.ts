// Leave-one-out, block by block: each training row is scored by the model of all the others.

import { engine } from "../../engine/backend.js";
import { type Batch, forEachBlock } from "../batches/batch.js";
import type { HeldOutScorer } from "../scorer.js";
import { conclude, type Depth, type Scored } from "./posterior.js";

export interface HeldOutPredictor<Block> {
  readonly classes: number;
  /** Gives a scorer that is valid until the current scratch frame ends. */
  bind(): HeldOutScorer<Block> | undefined;
  /** Writes each row's class, weight and baseline. The class is -1 for a row that cannot be taken out. */
  start(rows: Int32Array, own: Int32Array, weights: Float64Array, joint: Float64Array): void;
  logPriorsOf(row: number): Float64Array;
  /** Receives the rows that get no score. */
  decline(row: number): void;
}

/** Scores the rows whose mark is not negative. */
export function scoreHeldOut<Block>(
  batch: Batch<Block>,
  predictor: HeldOutPredictor<Block>,
  marks: Int32Array,
  depth: Depth,
  visit: (scored: Scored) => void,
): void {
  const { scratch } = engine();
  const { classes } = predictor;
  scratch.frame(() => {
    const score = predictor.bind();
    forEachBlock(batch.rows, marks, batch.width + classes, (rows) => {
      const block = batch.stage(rows);
      const own = scratch.ints(rows.length);
      const weights = scratch.floats(rows.length);
      let joint = scratch.floats(rows.length * classes);
      predictor.start(rows, own.array, weights.array, joint.array);
      if (score) score(block, own, weights, joint);
      else own.array.fill(-1);
      const done = keepScored(rows, own.array, joint.array, predictor);
      if (done.length === 0) return;
      if (done.length < rows.length) {
        const all = joint;
        joint = scratch.floats(done.length * classes);
        joint.array.set(all.array.subarray(0, joint.length));
      }
      visit(conclude(done, joint, depth, (i) => predictor.logPriorsOf(done[i])));
    });
  });
}

/** Gives the rows that have a score, and moves their scores to the front of `joint`. */
function keepScored(
  rows: Int32Array,
  own: Int32Array,
  joint: Float64Array,
  { classes, decline }: Pick<HeldOutPredictor<unknown>, "classes" | "decline">,
): Int32Array {
  if (!own.includes(-1) && !joint.includes(Number.NaN)) return rows;
  const done = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    let scored = own[i] >= 0;
    for (let c = 0; c < classes; c++) {
      const score = joint[i * classes + c];
      joint[count * classes + c] = score;
      if (Number.isNaN(score)) scored = false;
    }
    if (scored) done[count++] = rows[i];
    else decline(rows[i]);
  }
  return done.subarray(0, count);
}

/** Makes a block scorer from a shortcut that adds to one row's sums, or declines the row by returning false. */
export function rowByRow<Block>(
  classes: number,
  score: (block: Block, index: number, own: number, weight: number, sums: Float64Array) => boolean,
): HeldOutScorer<Block> {
  const sums = new Float64Array(classes);
  return (block, own, weights, joint) => {
    for (let i = 0; i < own.length; i++) {
      if (own.array[i] < 0) continue;
      const before = joint.array;
      for (let c = 0; c < classes; c++) sums[c] = before[i * classes + c];
      if (!score(block, i, own.array[i], weights.array[i], sums)) sums[0] = Number.NaN;
      const after = joint.array;
      for (let c = 0; c < classes; c++) after[i * classes + c] = sums[c];
    }
  };
}
