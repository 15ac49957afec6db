import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/gaussian.js";
import type { GaussianKernels } from "./contract.js";

const MEAN = 2;
const M2 = 4;
const COUNT = 6;

/** One step of Welford's update. `share` is the value's part of the new total weight. */
function update(moments: Float64Array, at: number, x: number, count: number, share: number): void {
  if (count === 0) moments[at] = x;
  const delta = x - moments[at] - moments[at + MEAN];
  moments[at + MEAN] += delta * share;
  moments[at + M2] += delta * (count * share) * delta;
}

export function gaussianKernels(): GaussianKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: GaussianKernels = {
  addMoments({ array: block }, rows, cols, { array: strata }, { array: order }, { array: moments }) {
    for (let i = 0; i < rows; i++) {
      const r = order[i];
      const state = strata[r] * 8 * ((cols + 1) >> 1);
      const count = moments[state + COUNT];
      const share = 1 / (count + 1);
      for (let j = 0; j < cols; j++) {
        const x = block[r * cols + j];
        if (!Number.isFinite(x)) return 0;
        const at = state + 8 * (j >> 1) + (j & 1);
        update(moments, at, x, count, share);
        moments[at + COUNT] = count + 1;
      }
    }
    return 1;
  },

  addMomentsWithGaps({ array: block }, rows, cols, { array: strata }, { array: weights }, { array: moments }) {
    for (let r = 0; r < rows; r++) {
      const state = strata[r] * 8 * ((cols + 1) >> 1);
      for (let j = 0; j < cols; j++) {
        const x = block[r * cols + j];
        if (Number.isNaN(x)) continue;
        const at = state + 8 * (j >> 1) + (j & 1);
        const count = moments[at + COUNT];
        moments[at + COUNT] += weights[r];
        update(moments, at, x, count, weights[r] / (count + weights[r]));
      }
    }
  },

  scoreGaussian({ array: block }, cols, { array: picks }, count, { array: table }, classes, { array: joint }) {
    const pairs = (cols + 1) >> 1;
    let finite = 1;
    for (let i = 0; i < count; i++) {
      const r = picks[i];
      for (let c = 0; c < classes; c++) {
        const base = c * (6 * pairs + 2);
        let cost = 0;
        for (let j = 0; j < cols; j++) {
          const x = block[r * cols + j];
          if (Number.isNaN(x)) continue;
          const at = base + 4 * (j >> 1) + (j & 1);
          const z = (x - table[at]) * table[at + 2];
          cost += z * z + table[base + 4 * pairs + j];
        }
        joint[r * classes + c] -= cost;
        if (!Number.isFinite(cost)) finite = 0;
      }
    }
    return finite;
  },
};
