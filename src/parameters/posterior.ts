/** A class that a term rules out stays ruled out, whatever the weight. */
export function weigh(score: number, weight: number): number {
  return score === -Infinity ? score : weight * score;
}

/** The first class with the highest score in the row that begins at `start`, or -1 if all are -Infinity. */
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

/** Takes the score at `best` from a row of `joint`, and writes its probabilities to `out`. Returns their sum before scaling. */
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
