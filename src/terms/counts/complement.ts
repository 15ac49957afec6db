// A class scores by how badly all the other classes together explain the row (Rennie, Shih, Teevan and Karger, 2003):
// weight(j, c) = -log((count outside c + alpha) / (total outside c + all the alphas)).

import { type PerColumn, settingOf, totalOf } from "../likelihood.js";
import type { FeatureLikelihood } from "./feature-likelihood.js";

export function sumOf(totals: Float64Array): number {
  return totals.reduce((sum, total) => sum + total, 0);
}

/** With `norm`, each class's weights are scaled to sum to 1. That needs every alpha above 0, and fixed features. */
export function complement(alpha: PerColumn, norm: boolean): FeatureLikelihood {
  return (source) => {
    const { totals: all, features, list, classTotals: totals = all.margins().totals } = source;
    const { classes, counts } = all;
    const outside = (j: number, c: number, overall: number): number =>
      overall - counts[j * classes + c] + settingOf(alpha, j);
    const smoothing = totalOf(alpha, features);
    const grandTotal = sumOf(totals);
    const allOutside = totals.map((total) => grandTotal - total + smoothing);
    const logSums = new Float64Array(classes);
    for (const j of norm ? list() : []) {
      const overall = all.total(j);
      for (let c = 0; c < classes; c++) logSums[c] += Math.log(outside(j, c, overall) / allOutside[c]);
    }

    const logAllOutside = allOutside.map(Math.log);
    const divisors = logSums.map((sum) => sum || -1);

    function weights(listed: Int32Array, out: Float64Array): void {
      for (let i = 0; i < listed.length; i++) {
        const j = listed[i];
        if (j < 0) continue;
        const overall = all.total(j);
        // Most classes have none of a feature, and so share one logarithm.
        const logWhole = Math.log(overall + settingOf(alpha, j));
        let exclusive = logWhole === -Infinity;
        for (let c = 0; c < classes; c++) {
          const logRest = counts[j * classes + c] === 0 ? logWhole : Math.log(outside(j, c, overall));
          exclusive ||= logRest === -Infinity;
          out[i * classes + c] = (logRest - logAllOutside[c]) / divisors[c];
        }
        // With no alpha, a feature that only one class has rules the others out, and one that none has says nothing.
        for (let c = 0; exclusive && c < classes; c++)
          out[i * classes + c] = outside(j, c, overall) === 0 ? 0 : -Infinity;
      }
    }

    return {
      parameters: () => ({ weights }),
      basis: { kind: "complement", counts: source, alpha, totals, norm, outside, allOutside, logSums },
      ignoresPriors: true,
    };
  };
}
