// Scores that are weighed before they are added, and the scores that such weights are fitted to.

import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { type Batch, forEachWeightedBlock, type Strata, stageInts } from "../batches/batch.js";
import type { BlockScorer, HeldOutScorer } from "../scorer.js";

/** Scores every row as it stands, for rows that the model never learned. `constant` is added to each row's scores. */
export function asTheyAre<Block>(score: BlockScorer<Block>, constant?: Float64Array): HeldOutScorer<Block> {
  return (block, own, _weights, joint) => {
    score(block, stageInts(range(own.length)), own.length, joint);
    const sums = joint.array;
    if (constant) for (let at = 0; at < sums.length; at++) sums[at] += constant[at % constant.length];
  };
}

/**
 * Gives each row that has a stratum, in order, its members x classes scores, which are its own to keep. Returns false,
 * having done nothing, if `bind` gives no scorers.
 */
export function scoreMembers<Block>(
  batch: Batch<Block>,
  strata: Strata,
  bind: () => readonly HeldOutScorer<Block>[] | undefined,
  visit: (scores: Float64Array) => void,
): boolean {
  const { scratch } = engine();
  const { classes } = strata;
  return scratch.frame(() => {
    const members = bind();
    if (!members) return false;
    const size = members.length * classes;
    return forEachWeightedBlock({ ...batch, width: batch.width + size }, strata, (block, rows, own, weights) => {
      const all = new Float64Array(rows * size);
      for (const [m, score] of members.entries()) {
        const joint = scratch.zeros(rows * classes);
        score(block, own, weights, joint);
        const scores = joint.array;
        for (let i = 0; i < rows; i++) {
          for (let c = 0; c < classes; c++) all[i * size + m * classes + c] = scores[i * classes + c];
        }
      }
      for (let i = 0; i < rows; i++) visit(all.subarray(i * size, (i + 1) * size));
    });
  });
}
