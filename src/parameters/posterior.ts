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
