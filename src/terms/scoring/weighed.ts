import { engine } from "../../engine/backend.js";
import { rowsKernels } from "../../engine/rows/kernels.js";
import type { BlockScorer } from "../scorer.js";

/** Multiplies a scorer's scores by a weight. The result is valid until the current scratch frame ends. */
export function weighed<Block>(score: BlockScorer<Block>, weight: number, classes: number): BlockScorer<Block> {
  const kernels = rowsKernels();
  const { scratch } = engine();
  const zeros = scratch.zeros(classes);
  return (block, picks, count, joint) => {
    const part = scratch.floats(joint.length);
    kernels.fillRows(zeros, classes, picks, count, part);
    score(block, picks, count, part);
    kernels.addWeighed(part, weight, classes, picks, count, joint);
  };
}
