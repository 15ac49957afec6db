// Scores a training row as the Gaussian model without that row would, by taking it out of the moments.

import type { DenseBlock } from "./blocks.js";
import type { GaussianSettings } from "./gaussian.js";
import { type Shortcut, settingOf } from "./likelihood.js";
import { LOG_TWO_PI, type Moments } from "./moments.js";

/** A subtraction that leaves less than this share has lost too many digits. */
const CANCELS = 1e-3;

/** The variance of `count` values once one at `deviation` from their mean is taken out, or NaN if that cancels. */
function varianceWithout(variance: number, deviation: number, weight: number, count: number): number {
  const share = weight / (count - weight);
  const rest = variance - deviation * deviation * share;
  return share > 0 && share < 1 / CANCELS && rest >= CANCELS * variance ? rest + rest * share : Number.NaN;
}

export function withoutRow(
  settings: GaussianSettings,
  moments: readonly Moments[],
  overall: readonly Moments[],
): Shortcut<DenseBlock> {
  const { cols, varSmoothing, relativeTo } = settings;
  const classes = moments[0].length / 3;
  const own = relativeTo === "own";
  // [count, mean, variance] by class and then column, with all the classes together last.
  const table = new Float64Array(3 * cols * (classes + 1));
  for (const [j, column] of moments.entries()) {
    for (let c = 0; c <= classes; c++) {
      const [count, mean, m2] = c < classes ? column.slice(3 * c, 3 * c + 3) : overall[j];
      table.set([count, mean, m2 / count || 0], 3 * (c * cols + j));
    }
  }
  const shares = new Float64Array(cols).map((_, j) => settingOf(varSmoothing, j));
  // Each column's overall variance without the row.
  const spreads = new Float64Array(cols);

  return ({ values: { array: values } }, index, ownClass, weight, joint) => {
    const start = index * cols;
    const all = 3 * cols * classes;
    let widest = 0;
    for (let j = 0, at = all; j < cols; j++, at += 3) {
      const deviation = values[start + j] - table[at + 1];
      const untouched = table[at + 2] === 0 || Number.isNaN(deviation);
      const spread = untouched ? table[at + 2] : varianceWithout(table[at + 2], deviation, weight, table[at]);
      if (Number.isNaN(spread)) return false;
      if (spread > widest) widest = spread;
      spreads[j] = spread;
    }
    for (let c = 0; c < classes; c++) {
      // Multiplying variances together saves a logarithm for each.
      let product = 1;
      let cost = 0;
      for (let j = 0; j < cols; j++) {
        const x = values[start + j];
        if (spreads[j] === 0 || Number.isNaN(x)) continue;
        let at = 3 * (c * cols + j);
        if (table[at] === 0) at = all + 3 * j;
        let deviation = x - table[at + 1];
        let variance = table[at + 2];
        if (c === ownClass || at >= all) {
          variance = varianceWithout(variance, deviation, weight, table[at]);
          deviation *= table[at] / (table[at] - weight);
        }
        variance += shares[j] * (own ? spreads[j] : widest);
        cost += (deviation * deviation) / variance + LOG_TWO_PI;
        const next = product * variance;
        if (next > 1e-200 && next < 1e200) product = next;
        else {
          cost += Math.log(product) + Math.log(variance);
          product = 1;
        }
      }
      cost += Math.log(product);
      if (!Number.isFinite(cost)) return false;
      joint[c] -= cost / 2;
    }
    return true;
  };
}
