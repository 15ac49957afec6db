// Quadratic parameters in float32. assembly/gaussian-screen.ts argues the error bound that is worked out here.

import { engine } from "../../engine/backend.js";
import { gaussianScreenKernels } from "../../engine/gaussian-screen/kernels.js";
import type { QuadraticTerm } from "../../parameters/shapes.js";
import type { DenseBatch, DenseBlock } from "../batches/dense.js";
import type { BlockScreen } from "../scorer.js";

const TWICE_ROUNDING = 2 ** -23;
/** With fewer classes, rounding the rows costs what it saves. With fewer rows, so does rounding the parameters. */
const FEWEST_CLASSES = 4;
const FEWEST_ROWS = 1024;

/** A quadratic term's tables over all the columns of a batch, with zeros for those that it leaves out. */
export interface QuadraticTables extends Pick<QuadraticTerm, "means" | "scales" | "offsets"> {
  readonly classes: number;
  readonly cols: number;
}

export function bindQuadraticScreen(
  { classes, cols, means, scales, offsets }: QuadraticTables,
  { rows }: DenseBatch,
  baseline: Float64Array,
): BlockScreen<DenseBlock> | undefined {
  if (classes < FEWEST_CLASSES || rows < FEWEST_ROWS || cols > 2 ** 16) return undefined;
  if (scales.some((scale) => scale > 2 ** 60 || (scale > 0 && scale < 2 ** -60))) return undefined;
  const tileSize = 16 * ((cols + 3) >> 2);
  const centres = new Float64Array(cols);
  const table = new Float32Array(tileSize * ((classes + 1) >> 1));
  const constants = baseline.slice();
  const sizes = baseline.map((logPrior) => 2 * (Math.abs(logPrior) + 1));
  for (let j = 0, first = 0; j < cols; j++, first += classes) {
    // The centre that makes the sum of m^2, and so the bound, least.
    let precision = 0;
    for (let at = first; at < first + classes; at++) {
      precision += scales[at] * scales[at];
      if (precision > 0) centres[j] += (means[at] - centres[j]) * ((scales[at] * scales[at]) / precision);
    }
    for (let c = 0, at = first; c < classes; c++, at++) {
      const lane = (c >> 1) * tileSize + 8 * (c & 1) + 16 * (j >> 2) + (j & 3);
      const m = (means[at] - centres[j]) * scales[at];
      table[lane] = scales[at];
      table[lane + 4] = m;
      constants[c] += offsets[at];
      sizes[c] += 4 * m * m + 2 * Math.abs(offsets[at]);
    }
  }
  const limits = new Float32Array(2 * classes).map(
    (_, at) => constants[at >> 1] + (at & 1 ? TWICE_ROUNDING : -TWICE_ROUNDING) * sizes[at >> 1],
  );
  if (!limits.every(Number.isFinite)) return undefined;

  const kernels = gaussianScreenKernels();
  const { scratch } = engine();
  const slope = TWICE_ROUNDING * (cols / 4 + 19);
  const placed = [scratch.resident(centres), scratch.resident(table), scratch.resident(limits)] as const;
  const work = scratch.singles(tileSize + 4 * (classes + 1));
  return ({ values }, best) => kernels.screenGaussian(values, best.length, cols, ...placed, slope, classes, work, best);
}
