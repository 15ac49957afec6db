// Terms that multiply cells by weights.

import type { DiscriminantTerm, LinearTerm } from "../../../parameters/shapes.js";
import type { Value } from "../graph.js";
import { boundAt } from "../precision.js";
import type { Scope } from "./scope.js";

export function linear(scope: Scope, { columns, threshold, weights, offsets }: LinearTerm): Value {
  const { g, inputs, precision } = scope;
  const cells = inputs.numbers(columns);
  const gaps = g.op("IsNaN", cells);
  const counts =
    threshold === undefined
      ? g.op("Where", gaps, 0, cells)
      : g.cast(g.op("Greater", cells, boundAt(threshold, precision)), "float64");
  const counted = product(scope, counts, weights, () => counts);
  if (!offsets) return counted;
  const filled = g.cast(g.op("Not", gaps), "float64");
  const lacking = (): Value => g.op("Where", g.op("Less", counts, 1), filled, 0);
  return g.op("Add", counted, product(scope, filled, offsets, lacking));
}

export function discriminant({ g, inputs, classes }: Scope, { columns, centres, weights }: DiscriminantTerm): Value {
  const cells = inputs.numbers(columns);
  const z = g.op("Where", g.op("IsNaN", cells), 0, g.op("Sub", cells, g.floats(centres)));
  const scores = g.op("MatMul", z, g.floats(weights, [columns.length, classes]));
  g.refuse(
    g.op("Not", g.op("Less", g.op("Abs", scores), Infinity)),
    "A number is too far from a class's mean to score",
  );
  return scores;
}

/**
 * 0 x -Infinity is NaN, so a table's infinities stay out of the product. Each rules its class out of the rows in which
 * its column of `decisive` is above 0.
 */
function product({ g, classes }: Scope, factors: Value, table: Float64Array, decisive: () => Value): Value {
  const times = (left: Value, right: Float64Array): Value =>
    g.op("MatMul", left, g.floats(right, [right.length / classes, classes]));
  if (!table.includes(-Infinity)) return times(factors, table);
  const finite = table.map((entry) => (entry === -Infinity ? 0 : entry));
  const infinite = table.map((entry) => Number(entry === -Infinity));
  return g.op("Where", g.op("Greater", times(decisive(), infinite), 0), -Infinity, times(factors, finite));
}
