// Each class draws its features from one distribution: p(j | c) = (count + alpha) / (the class's total + all the alphas).

import { remainder } from "../statistics/counts.js";
import type { HeldFeatures } from "../statistics/feature-counts.js";
import { type FeatureLikelihood, type PerColumn, type Shortcut, settingOf, totalOf } from "./likelihood.js";

/** Most counts are small whole numbers, whose logarithms are worth remembering. */
const REMEMBERED = 256;

export function multinomial(alpha: PerColumn): FeatureLikelihood {
  return ({ totals: all, features: { length: features }, keys }) => {
    const { classes, counts, size } = all;
    const smoothing = totalOf(alpha, features);
    const totals = all.classTotals();

    function weigh(): Float64Array {
      const logTotals = totals.map((total) => Math.log(total + smoothing));
      const table = logShares(counts, size, alpha, logTotals);
      // With nothing counted and no alpha, a class takes the limit, which is uniform.
      for (const [c, logTotal] of logTotals.entries()) {
        if (logTotal === -Infinity) for (let j = 0; j < size; j++) table[j * classes + c] = -Math.log(features);
      }
      return table;
    }

    const without: Shortcut<HeldFeatures> = (row, own, weight, joint) => {
      const left = row.gone.length > 0 ? totalOf(alpha, features - row.gone.length) : smoothing;
      for (let c = 0; c < classes; c++) {
        const total = (c === own ? remainder(totals[c], weight * row.length) : totals[c]) + left;
        let sum = 0;
        for (let e = 0; e < row.indices.length; e++) {
          const j = row.indices[e];
          const count = counts[j * classes + c];
          const rest = c === own ? remainder(count, weight * row.counts[e]) : count;
          sum += row.counts[e] * Math.log((rest + settingOf(alpha, j)) / total);
        }
        if (Number.isNaN(sum)) return false;
        joint[c] += sum;
      }
      return true;
    };

    return { parameters: () => ({ shape: "linear", classes, weights: weigh(), keys }), leaveOneOut: () => without };
  };
}

function logShares(counts: Float64Array, size: number, alpha: PerColumn, logTotals: Float64Array): Float64Array {
  const classes = logTotals.length;
  const table = new Float64Array(size * classes);
  const logs = new Float64Array(typeof alpha === "number" ? REMEMBERED : 0).map((_, n) =>
    Math.log(n + (alpha as number)),
  );
  for (let j = 0, at = 0; j < size; j++) {
    for (let c = 0; c < classes; c++, at++) {
      const count = counts[at];
      const known = count < logs.length && Math.floor(count) === count;
      table[at] = (known ? logs[count] : Math.log(count + settingOf(alpha, j))) - logTotals[c];
    }
  }
  return table;
}
