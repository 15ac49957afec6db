// Distances from each class's means. They are subtracted before anything is squared, so a large offset costs no digits.

import type { QuadraticTerm, StudentTerm } from "../../../parameters/shapes.js";
import { triangle } from "../../../parameters/student.js";
import type { Graph, Value } from "../graph.js";
import type { Scope } from "./scope.js";

export function quadratic({ g, inputs, classes }: Scope, { columns, means, scales, offsets }: QuadraticTerm): Value {
  const table = (values: Float64Array): Value => g.floats(values, [columns.length, classes]);
  // Rows x columns x classes.
  const cells = g.unsqueeze(inputs.numbers(columns), 2);
  const z = g.op("Mul", g.op("Sub", cells, table(means)), table(scales));
  const each = g.op("Where", g.op("IsNaN", cells), 0, g.op("Sub", table(offsets), g.op("Mul", z, z)));
  return finite(g, g.sum(each, 1));
}

export function student({ g, inputs, classes }: Scope, { columns, freedom, byClass }: StudentTerm): Value {
  const { length } = columns;
  const stacked = (tables: Float64Array[], height: number): Value => {
    const all = new Float64Array(classes * height * length);
    for (const [c, table] of tables.entries()) all.set(table, c * height * length);
    return g.floats(all, [classes, height, length]);
  };
  const transpose = (value: Value, ...perm: number[]): Value =>
    g.opWith("Transpose", [value], { perm: { ints: perm } });
  const means = byClass.map((each) => each.means);
  const whitenings = byClass.map(({ whitening }) => {
    const square = new Float64Array(length * length);
    for (let j = 0; j < length; j++) square.set(whitening.subarray(triangle(j), triangle(j + 1)), j * length);
    return square;
  });

  const cells = inputs.numbers(columns);
  const gaps = g.op("IsNaN", cells);
  // Classes x rows x columns.
  const z = g.op("Where", gaps, 0, g.op("Sub", cells, stacked(means, 1)));
  const whitened = g.op("MatMul", z, transpose(stacked(whitenings, length), 0, 2, 1));
  const distances = transpose(g.sum(g.op("Mul", whitened, whitened), 2), 1, 0);

  const filled = g.count(g.op("Not", gaps));
  const tail = g.op("Log", g.op("Add", g.op("Div", distances, freedom), 1));
  const power = g.op("Div", g.op("Add", filled, freedom), 2);
  const offsets = g.floats(byClass.map(({ offset }) => offset));
  return finite(g, g.op("Sub", g.op("Mul", filled, offsets), g.op("Mul", power, tail)));
}

function finite(g: Graph, scores: Value): Value {
  g.refuse(
    g.op("Not", g.op("Greater", scores, -Infinity)),
    "A number is infinite, or too far from a class's mean to score",
  );
  return scores;
}
