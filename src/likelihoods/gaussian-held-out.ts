// Scores a training row as the Gaussian model without that row would, by taking it out of the moments.
// Numbers are kept in small objects, because V8 reads a field faster than an element whose index it must check.

import { CANCELS, type Moments } from "../statistics/moments.js";
import type { GaussianSettings } from "./gaussian.js";
import { type Shortcut, settingOf } from "./likelihood.js";

export const LOG_TWO_PI = 1.8378770664093453;

/** One column's values, in one class or in all. */
interface Normal {
  readonly count: number;
  readonly mean: number;
  readonly variance: number;
  /** The held row's weight over that of the other values, or NaN if too little would be left. */
  share: number;
}

/** One column of the held row. */
interface Cell {
  readonly overall: Normal;
  readonly smoothing: number;
  x: number;
  /** In proportion to what smoothing adds to the variance, or -1 to skip the cell. */
  added: number;
}

export function withoutRow(
  { varSmoothing, relativeTo }: GaussianSettings,
  moments: readonly Moments[],
  pooled: readonly Moments[],
): Shortcut<Float64Array> {
  const overall = pooled.map(normalOf);
  // A class with no value in a column takes the column's overall moments.
  const byClass = Array.from({ length: moments[0].length / 3 }, (_, c) =>
    moments.map((column, j) => (column[3 * c] > 0 ? normalOf(column.slice(3 * c, 3 * c + 3)) : overall[j])),
  );
  const normals = [overall, ...byClass].flat();
  const cells = overall.map(
    (all, j): Cell => ({ overall: all, smoothing: settingOf(varSmoothing, j), x: 0, added: 0 }),
  );
  let lastWeight = 0;

  return (values, own, weight, joint) => {
    if (weight !== lastWeight) setShares(normals, weight);
    lastWeight = weight;
    const scale = readRow(cells, values, relativeTo === "own");
    if (Number.isNaN(scale)) return false;
    for (let c = 0; c < joint.length; c++) {
      const cost = costOf(cells, scale, byClass[c], c === own);
      if (!Number.isFinite(cost)) return false;
      joint[c] -= cost / 2;
    }
    return true;
  };
}

function normalOf([count, mean, m2]: Moments): Normal {
  return { count, mean, variance: m2 / count || 0, share: Number.NaN };
}

function setShares(normals: readonly Normal[], weight: number): void {
  for (const normal of normals) {
    const rest = normal.count - weight;
    normal.share = rest > CANCELS * weight ? weight / rest : Number.NaN;
  }
}

/** The variance once a value at `deviation` from the mean is taken out, or NaN if that cancels. */
function varianceWithout({ variance, share }: Normal, deviation: number): number {
  const rest = variance - deviation * deviation * share;
  return rest >= CANCELS * variance ? rest + rest * share : Number.NaN;
}

/** Fills `cells`, and returns what to multiply each one's `added` by, or NaN if an overall variance cancels. */
function readRow(cells: readonly Cell[], values: Float64Array, ownVariance: boolean): number {
  let widest = 0;
  for (let j = 0; j < cells.length; j++) {
    const cell = cells[j];
    const { overall, smoothing } = cell;
    const x = values[j];
    const skipped = overall.variance === 0 || Number.isNaN(x);
    const spread = skipped ? overall.variance : varianceWithout(overall, x - overall.mean);
    if (Number.isNaN(spread)) return spread;
    if (spread > widest) widest = spread;
    cell.x = x;
    cell.added = skipped ? -1 : ownVariance ? smoothing * spread : smoothing;
  }
  return ownVariance ? 1 : widest;
}

/** Minus twice the row's log-likelihood under one class, which may be its `own`. */
function costOf(cells: readonly Cell[], scale: number, normals: readonly Normal[], own: boolean): number {
  // Multiplying variances together saves a logarithm for each.
  let product = 1;
  let cost = 0;
  for (let j = 0; j < cells.length; j++) {
    const { x, added, overall } = cells[j];
    if (added < 0) continue;
    const normal = normals[j];
    let deviation = x - normal.mean;
    let { variance } = normal;
    if (own || normal === overall) {
      variance = varianceWithout(normal, deviation);
      deviation += deviation * normal.share;
    }
    variance += added * scale;
    cost += (deviation * deviation) / variance + LOG_TWO_PI;
    const next = product * variance;
    if (next > 1e-200 && next < 1e200) product = next;
    else {
      cost += Math.log(product) + Math.log(variance);
      product = 1;
    }
  }
  return cost + Math.log(product);
}
