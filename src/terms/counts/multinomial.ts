// Each class draws its features from one distribution: p(j | c) = (count + alpha) / (the class's total + all the alphas).

import { indicesWhere } from "../../data/take.js";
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
    // With nothing counted and no alpha, a class takes the limit, which is uniform.
    const uniform = indicesWhere(classes, (c) => logTotals[c] === -Infinity);

    function weights(listed: Int32Array, out: Float64Array): void {
      logShares(counts, listed, logTotals, alpha, logs, out);
      for (const c of uniform) {
        for (let i = 0; i < listed.length; i++) if (listed[i] >= 0) out[i * classes + c] = -Math.log(features);
      }
    }

    return { parameters: () => ({ weights }), basis: { kind: "multinomial", counts: source, alpha, totals } };
  };
}

/** Derives log(count + alpha) - `logTotals`. `logs` has the first of those for the smallest whole counts. */
function logShares(
  counts: Float64Array,
  listed: Int32Array,
  logTotals: Float64Array,
  alpha: PerColumn,
  logs: Float64Array,
  out: Float64Array,
): void {
  const classes = logTotals.length;
  for (let i = 0; i < listed.length; i++) {
    const j = listed[i];
    if (j < 0) continue;
    for (let c = 0, from = j * classes, to = i * classes; c < classes; c++) {
      const count = counts[from + c];
      const whole = count | 0;
      const logCount = whole === count && whole < logs.length ? logs[whole] : Math.log(count + settingOf(alpha, j));
      out[to + c] = logCount - logTotals[c];
    }
  }
}
