import type { Statistic } from "./likelihood.js";
import { savedNumbers } from "./saved.js";

export const LOG_TWO_PI = 1.8378770664093453;

/**
 * One column's [count, mean, M2] for each class in turn. The count is the weight of the cells present, and M2 the
 * weighted sum of their squared deviations.
 */
export type Moments = number[];

/** Merges one triple into `moments` at `at` (Chan, Golub and LeVeque, 1979). Equal values keep M2 at exactly 0. */
export function addMoments(moments: Moments, at: number, count: number, mean: number, m2: number): void {
  if (count === 0) return;
  const before = moments[at];
  const total = before + count;
  const delta = mean - moments[at + 1];
  // Stepping from the heavier side keeps a light, far-off mean from swamping the result.
  moments[at + 1] = count > before ? mean - delta * (before / total) : moments[at + 1] + delta * (count / total);
  moments[at + 2] += m2 + delta * (before * (count / total)) * delta;
  moments[at] = total;
}

/** The triple of all classes together. */
export function pooled(moments: Moments): Moments {
  const all = [0, 0, 0];
  for (let at = 0; at < moments.length; at += 3) addMoments(all, 0, moments[at], moments[at + 1], moments[at + 2]);
  return all;
}

export const momentsStatistic: Statistic<Moments> = {
  empty: (classes) => new Array<number>(3 * classes).fill(0),

  merge(into, from, positions) {
    for (let c = 0; c < positions.length; c++) {
      addMoments(into, 3 * positions[c], from[3 * c], from[3 * c + 1], from[3 * c + 2]);
    }
  },

  save(moments) {
    const field = (offset: number): number[] => moments.filter((_, at) => at % 3 === offset);
    return { counts: field(0), means: field(1), m2: field(2) };
  },

  load(saved, classes) {
    const means = savedNumbers(saved, "means", classes, -Infinity);
    const m2 = savedNumbers(saved, "m2", classes);
    return Array.from(savedNumbers(saved, "counts", classes)).flatMap((count, c) => [count, means[c], m2[c]]);
  },
};
