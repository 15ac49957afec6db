// A discriminant over the standardised numbers, with a ridge of 1 + their number. A gap stands at its column's mean.

import { invertFactor } from "../../engine/matrices/matrices.js";
import { once } from "../../once.js";
import type { DiscriminantTerm } from "../../parameters/shapes.js";
import { triangle } from "../../parameters/student.js";
import type { DenseBatch } from "../batches/dense.js";
import { pooled } from "../gaussian/moments.js";
import type { Likelihood } from "../likelihood.js";
import { betweenClasses, Discriminant, heldOutBy } from "./discriminant.js";
import { discriminantScorers } from "./discriminant-scorer.js";
import type { PooledCoMoments } from "./pooled.js";
import type { Scatter } from "./scatter.js";

export const linear: Likelihood<readonly PooledCoMoments[], DiscriminantTerm, unknown, DenseBatch> = (
  [totals],
  context,
) => {
  const { overall } = totals;
  const { weights, unit } = context;
  const columns = totals.columns.flatMap((moments, j) => {
    const [count, mean, m2] = pooled(moments);
    return overall && m2 / count > 0 ? { j, moments, mean, scale: 1 / Math.sqrt(m2 / count) } : [];
  });
  const d = columns.length;

  const discriminant = once(() => {
    const deviations = new Float64Array(weights.length * d).map((_, at) => {
      const [c, { moments, mean }] = [Math.floor(at / d), columns[at % d]];
      return moments[3 * c] > 0 ? (moments[3 * c] / weights[c]) * (moments[3 * c + 1] - mean) : 0;
    });
    const between = betweenClasses(deviations, weights);
    const { products } = overall as Scatter;
    const ridge = unit * (1 + d);
    const scatter = new Float64Array(triangle(d));
    for (let i = 0, at = 0; i < d; i++) {
      const { j, scale } = columns[i];
      for (let k = 0; k <= i; k++) {
        scatter[at++] = (products[triangle(j) + columns[k].j] - between[i * d + k]) * scale * columns[k].scale;
      }
      scatter[at - 1] = Math.max(scatter[at - 1], 0) + ridge;
    }
    invertFactor(scatter, d, ridge / 2);
    const whitening = new Float64Array(d * d);
    for (let i = 0, at = 0; i < d; i++)
      for (let k = 0; k <= i; k++) whitening[k * d + i] = scatter[at++] * columns[k].scale;
    return new Discriminant(whitening, deviations, weights);
  });

  const inputs = {
    columns: columns.map(({ j }) => context.columns[j]),
    centres: Float64Array.from(columns, ({ mean }) => mean),
  };
  return {
    silent: d === 0,
    parameters: () => ({ shape: "discriminant", ...inputs, weights: discriminant().weights }),
    constant: () => discriminant().constant,
    bindHeldOut(batch) {
      const { whitening, features } = discriminant();
      const whitener = { shape: "discriminant", ...inputs, weights: whitening } as const;
      const whiten = discriminantScorers.block(whitener, { classes: features, columns: context.columns }).bind(batch);
      return heldOutBy(discriminant(), whiten);
    },
    describe: () => [],
  };
};
