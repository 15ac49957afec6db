import type { Axis } from "../parameters/shapes.js";
import type { Exported, Tabulated } from "./parameters.js";

/** By the name of each column of categories, every text that its model knows. */
export function categoriesOf({ columns, terms }: Exported): Map<string, ReadonlyMap<string, number>> {
  return new Map(
    terms
      .flatMap(axesOf)
      .flatMap((axis) => (axis.by === "key" ? [[columns[axis.column].name, new Map(axis.rows.entries())]] : [])),
  );
}

function axesOf(term: Tabulated): Axis[] {
  if (term.shape === "lookup") return term.tables.map(({ axis }) => axis);
  return term.shape === "pairs" ? [...term.axes] : [];
}
