import type { RowsKernels } from "../rows.js";

export const reference: RowsKernels = {
  fillRows({ array: baseline }, classes, { array: picks }, count, { array: joint }) {
    for (let i = 0; i < count; i++) {
      for (let c = 0; c < classes; c++) joint[picks[i] * classes + c] = baseline[c];
    }
  },

  addWeighed({ array: part }, weight, classes, { array: picks }, count, { array: joint }) {
    for (let i = 0; i < count; i++) {
      for (let c = 0, at = picks[i] * classes; c < classes; c++, at++) joint[at] += weigh(part[at], weight);
    }
  },

  argMax({ array: joint }, rows, classes, { array: best }) {
    let possible = 1;
    for (let r = 0; r < rows; r++) {
      best[r] = highest(joint, r * classes, classes);
      if (best[r] < 0) possible = 0;
    }
    return possible;
  },

  normalize({ array: joint }, rows, classes, { array: best }, { array: out }, { array: sums }) {
    for (let r = 0; r < rows; r++) sums[r] = softmax(joint, r * classes, classes, best[r], out);
  },
};

/** One score of `addWeighed`. */
export function weigh(score: number, weight: number): number {
  return score === -Infinity ? score : weight * score;
}

/** One row of `argMax`. */
export function highest(joint: Float64Array, start: number, classes: number): number {
  let top = -Infinity;
  let best = -1;
  for (let c = 0; c < classes; c++) {
    if (joint[start + c] > top) {
      top = joint[start + c];
      best = c;
    }
  }
  return best;
}

/** One row of `normalize`. Returns its sum. */
export function softmax(
  joint: Float64Array,
  start: number,
  classes: number,
  best: number,
  out: Float64Array | number[],
): number {
  const top = joint[start + best];
  let sum = 0;
  for (let at = start; at < start + classes; at++) {
    joint[at] -= top;
    out[at] = Math.exp(joint[at]);
    sum += out[at];
  }
  for (let at = start; at < start + classes; at++) out[at] /= sum;
  return sum;
}
