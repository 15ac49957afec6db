// A class scores by how badly all the other classes together explain the row (Rennie, Shih, Teevan and Karger, 2003):
// weight(j, c) = -log((count outside c + alpha) / (total outside c + all the alphas)).

import type { HeldFeatures } from "../statistics/feature-counts.js";
import { type FeatureLikelihood, type PerColumn, type Shortcut, settingOf, totalOf } from "./likelihood.js";

/** With `norm`, each class's weights are scaled to sum to 1. That needs every alpha above 0. */
export function complement(alpha: PerColumn, norm: boolean): FeatureLikelihood {
  return ({ totals: all, features, keys }) => {
    const { classes, counts, size } = all;
    const overall = new Float64Array(size).map((_, j) => all.total(j));
    const totals = all.classTotals();
    const grandTotal = totals.reduce((sum, total) => sum + total, 0);
    const outside = (j: number, c: number): number => overall[j] - counts[j * classes + c] + settingOf(alpha, j);
    const smoothing = totalOf(alpha, features.length);
    const allOutside = totals.map((total) => grandTotal - total + smoothing);
    const logSums = totals.map((_, c) => {
      let sum = 0;
      if (norm) for (const j of features) sum += Math.log(outside(j, c) / allOutside[c]);
      return sum;
    });

    function weigh(): Float64Array {
      const table = new Float64Array(size * classes);
      for (const j of features) {
        // With no alpha, a feature that only one class has rules the others out, and one that none has says nothing.
        let exclusive = false;
        for (let c = 0; c < classes; c++) exclusive ||= outside(j, c) === 0;
        for (let c = 0; c < classes; c++) {
          if (exclusive) table[j * classes + c] = outside(j, c) === 0 ? 0 : -Infinity;
          else table[j * classes + c] = Math.log(outside(j, c) / allOutside[c]) / (logSums[c] || -1);
        }
      }
      return table;
    }

    const without: Shortcut<HeldFeatures> = (row, own, weight, joint) => {
      const left = features.length - row.gone.length;
      const lostSmoothing = row.gone.length * settingOf(alpha, 0);
      for (let c = 0; c < classes && row.indices.length > 0; c++) {
        const removed = c === own ? 0 : weight;
        const total = allOutside[c] - removed * row.length - lostSmoothing;
        if (!(total > 1e-6 * grandTotal)) return false;
        let sum = 0;
        let logSum = logSums[c] + left * Math.log(allOutside[c] / total);
        for (let e = 0; e < row.indices.length; e++) {
          const j = row.indices[e];
          const rest = outside(j, c) - removed * row.counts[e];
          if (!(rest > 1e-6 * overall[j])) return false;
          sum += row.counts[e] * Math.log(rest / total);
          if (norm) logSum += Math.log(rest / outside(j, c));
        }
        if (norm) for (const j of row.gone) logSum -= Math.log(outside(j, c) / allOutside[c]);
        if (left > 1) joint[c] += sum / (norm ? logSum : -1);
      }
      return true;
    };

    return {
      parameters: () => ({ shape: "linear", classes, weights: weigh(), keys }),
      leaveOneOut: () => without,
      ignoresPriors: true,
    };
  };
}
