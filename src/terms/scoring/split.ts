import { engine } from "../../engine/backend.js";
import type { BlockScorer } from "../scorer.js";

/** Scores the rows of a batch that are `flagged` by one scorer, with `shift` added, and the rest by another. */
export function splitRows<Block extends { readonly rows: Int32Array }>(
  flagged: Uint8Array,
  scoreRest: BlockScorer<Block>,
  scoreFlagged: BlockScorer<Block>,
  shift: Float64Array,
): BlockScorer<Block> {
  const { scratch } = engine();
  const classes = shift.length;
  return (block, picks, count, joint) => {
    const [rest, others] = [scratch.ints(count), scratch.ints(count)];
    const [all, toRest, toOthers] = [picks.array, rest.array, others.array];
    let flags = 0;
    for (let i = 0; i < count; i++) {
      if (flagged[block.rows[all[i]]]) toOthers[flags++] = all[i];
      else toRest[i - flags] = all[i];
    }
    if (flags < count) scoreRest(block, rest, count - flags, joint);
    if (flags > 0) scoreFlagged(block, others, flags, joint);
    const sums = joint.array;
    for (const i of others.array.subarray(0, flags))
      for (let c = 0; c < classes; c++) sums[i * classes + c] += shift[c];
  };
}
