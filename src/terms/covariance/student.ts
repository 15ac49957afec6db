// The numeric columns of a class are jointly Student t. In units of each column's overall standard deviation, with M the
// class's co-moments, n its filled cells, W the pooled within-class variances and d the columns that vary, its scale is
//
//   S[j][k] = (M[j][k] + (j = k) d W[j]) / sqrt((n[j] + d)(n[k] + d)) + (j = k) RIDGE
//
// A row with p cells present scores -(p / d) logdet(S) / 2 - (FREEDOM + p) log(1 + z' inverse(S) z / FREEDOM) / 2.

import { columnName } from "../../data/matrix.js";
import { invertFactor } from "../../engine/matrices/matrices.js";
import type { Ellipsoid, StudentTerm } from "../../parameters/shapes.js";
import { decayOf, triangle } from "../../parameters/student.js";
import type { DenseBatch } from "../batches/dense.js";
import { remainder } from "../counts/counts.js";
import { OVERFLOW, pooled } from "../gaussian/moments.js";
import type { Likelihood } from "../likelihood.js";
import { byColumn, type CoMoments } from "./co-moments.js";
import { filledIn, type Scatter } from "./scatter.js";
import type { StudentScorer } from "./student-scorer.js";

const FREEDOM = 8;
const RIDGE = 0.01;
/** Taking out a row leaves at least this share of the determinant. */
const LEAST_LEFT = 1e-6;

export const student: Likelihood<readonly CoMoments[], StudentTerm, unknown, DenseBatch> = ([totals], context) => {
  const { names, weights, unit } = context;
  const columns = byColumn(totals).flatMap((moments, j) => {
    OVERFLOW.check(moments, columnName(names, j));
    const [count, mean, m2] = pooled(moments);
    const within = moments.reduce((sum, value, at) => (at % 3 === 2 ? sum + value : sum), 0);
    return m2 / count > 0 ? { j, mean, scale: 1 / Math.sqrt(m2 / count), within: within / m2 } : [];
  });
  const d = columns.length;
  const shrinkage = d * unit;

  function ellipsoidOf(scatter: Scatter | undefined): Ellipsoid {
    const filled = columns.map(({ j }) => (scatter ? filledIn(scatter, j) : 0));
    const factors = filled.map((n, i) => columns[i].scale / Math.sqrt(n + shrinkage));
    const matrix = new Float64Array(triangle(d));
    for (let i = 0, at = 0; i < d; i++) {
      const row = triangle(columns[i].j);
      for (let k = 0; k <= i; k++)
        matrix[at++] = scatter ? scatter.products[row + columns[k].j] * factors[i] * factors[k] : 0;
      matrix[at - 1] += (shrinkage * columns[i].within) / (filled[i] + shrinkage) + RIDGE;
    }
    const logDeterminant = invertFactor(matrix, d, RIDGE / 2);
    for (let i = 0, at = 0; i < d; i++) for (let k = 0; k <= i; k++) matrix[at++] *= columns[k].scale;
    const means = Float64Array.from(columns, ({ j, mean }, i) =>
      scatter && filled[i] > 0 ? scatter.centres[j] : mean,
    );
    return { offset: d && -logDeterminant / (2 * d), means, whitening: matrix };
  }

  /**
   * What a training row's score in its own class gains once it is taken out, or NaN if that empties the class. It is
   * Sherman and Morrison's update of S, as if the row had no gaps and the shrinkage were part of M.
   */
  function gainWithout(q: number, present: number, own: number, weight: number): number {
    const left = remainder(weights[own], weight);
    if (!(left > 0)) return Number.NaN;
    const [growth, before, after] = [weights[own] / left, weights[own] + shrinkage, left + shrinkage];
    const kept = Math.max(1 - (weight * growth * q) / before, LEAST_LEFT);
    const distance = (q * growth * growth * (after / before)) / kept;
    const narrowing = -0.5 * (Math.log(kept) + present * Math.log(before / after));
    return narrowing + decayOf(q, present, FREEDOM) - decayOf(distance, present, FREEDOM);
  }

  return {
    silent: d === 0,
    parameters: () => ({
      shape: "student",
      columns: columns.map(({ j }) => context.columns[j]),
      freedom: FREEDOM,
      byClass: totals.byClass.map(ellipsoidOf),
    }),
    bindHeldOut: (batch, scorer) => (scorer as StudentScorer).bindHeldOut(batch, gainWithout),
    describe: () => [],
  };
};
