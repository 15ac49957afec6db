// The numeric columns of a class are jointly Student t. In units of each column's overall standard deviation, with M the
// class's co-moments, n its filled cells, W the pooled within-class variances and d the columns that vary, its scale is
//
//   S[j][k] = (M[j][k] + (j = k) d W[j]) / sqrt((n[j] + d)(n[k] + d)) + (j = k) RIDGE
//
// A row with p cells present scores -(p / d) logdet(S) / 2 - (FREEDOM + p) log(1 + z' inverse(S) z / FREEDOM) / 2.

import { columnName } from "../../data/matrix.js";
import { triangle } from "../../parameters/student.js";
import { remainder } from "../counts/counts.js";
import { OVERFLOW, pooled } from "../gaussian/moments.js";
import type { Likelihood } from "../likelihood.js";
import { invertFactor } from "./cholesky.js";
import { byColumn, type CoMoments } from "./co-moments.js";
import { filledIn, type Scatter } from "./scatter.js";
import type { Ellipsoid, Whitened } from "./scorer.js";

const FREEDOM = 8;
const RIDGE = 0.01;
/** Taking out a row leaves at least this share of the determinant. */
const LEAST_LEFT = 1e-6;

export const student: Likelihood<readonly CoMoments[], Whitened, Float64Array> = ([totals], { names, weights }) => {
  const columns = byColumn(totals).map((moments, j) => {
    OVERFLOW.check(moments, columnName(names, j));
    const [count, mean, m2] = pooled(moments);
    const varies = m2 / count > 0;
    const within = moments.reduce((sum, value, at) => (at % 3 === 2 ? sum + value : sum), 0);
    return { mean, scale: varies ? 1 / Math.sqrt(m2 / count) : 0, within: varies ? within / m2 : 0 };
  });
  const used = Float64Array.from(columns, ({ scale }) => Number(scale > 0));
  const d = used.reduce((sum, each) => sum + each, 0);

  /** A column that does not vary stands apart in S, with a 1 on the diagonal, and its scale of 0 then silences it. */
  function ellipsoidOf(scatter: Scatter | undefined): Ellipsoid {
    const filled = used.map((_, j) => (scatter ? filledIn(scatter, j) : 0));
    const factors = filled.map((n, j) => used[j] && columns[j].scale / Math.sqrt(n + d));
    const matrix = scatter ? scatter.products.slice() : new Float64Array(triangle(used.length));
    for (let j = 0, at = 0; j < used.length; j++) {
      for (let k = 0; k <= j; k++, at++) matrix[at] = matrix[at] * factors[j] * factors[k];
      matrix[at - 1] += used[j] ? (d * columns[j].within) / (filled[j] + d) + RIDGE : 1;
    }
    const logDeterminant = invertFactor(matrix, used.length, RIDGE / 2);
    for (let j = 0, at = 0; j < used.length; j++) for (let k = 0; k <= j; k++) matrix[at++] *= columns[k].scale;
    const means = filled.map((n, j) => (scatter && n > 0 ? scatter.centres[j] : columns[j].mean));
    return { offset: d && -logDeterminant / (2 * d), means, whitening: matrix };
  }

  /** Sherman and Morrison's update of S, as if the row had no gaps and the shrinkage were part of M. */
  const without: Whitened["without"] = (q, present, own, weight) => {
    const left = remainder(weights[own], weight);
    if (!(left > 0)) return undefined;
    const [growth, before, after] = [weights[own] / left, weights[own] + d, left + d];
    const kept = Math.max(1 - (weight * growth * q) / before, LEAST_LEFT);
    return {
      distance: (q * growth * growth * (after / before)) / kept,
      gain: -0.5 * (Math.log(kept) + present * Math.log(before / after)),
    };
  };

  return {
    parameters: () => ({
      shape: "quadratic",
      freedom: FREEDOM,
      used,
      byClass: totals.byClass.map(ellipsoidOf),
      vacant: ellipsoidOf(undefined),
      without,
    }),
    describe: () => [],
  };
};
