// Terms that measure how far a row lies from some means. A cell so far that this could overflow is refused.

import type { DiscriminantTerm, QuadraticTerm, StudentTerm } from "../../../../parameters/shapes.js";
import { triangle } from "../../../../parameters/student.js";
import type { Dialect } from "../../dialects/dialects.js";
import { flushed, HUGE, square, sum, TINY } from "./arithmetic.js";
import type { Addends, Context } from "./context.js";

/** Column j's cell less a mean, which is safe to multiply by `factor` and square. */
function deviation({ dialect, inputs, columns }: Context, j: number, mean: number, factor: number): string {
  const reach = Math.min(HUGE / factor, HUGE * HUGE);
  return `(${inputs.number(columns[j], mean - reach, mean + reach)} - ${dialect.double(mean)})`;
}

/** A step for a deviation, or 0 for a gap. A sum of `count` of its products with factors up to `largest` is safe. */
function centred(context: Context, j: number, mean: number, largest: number, count = 1): string {
  const z = flushed(context.dialect, deviation(context, j, mean, largest * count), TINY / largest);
  return context.steps.define("deviation", `COALESCE(${z}, 0)`);
}

/** A factor so far below the `largest` that its product could underflow counts as 0. */
function product(dialect: Dialect, z: string, factor: number, largest: number): string {
  return `${z} * ${dialect.double(Math.abs(factor) < TINY * largest ? 0 : factor)}`;
}

export function quadratic({ columns: used, means, scales, offsets }: QuadraticTerm, context: Context): Addends {
  const { dialect, classes } = context;
  return (c) =>
    used.map((j, i) => {
      const at = i * classes + c;
      const distance = square(dialect, deviation(context, j, means[at], scales[at]), scales[at]);
      return `COALESCE(${dialect.double(offsets[at])} - ${distance}, 0)`;
    });
}

export function discriminant({ columns: used, centres, weights }: DiscriminantTerm, context: Context): Addends {
  const { dialect, classes } = context;
  const products = used.map((j, i) => {
    const factors = Array.from(weights.subarray(i * classes, (i + 1) * classes));
    const largest = Math.max(...factors.map(Math.abs), TINY);
    const z = centred(context, j, centres[i], largest);
    return factors.map((factor) => product(dialect, z, factor, largest));
  });
  return (c) => products.map((byClass) => byClass[c]);
}

export function student({ columns: used, freedom, byClass }: StudentTerm, context: Context): Addends {
  const { dialect, inputs, steps, columns } = context;
  const size = used.length;
  const filled = steps.define(
    "filled",
    sum(used.map((j) => `CASE WHEN ${inputs.number(columns[j])} IS NULL THEN 0 ELSE 1 END`)),
  );
  return (c) => {
    const { offset, means, whitening } = byClass[c];
    // The largest factor that each deviation meets bounds all its products.
    const largest = used.map((_, k) =>
      Math.max(...used.map((_, i) => (i < k ? 0 : Math.abs(whitening[triangle(i) + k])))),
    );
    const deviations = used.map((j, k) => centred(context, j, means[k], largest[k], size));
    const squares = used.map((_, i) => {
      const products = deviations
        .slice(0, i + 1)
        .map((z, k) => product(dialect, z, whitening[triangle(i) + k], largest[k]));
      return square(dialect, steps.define("whitened", sum(products)));
    });
    const decay = `(${dialect.double(freedom)} + ${filled}) * ln(1 + ${sum(squares)} / ${dialect.double(freedom)}) / 2`;
    return [`(${filled} * ${dialect.double(offset)} - ${decay})`];
  };
}
