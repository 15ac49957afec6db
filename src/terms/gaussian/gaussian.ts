// Each column is normal within a class: log p(x | c) = -(x - mean)^2 / (2 variance) - log(2 pi variance) / 2.

import { columnName } from "../../data/matrix.js";
import { fail, show } from "../../errors.js";
import type { QuadraticTerm } from "../../parameters/shapes.js";
import { type Likelihood, type PerColumn, settingOf } from "../likelihood.js";
import { type Moments, pooled } from "./moments.js";

const LOG_TWO_PI = 1.8378770664093453;

export interface GaussianSettings {
  /** The share of a variance that is added to each class's. */
  readonly varSmoothing: PerColumn;
  /** Whose variance that is: the widest column's, as in scikit-learn, or each column's own. */
  readonly relativeTo: "widest" | "own";
}

export function gaussian(settings: GaussianSettings): Likelihood<readonly Moments[], QuadraticTerm> {
  return (moments, { labels, names, columns, weights }) => {
    const classes = weights.length;
    const overall = moments.map(pooled);
    const spreads = overall.map(([count, , m2]) => (count > 0 ? m2 / count : 0));
    const widest = spreads.reduce((a, b) => Math.max(a, b), 0);
    const { relativeTo } = settings;
    const smoothing = spreads.map((_, j) => settingOf(settings.varSmoothing, j));
    const epsilons = spreads.map((own, j) => smoothing[j] * (relativeTo === "own" ? own : widest));

    /** A class's mean and smoothed variance. A class with no value in the column takes the column's overall ones. */
    function normalOf(j: number, c: number): [mean: number, variance: number] {
      const [source, at] = moments[j][3 * c] > 0 ? [moments[j], 3 * c] : [overall[j], 0];
      return [source[at + 1], (source[at + 2] / source[at] || 0) + epsilons[j]];
    }

    const varying = [...spreads.keys()].filter((j) => spreads[j] !== 0);
    const [means, scales, offsets] = [0, 1, 2].map(() => new Float64Array(varying.length * classes));
    for (let c = 0; c < classes; c++) {
      for (let i = 0, at = c; i < varying.length && weights[c] > 0; i++, at += classes) {
        const j = varying[i];
        const [mean, variance] = normalOf(j, c);
        if (!(variance > 0 && variance < Infinity)) {
          const problem = variance > 0 ? "overflows. Rescale the column." : "has no spread. Set varSmoothing above 0.";
          fail("INVALID_DATA", `In class ${show(labels[c])}, ${columnName(names, j)} ${problem}`);
        }
        means[at] = mean;
        scales[at] = Math.SQRT1_2 / Math.sqrt(variance);
        offsets[at] = -(LOG_TWO_PI + Math.log(variance)) / 2;
      }
    }

    return {
      parameters: () => ({ shape: "quadratic", columns: varying.map((j) => columns[j]), means, scales, offsets }),
      basis: { kind: "normals", byClass: moments, overall, smoothing, relativeTo },
      describe: () =>
        epsilons.map((epsilon, j) => {
          const byClass = labels.map((_, c) => normalOf(j, c));
          const field = (at: number): number[] => byClass.map((normal) => normal[at]);
          const observed = labels.map((_, c) => {
            const [weight, mean, squares] = moments[j].slice(3 * c, 3 * c + 3);
            return weight > 0 ? { weight, mean, deviation: Math.sqrt(squares / weight) } : undefined;
          });
          return { kind: "normal", means: field(0), variances: field(1), epsilon, observed };
        }),
    };
  };
}
