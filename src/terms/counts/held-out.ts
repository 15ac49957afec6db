// Scores a training row under the likelihoods of counts as if it had not been learned.

import { range } from "../../data/take.js";
import { rowsOf } from "../../parameters/tables.js";
import {
  type BernoulliBasis,
  type ComplementBasis,
  type CountBasis,
  type MultinomialBasis,
  type Shortcut,
  settingOf,
  totalOf,
} from "../likelihood.js";
import { less } from "./bernoulli.js";
import { sumOf } from "./complement.js";
import { remainder } from "./counts.js";
import { classTotalsFor, featuresWithout, type HeldFeatures } from "./feature-counts.js";
import { logFrequency } from "./frequencies.js";
import { LogProduct } from "./log-product.js";

/** Returns nothing if the settings allow no shortcut. */
export function countShortcut(basis: CountBasis): Shortcut<HeldFeatures> | undefined {
  if (basis.kind === "multinomial") return multinomialShortcut(basis);
  if (basis.kind === "complement") return complementShortcut(basis);
  return [basis.alpha].flat().every((each) => each > 0) ? bernoulliShortcut(basis) : undefined;
}

function multinomialShortcut({
  counts: { totals: all, features },
  alpha,
  totals,
}: MultinomialBasis): Shortcut<HeldFeatures> {
  const { classes, counts } = all;
  const smoothing = totalOf(alpha, features);
  return (row, own, weight, joint) => {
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
}

function complementShortcut(basis: ComplementBasis): Shortcut<HeldFeatures> {
  const { alpha, totals, norm, outside, allOutside, logSums } = basis;
  const { totals: all, features } = basis.counts;
  const { classes } = all;
  const smoothing = totalOf(alpha, features);
  const grandTotal = sumOf(totals);
  return (row, own, weight, joint) => {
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
}

/** The score starts as if every feature were absent, and is corrected for each entry. */
function bernoulliShortcut(basis: BernoulliBasis): Shortcut<HeldFeatures> {
  const { alpha, filled, logAbsent } = basis;
  const { totals, features, list, areWords, gapOf } = basis.counts;
  const { classes, counts, size } = totals;
  const logShare = (j: number, count: number, rows: number): number =>
    logFrequency(count, rows, settingOf(alpha, j), 2);
  const weights = rowsOf(basis.weights, range(areWords ? size : features), classes);
  const listed = list();
  const allAbsent = (c: number, removed: number): number =>
    listed.reduce((sum, j) => sum + logAbsent(j, c, removed), 0);
  const others = Float64Array.from(range(classes), (c) => allAbsent(c, 0));
  /** By class, for the last weight asked. */
  const owns: { weight: number; sum: number }[] = [];
  const firstGap = areWords ? Infinity : gapOf(0);

  return (row, own, weight, joint) => {
    // A missing document is skipped whole.
    if (areWords && [...row.indices, ...row.gone].includes(gapOf(0))) return true;
    if (owns[own]?.weight !== weight) owns[own] = { weight, sum: allAbsent(own, weight) };
    for (let c = 0; c < classes; c++) {
      const removed = c === own ? weight : 0;
      let sum = c === own ? owns[own].sum : others[c];
      for (const j of row.gone) sum -= logAbsent(j, c, removed);
      if (row.joined) for (const j of row.joined) sum += logAbsent(j, c, removed);
      for (const [e, j] of row.indices.entries()) {
        const x = row.counts[e];
        if (j >= firstGap) sum -= logAbsent(j - firstGap, c, removed);
        else if (c !== own) sum += x * weights[j * classes + c];
        else {
          const rows = remainder(filled(j, c), weight);
          const count = remainder(j < size ? counts[j * classes + c] : 0, weight * x);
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
