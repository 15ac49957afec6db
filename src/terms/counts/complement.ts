// A class scores by how badly all the other classes together explain the row (Rennie, Shih, Teevan and Karger, 2003):
// weight(j, c) = -log((count outside c + alpha) / (total outside c + all the alphas)).

import { type PerColumn, type Shortcut, settingOf, totalOf } from "../likelihood.js";
import { classTotalsFor, featuresWithout, type HeldFeatures } from "./feature-counts.js";
import type { FeatureLikelihood } from "./feature-likelihood.js";
import { LogProduct } from "./log-product.js";

function sumOf(totals: Float64Array): number {
  return totals.reduce((sum, total) => sum + total, 0);
}

/** With `norm`, each class's weights are scaled to sum to 1. That needs every alpha above 0, and fixed features. */
export function complement(alpha: PerColumn, norm: boolean): FeatureLikelihood {
  return ({ totals: all, features, list, classTotals: totals = all.margins().totals }) => {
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

    function weights(listed: Int32Array, out: Float64Array): void {
      for (let i = 0; i < listed.length; i++) {
        const j = listed[i];
        if (j < 0) continue;
        const overall = all.total(j);
        // With no alpha, a feature that only one class has rules the others out, and one that none has says nothing.
        let exclusive = false;
        for (let c = 0; c < classes; c++) exclusive ||= outside(j, c, overall) === 0;
        for (let c = 0; c < classes; c++) {
          const rest = outside(j, c, overall);
          if (exclusive) out[i * classes + c] = rest === 0 ? 0 : -Infinity;
          else out[i * classes + c] = Math.log(rest / allOutside[c]) / (logSums[c] || -1);
        }
      }
    }

    const without: Shortcut<HeldFeatures> = (row, own, weight, joint) => {
      const overall = row.indices.map((j) => all.total(j));
      const product = new LogProduct();
      const before = classTotalsFor(row, all, totals);
      const grandBefore = before === totals ? grandTotal : sumOf(before);
      const left = featuresWithout(row, features);
      const lostSmoothing = (features - left) * settingOf(alpha, 0);
      for (let c = 0; c < classes && row.indices.length > 0; c++) {
        const removed = c === own ? 0 : weight;
        const total = grandBefore - before[c] + smoothing - removed * row.length - lostSmoothing;
        if (!(total > 1e-6 * grandTotal)) return false;
        let logSum = logSums[c] + left * Math.log(allOutside[c] / total);
        for (let e = 0; e < row.indices.length; e++) {
          const j = row.indices[e];
          const rest = outside(j, c, overall[e]) - removed * row.counts[e];
          if (!(rest > 1e-6 * overall[e])) return false;
          product.times(rest / total, row.counts[e]);
          if (norm) logSum += Math.log(rest / outside(j, c, overall[e]));
        }
        if (norm) for (const j of row.gone) logSum -= Math.log(outside(j, c, all.total(j)) / allOutside[c]);
        const sum = product.take();
        if (left > 1) joint[c] += sum / (norm ? logSum : -1);
      }
      return true;
    };

    return {
      parameters: () => ({ weights }),
      leaveOneOut: () => without,
      ignoresPriors: true,
    };
  };
}
