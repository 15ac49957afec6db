// Scores that are weighed before they are added, and the scores that such weights are fitted to.

import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import type { Strata } from "../batches/batch.js";
import { type Batch, forEachWeightedBlock } from "../batches/batch.js";
import type { BlockScorer, HeldOutScorer } from "../scorer.js";

/** Scores every row as it stands, for rows that the model never learned. */
export function asTheyAre<Block>(score: BlockScorer<Block>): HeldOutScorer<Block> {
  return (block, own, _weights, joint) => {
    const picks = engine().scratch.ints(own.length);
    picks.array.set(range(own.length));
    score(block, picks, own.length, joint);
  };
}

/** Gives each row that has a stratum its members x classes scores, which are its own to keep. */
export function scoreMembers<Block>(
  batch: Batch<Block>,
  strata: Strata,
  bind: () => readonly HeldOutScorer<Block>[],
  visit: (own: number, weight: number, scores: Float64Array) => void,
): void {
  const { scratch } = engine();
  const { classes } = strata;
  scratch.frame(() => {
    const members = bind();
    const size = members.length * classes;
    forEachWeightedBlock({ ...batch, width: batch.width + size }, strata, (block, rows, own, weights) => {
      const all = new Float64Array(rows * size);
      for (const [m, score] of members.entries()) {
        const joint = scratch.zeros(rows * classes);
        score(block, own, weights, joint);
        const scores = joint.array;
        for (let i = 0; i < rows; i++) {
          for (let c = 0; c < classes; c++) all[i * size + m * classes + c] = scores[i * classes + c];
        }
      }
      for (let i = 0; i < rows; i++) visit(own.array[i], weights.array[i], all.subarray(i * size, (i + 1) * size));
    });
  });
}
