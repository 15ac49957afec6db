// From a row's probabilities, which begin at `start`, to what is predicted.

import type { Label, Threshold } from "./shapes.js";

export interface RankedClass<L extends Label = Label> {
  label: L;
  probability: number;
}

/** The class that a threshold gives a row whose likeliest class is `best`. */
export function choose(
  { chosen, probability }: Threshold,
  best: number,
  probabilities: ArrayLike<number>,
  start: number,
  classes: number,
): number {
  if (probabilities[start + chosen] >= probability) return chosen;
  if (best !== chosen) return best;
  let second = best;
  for (let c = 0, top = 0; c < classes; c++) {
    if (c === chosen || probabilities[start + c] <= top) continue;
    second = c;
    top = probabilities[start + c];
  }
  return second;
}

/** Whether a row whose predicted class has this probability gets an answer. */
export function isSure(probability: number, minConfidence = 0): boolean {
  return probability >= minConfidence;
}

/** The `k` likeliest classes. Logarithms rank even those whose probability rounds to 0. */
export function likeliest<L extends Label>(
  labels: readonly L[],
  k: number,
  { joint, probabilities }: Record<"joint" | "probabilities", ArrayLike<number>>,
  start: number,
): RankedClass<L>[] {
  return labels
    .map((_, c) => c)
    .sort((a, b) => joint[start + b] - joint[start + a] || a - b)
    .slice(0, k)
    .map((c) => ({ label: labels[c], probability: probabilities[start + c] }));
}
