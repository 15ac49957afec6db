// Each feature is present or absent: p(present | c) = (count + alpha) / (the class's filled cells + 2 alpha).

import type { Derive, EmptyRow } from "../../parameters/shapes.js";
import { rowsOf } from "../../parameters/tables.js";
import { type PerColumn, settingOf } from "../likelihood.js";
import type { FeatureLikelihood } from "./feature-likelihood.js";
import { logFrequency } from "./frequencies.js";

/** Most counts are small whole numbers, whose logarithms are worth remembering. */
const REMEMBERED = 64;

/** Two sums of the same fractional weights may differ by rounding, which must not pass for a row. */
export function less(total: number, part: number): number {
  return total - part > 1e-13 * total ? total - part : 0;
}

export function bernoulli(alpha: PerColumn): FeatureLikelihood {
  return (source, { weights: classWeights }) => {
    const { list, areWords, gapOf } = source;
    const { classes, counts, size } = source.totals;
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

    /** All that sets a feature apart in a class is its count, if it has the common alpha and as many gaps as the first. */
    function isUsual(j: number): boolean {
      if (typeof alpha !== "number" || areWords) return typeof alpha === "number";
      const [own, first] = [gapOf(j), gapOf(0)];
      for (let c = 0; c < classes; c++) if (countOf(own, c) !== countOf(first, c)) return false;
      return true;
    }

    function deriving(of: (j: number, c: number) => number): Derive {
      const known = new Float64Array(REMEMBERED * classes);
      return (listed, out) => {
        for (let i = 0; i < listed.length; i++) {
          const j = listed[i];
          if (j < 0) continue;
          const remembered = isUsual(j) ? REMEMBERED : 0;
          for (let c = 0; c < classes; c++) {
            const count = counts[j * classes + c];
            const at = count < remembered && (count | 0) === count ? (count | 0) * classes + c : -1;
            if (at >= 0) known[at] ||= of(j, c);
            out[i * classes + c] = at >= 0 ? known[at] : of(j, c);
          }
        }
      };
    }

    const offsets = deriving(logAbsent);
    const weights = deriving((j, c) => logPresent(j, c) - (logAbsent(j, c) === -Infinity ? 0 : logAbsent(j, c)));
    // Any new row changes every offset of its class, so their sum cannot be carried over.
    const emptyRow = (): EmptyRow => emptyRowOf(rowsOf(offsets, list(), classes), classes);
    return {
      parameters: () => ({ weights, absence: { offsets, emptyRow } }),
      basis: { kind: "bernoulli", counts: source, alpha, weights, filled, logAbsent },
    };
  };
}

/** What a row with no entries scores, by a table of offsets. */
export function emptyRowOf(offsets: Float64Array, classes: number): EmptyRow {
  const [score, needed] = [new Float64Array(classes), new Float64Array(classes)];
  for (let row = 0; row < offsets.length; row += classes) {
    for (let c = 0; c < classes; c++) {
      if (offsets[row + c] === -Infinity) needed[c]++;
      else score[c] += offsets[row + c];
    }
  }
  return { score, needed };
}
