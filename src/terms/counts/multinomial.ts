// Each class draws its features from one distribution: p(j | c) = (count + alpha) / (the class's total + all the alphas).

import { type PerColumn, type Shortcut, settingOf, totalOf } from "../likelihood.js";
import { remainder } from "./counts.js";
import { classTotalsFor, featuresWithout, type HeldFeatures } from "./feature-counts.js";
import type { FeatureLikelihood } from "./feature-likelihood.js";
import { LogProduct } from "./log-product.js";

/** Most counts are small whole numbers, whose logarithms are worth remembering. */
const REMEMBERED = 256;

export function multinomial(alpha: PerColumn): FeatureLikelihood {
  const logs = new Float64Array(typeof alpha === "number" ? REMEMBERED : 0).map((_, n) =>
    Math.log(n + (alpha as number)),
  );
  return ({ totals: all, features, classTotals: totals = all.margins().totals }) => {
    const { classes, counts } = all;
    const smoothing = totalOf(alpha, features);
    const logTotals = totals.map((total) => Math.log(total + smoothing));

    function weights(listed: Int32Array, out: Float64Array): void {
      for (let i = 0; i < listed.length; i++) {
        const j = listed[i];
        for (let c = 0; c < classes && j >= 0; c++) {
          const count = counts[j * classes + c];
          const known = count < logs.length && (count | 0) === count;
          const logCount = known ? logs[count | 0] : Math.log(count + settingOf(alpha, j));
          // With nothing counted and no alpha, a class takes the limit, which is uniform.
          out[i * classes + c] = logTotals[c] === -Infinity ? -Math.log(features) : logCount - logTotals[c];
        }
      }
    }

    const without: Shortcut<HeldFeatures> = (row, own, weight, joint) => {
      const product = new LogProduct();
      const before = classTotalsFor(row, all, totals);
      const remaining = featuresWithout(row, features);
      const left = remaining === features ? smoothing : totalOf(alpha, remaining);
      for (let c = 0; c < classes; c++) {
        const total = (c === own ? remainder(before[c], weight * row.length) : before[c]) + left;
        for (let e = 0; e < row.indices.length; e++) {
          const j = row.indices[e];
          const count = counts[j * classes + c];
          const rest = c === own ? remainder(count, weight * row.counts[e]) : count;
          const share = total === 0 ? 1 / remaining : (rest + settingOf(alpha, j)) / total;
          product.times(share, row.counts[e]);
        }
        const sum = product.take();
        if (Number.isNaN(sum)) return false;
        joint[c] += sum;
      }
      return true;
    };

    return { parameters: () => ({ weights }), leaveOneOut: () => without };
  };
}
