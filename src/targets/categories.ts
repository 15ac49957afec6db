import type { Axis, ModelParameters, TermShape } from "../parameters/shapes.js";

/** By the name of each column of categories, every text that its model knows. */
export function categoriesOf({ columns, terms }: ModelParameters): Map<string, ReadonlyMap<string, number>> {
  return new Map(
    terms.flatMap(axesOf).flatMap((axis) => (axis.by === "key" ? [[columns[axis.column].name, axis.rows]] : [])),
  );
}

function axesOf(term: TermShape): Axis[] {
  if (term.shape === "lookup") return term.tables.map(({ axis }) => axis);
  return term.shape === "pairs" ? term.tables.flatMap(({ first, second }) => [first, second]) : [];
}
