// Each feature is present or absent: p(present | c) = (count + alpha) / (the class's filled cells + 2 alpha).

import type { Linear } from "../scoring/linear.js";
import { remainder } from "../statistics/counts.js";
import type { HeldFeatures } from "../statistics/feature-counts.js";
import { logFrequency } from "./frequencies.js";
import { type FeatureLikelihood, type PerColumn, type Shortcut, settingOf } from "./likelihood.js";

/** Two sums of the same fractional weights may differ by rounding, which must not pass for a row. */
function less(total: number, part: number): number {
  return total - part > 1e-13 * total ? total - part : 0;
}

export function bernoulli(alpha: PerColumn): FeatureLikelihood {
  return ({ totals: { classes, counts, size }, features, keys, gapOf }, { weights: classWeights }) => {
    const countOf = (index: number, c: number): number => (index < size ? counts[index * classes + c] : 0);
    const filled = (j: number, c: number): number => less(classWeights[c], countOf(gapOf(j), c));
    const logShare = (j: number, count: number, rows: number): number =>
      logFrequency(count, rows, settingOf(alpha, j), 2);
    const logPresent = (j: number, c: number): number => logShare(j, countOf(j, c), filled(j, c));

    /** Once `removed` rows that lack the feature are taken out. */
    function logAbsent(j: number, c: number, removed = 0): number {
      const rows = less(filled(j, c), removed);
      return logShare(j, less(rows, countOf(j, c)), rows);
    }

    function parameters(): Linear {
      const weights = new Float64Array((keys ? size : features.length) * classes);
      const offsets = new Float64Array(weights.length);
      for (const j of features) {
        for (let c = 0, at = j * classes; c < classes; c++, at++) {
          offsets[at] = logAbsent(j, c);
          weights[at] = logPresent(j, c) - (offsets[at] === -Infinity ? 0 : offsets[at]);
        }
      }
      return { shape: "linear", classes, weights, offsets, keys };
    }

    /** The score starts as if every feature were absent, and is corrected for each entry. */
    function shortcut(): Shortcut<HeldFeatures> {
      const { weights } = parameters();
      const allAbsent = (c: number, removed: number): number =>
        features.reduce((sum, j) => sum + logAbsent(j, c, removed), 0);
      const others = classWeights.map((_, c) => allAbsent(c, 0));
      /** By class, for the last weight asked. */
      const owns: { weight: number; sum: number }[] = [];
      const firstGap = keys ? Infinity : gapOf(0);

      return (row, own, weight, joint) => {
        // A missing document is skipped whole.
        if (keys && [...row.indices, ...row.gone].includes(gapOf(0))) return true;
        if (owns[own]?.weight !== weight) owns[own] = { weight, sum: allAbsent(own, weight) };
        for (let c = 0; c < classes; c++) {
          const removed = c === own ? weight : 0;
          let sum = c === own ? owns[own].sum : others[c];
          for (const j of row.gone) sum -= logAbsent(j, c, removed);
          for (const [e, j] of row.indices.entries()) {
            const x = row.counts[e];
            if (j >= firstGap) sum -= logAbsent(j - firstGap, c, removed);
            else if (c !== own) sum += x * weights[j * classes + c];
            else {
              const rows = remainder(filled(j, c), weight);
              const count = remainder(countOf(j, c), weight * x);
              sum += x * logShare(j, count, rows) - logAbsent(j, c, weight);
              if (x < 1) sum += (1 - x) * logShare(j, less(rows, count), rows);
              if (Number.isNaN(rows + count)) return false;
            }
          }
          joint[c] += sum;
        }
        return true;
      };
    }

    return { parameters, leaveOneOut: () => ([alpha].flat().every((each) => each > 0) ? shortcut() : undefined) };
  };
}
