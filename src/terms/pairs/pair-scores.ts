// The counts of pairs of cells, turned into scores by a kernel.

import { engine } from "../../engine/backend.js";
import { TABLE } from "../../engine/cells/contract.js";
import { cellsKernels } from "../../engine/cells/kernels.js";
import { MAX_PAIRED_CELLS, type PairCounts } from "./layout.js";

export interface PairScores {
  /** slots x classes */
  readonly scores: Float64Array;
  /** Those of `scorePair`, for each table in turn. */
  readonly margins: Float64Array;
}

/** `sizes` is how many cells each column has. */
export function pairScores(pairs: PairCounts, sizes: readonly number[], prior: number, scale: number): PairScores {
  const { scratch } = engine();
  const { tables, slots, counts, classes } = pairs;
  let length = 0;
  for (let t = 0; t < tables.length; t += TABLE) length += (sizes[tables[t]] + sizes[tables[t + 1]] + 1) * classes;
  const scores = new Float64Array(slots * classes);
  const margins = new Float64Array(length);
  scratch.frame(() => {
    const table = scratch.floats(Math.min(MAX_PAIRED_CELLS ** 2, slots) * classes);
    const sums = scratch.floats((2 * MAX_PAIRED_CELLS + 1) * classes);
    for (let t = 0, at = 0; t < tables.length; t += TABLE) {
      const [firsts, seconds, start] = [sizes[tables[t]], sizes[tables[t + 1]], tables[t + 2] * classes];
      const [size, marginsSize] = [firsts * seconds * classes, (firsts + seconds + 1) * classes];
      table.array.set(counts.subarray(start, start + size));
      cellsKernels().scorePair(table, firsts, seconds, classes, prior, scale, sums);
      scores.set(table.array.subarray(0, size), start);
      margins.set(sums.array.subarray(0, marginsSize), at);
      at += marginsSize;
    }
  });
  return { scores, margins };
}
