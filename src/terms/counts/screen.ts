// Linear weights in float32. assembly/count-screen.ts argues the error bound.

import { engine } from "../../engine/backend.js";
import { SPARE_LANES } from "../../engine/count-screen/contract.js";
import { countScreenKernels } from "../../engine/count-screen/kernels.js";
import type { SparseBatch } from "../batches/sparse.js";
import type { Scorer } from "../scorer.js";

/** With fewer classes, float64 takes no more vectors. */
const FEWEST_CLASSES = 7;
/** Rounding the table pays only if each of its rows is used about this often. */
const FEWEST_USES = 16;

/** For weights with no offsets, and batches in which each entry has its own value. */
export function linearScreen(weights: Float64Array, classes: number): Scorer<SparseBatch>["bindScreen"] {
  let rounded: { table: Float32Array; largest: number } | undefined;
  return ({ stored, features }, baseline) => {
    if (classes < FEWEST_CLASSES || stored < FEWEST_USES * features) return undefined;
    rounded ??= { table: new Float32Array(weights), largest: largestOf(weights) };
    const kernels = countScreenKernels();
    const { scratch } = engine();
    const { largest } = rounded;
    const table = scratch.resident(rounded.table);
    const start = scratch.singles(classes + SPARE_LANES);
    const work = scratch.singles(classes + SPARE_LANES);
    const largestStart = largestOf(baseline);
    start.array.fill(0).set(baseline);
    return ({ starts, indices, values }, best) =>
      kernels.screenCounts(
        starts,
        indices,
        values,
        best.length,
        table,
        largest,
        start,
        largestStart,
        classes,
        work,
        best,
      );
  };
}

function largestOf(values: Float64Array): number {
  let largest = 0;
  for (let at = 0; at < values.length; at++) largest = Math.max(largest, Math.abs(values[at]));
  return largest;
}
