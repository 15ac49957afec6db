// Each feature is present or absent: p(present | c) = (count + alpha) / (the class's filled cells + 2 alpha).

import type { Derive, EmptyRow } from "../../parameters/shapes.js";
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

    /** Where a feature is missing as often as the first, all that sets it apart in a class is its count. */
    function remembered(of: (j: number, c: number) => number): (j: number, c: number) => number {
      if (typeof alpha !== "number") return of;
      const known = new Float64Array(REMEMBERED * classes);
      return (j, c) => {
        const count = counts[j * classes + c];
        const usual = areWords || countOf(gapOf(j), c) === countOf(gapOf(0), c);
        if (!(usual && count < REMEMBERED && (count | 0) === count)) return of(j, c);
        const at = (count | 0) * classes + c;
        known[at] ||= of(j, c);
        return known[at];
      };
    }

    const offsetOf = remembered(logAbsent);
    const weightOf = remembered((j, c) => logPresent(j, c) - (offsetOf(j, c) === -Infinity ? 0 : offsetOf(j, c)));

    function byRow(of: (j: number, c: number) => number): Derive {
      return (listed, out) => {
        for (let i = 0; i < listed.length; i++) {
          for (let c = 0; c < classes && listed[i] >= 0; c++) out[i * classes + c] = of(listed[i], c);
        }
      };
    }

    /** Any new row changes every offset of its class, so this sum cannot be carried over. */
    function emptyRow(): EmptyRow {
      const empty = { score: new Float64Array(classes), needed: new Float64Array(classes) };
      for (const j of list()) {
        for (let c = 0; c < classes; c++) {
          const offset = offsetOf(j, c);
          if (offset === -Infinity) empty.needed[c]++;
          else empty.score[c] += offset;
        }
      }
      return empty;
    }

    return {
      parameters: () => ({ weights: byRow(weightOf), absence: { offsets: byRow(offsetOf), emptyRow } }),
      basis: { kind: "bernoulli", counts: source, alpha, weights: byRow(weightOf), filled, logAbsent },
    };
  };
}
