// Terms that measure how far a row lies from each class's means. A cell so far that this could overflow is refused.

import type { QuadraticTerm, StudentTerm } from "../../../../parameters/shapes.js";
import { triangle } from "../../../../parameters/student.js";
import { flushed, HUGE, square, sum, TINY } from "./arithmetic.js";
import type { Addends, Context } from "./context.js";

/** Column j's cell less a mean, which is safe to multiply by `factor` and square. */
function deviation({ dialect, inputs, columns }: Context, j: number, mean: number, factor: number): string {
  const reach = Math.min(HUGE / factor, HUGE * HUGE);
  return `(${inputs.number(columns[j], mean - reach, mean + reach)} - ${dialect.double(mean)})`;
}

export function quadratic({ columns: used, means, scales, offsets }: QuadraticTerm, context: Context): Addends {
  const { dialect, classes, weight } = context;
  return (c) => {
    const scores = used.map((j, i) => {
      const at = i * classes + c;
      const distance = square(dialect, deviation(context, j, means[at], scales[at]), scales[at]);
      return `COALESCE(${dialect.double(offsets[at])} - ${distance}, 0)`;
    });
    return [weight === 1 ? sum(scores) : `${dialect.double(weight)} * ${sum(scores)}`];
  };
}

export function student({ columns: used, freedom, byClass }: StudentTerm, context: Context): Addends {
  const { dialect, inputs, steps, columns, weight } = context;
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
    const deviations = used.map((j, k) => {
      const z = flushed(dialect, deviation(context, j, means[k], largest[k] * size), TINY / largest[k]);
      return steps.define("deviation", `COALESCE(${z}, 0)`);
    });
    const squares = used.map((_, i) => {
      const products = deviations.slice(0, i + 1).map((z, k) => {
        const factor = whitening[triangle(i) + k];
        return `${z} * ${dialect.double(Math.abs(factor) < TINY * largest[k] ? 0 : factor)}`;
      });
      return square(dialect, steps.define("whitened", sum(products)));
    });
    const decay = `(${dialect.double(freedom)} + ${filled}) * ln(1 + ${sum(squares)} / ${dialect.double(freedom)}) / 2`;
    return [`${dialect.double(weight)} * (${filled} * ${dialect.double(offset)} - ${decay})`];
  };
}
