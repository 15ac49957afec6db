// Each class draws its features from one distribution: p(j | c) = (count + alpha) / (the class's total + all the alphas).

import { type PerColumn, settingOf, totalOf } from "../likelihood.js";
import type { FeatureLikelihood } from "./feature-likelihood.js";

/** Most counts are small whole numbers, whose logarithms are worth remembering. */
const REMEMBERED = 256;

export function multinomial(alpha: PerColumn): FeatureLikelihood {
  const logs = new Float64Array(typeof alpha === "number" ? REMEMBERED : 0).map((_, n) =>
    Math.log(n + (alpha as number)),
  );
  return (source) => {
    const { totals: all, features, classTotals: totals = all.margins().totals } = source;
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

    return { parameters: () => ({ weights }), basis: { kind: "multinomial", counts: source, alpha, totals } };
  };
}
