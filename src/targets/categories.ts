import type { Axis } from "../parameters/shapes.js";
import type { Exported, Tabulated } from "./parameters.js";

export type KeyAxis = Extract<Axis, { by: "key" }>;

/** One axis for each column of categories. Its keys are every text that the model knows there. */
export function keyAxesOf({ terms }: Exported): KeyAxis[] {
  const keyed = terms.flatMap(axesOf).filter((axis) => axis.by === "key");
  return [...new Map(keyed.map((axis) => [axis.column, axis])).values()];
}

function axesOf(term: Tabulated): Axis[] {
  if (term.shape === "lookup") return term.tables.map(({ axis }) => axis);
  return term.shape === "pairs" ? [...term.axes] : [];
}

/** The row that each key picks, and each other spelling of a key that no key has taken. */
export function withSpellings({ rows }: KeyAxis, spell: (key: string) => readonly string[]): Map<string, number> {
  const all = new Map(rows.entries());
  for (const [key, row] of rows.entries()) for (const other of spell(key)) if (!all.has(other)) all.set(other, row);
  return all;
}
