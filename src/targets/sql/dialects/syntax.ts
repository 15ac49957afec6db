// How each engine spells what only counting needs.

import type { DialectName } from "./dialects.js";

export interface Syntax {
  /** The most aggregates to put in one SELECT. More are refused, or take longer to plan than a narrow query to run. */
  readonly aggregates: number;
  /** Whether arithmetic that overflows or underflows stops the query. */
  readonly trapsRange: boolean;
  /** Ends a subquery whose expressions must not be copied into each place that uses them. */
  readonly fence: string;
  /** For a select list: a row for each of `cells`, with its position as `j` and its value as `x`. */
  unpivot(cells: readonly string[]): string;
  /** For a select list: a row for each item. */
  explode(array: string): string;
  array(item: string): string;
}

export const SYNTAX: Readonly<Record<DialectName, Syntax>> = {
  duckdb: {
    aggregates: 3000,
    trapsRange: false,
    fence: "",
    unpivot: (cells) => `unnest(range(${cells.length})) AS j, unnest([${cells.join(", ")}]) AS x`,
    explode: (array) => `unnest(${array})`,
    array: (item) => `[${item}]`,
  },
  postgres: {
    aggregates: 1600,
    trapsRange: true,
    fence: " OFFSET 0",
    unpivot: (cells) => `generate_series(0, ${cells.length - 1}) AS j, unnest(ARRAY[${cells.join(", ")}]) AS x`,
    explode: (array) => `unnest(${array})`,
    array: (item) => `ARRAY[${item}]`,
  },
  spark: {
    aggregates: 600,
    trapsRange: false,
    fence: "",
    unpivot: (cells) => `posexplode(array(${cells.join(", ")})) AS (j, x)`,
    explode: (array) => `explode(${array})`,
    array: (item) => `array(${item})`,
  },
};

/** The expression at position `j`. Those that are alike are written once. */
export function pick(j: string, expressions: readonly string[]): string {
  const positions = new Map<string, number[]>();
  for (const [at, expression] of expressions.entries()) {
    if (!positions.get(expression)?.push(at)) positions.set(expression, [at]);
  }
  if (positions.size === 1) return expressions[0];
  const cases = Array.from(positions, ([expression, all]) => `WHEN ${j} IN (${all.join(", ")}) THEN ${expression}`);
  return `CASE ${cases.join(" ")} END`;
}
