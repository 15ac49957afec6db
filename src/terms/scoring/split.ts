import { stageInts } from "../batches/batch.js";
import type { BlockScorer } from "../scorer.js";

/** Scores the rows of a batch that are `flagged` by one scorer, with `shift` added, and the rest by another. */
export function splitRows<Block extends { readonly rows: Int32Array }>(
  flagged: Uint8Array,
  scoreRest: BlockScorer<Block>,
  scoreFlagged: BlockScorer<Block>,
  shift: Float64Array,
): BlockScorer<Block> {
  const classes = shift.length;
  return (block, picks, count, joint) => {
    const picked = picks.array.subarray(0, count);
    const [rest, others] = [0, 1].map((flag) => picked.filter((i) => flagged[block.rows[i]] === flag));
    if (rest.length > 0) scoreRest(block, stageInts(rest), rest.length, joint);
    if (others.length > 0) scoreFlagged(block, stageInts(others), others.length, joint);
    const sums = joint.array;
    for (const i of others) for (let c = 0; c < classes; c++) sums[i * classes + c] += shift[c];
  };
}
