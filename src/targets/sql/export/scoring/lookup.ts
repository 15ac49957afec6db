// Terms in which a cell, a pair of cells or a whole row picks its scores from a table.

import { fail } from "../../../../errors.js";
import { once } from "../../../../once.js";
import type { LookupTerm, PairsTerm, PatternsTerm } from "../../../../parameters/shapes.js";
import { keysIn, patternSteps } from "../../../parameters.js";
import { chain, flushed, ofClass } from "./arithmetic.js";
import { pick } from "./axes.js";
import type { Addends, Context } from "./context.js";

/** The score in a row of the table, from 1. A NULL scores 0. */
function scoreAt({ dialect, classes }: Context, row: string, scores: Float64Array, c: number): string {
  return `COALESCE(${dialect.valueAt(ofClass(scores, classes, c), row)}, 0)`;
}

export function lookup({ tables }: LookupTerm, context: Context): Addends {
  const rows = tables.map(({ axis }) => pick(axis, context));
  return (c) => rows.map((row, t) => scoreAt(context, row, tables[t].scores, c));
}

export function pairs({ axes, tables }: PairsTerm, context: Context): Addends {
  const picked = axes.map((axis) => once(() => pick(axis, context)));
  const rows = tables.map(
    ({ first, second }) => `(${picked[first]()} - 1) * ${axes[second].size} + ${picked[second]()}`,
  );
  return (c) => rows.map((row, t) => scoreAt(context, row, tables[t].scores, c));
}

/** A pattern is looked up by its steps as text. */
export function patterns(term: PatternsTerm, context: Context): Addends {
  const { dialect, inputs, steps, columns } = context;
  const keys = keysIn(term.patterns);
  if (!patternSteps(term).flat().every(Number.isSafeInteger)) {
    fail("LIMIT_EXCEEDED", "A pattern has a cell of 2^53 widths or more, which SQL cannot spell. Use a larger width.");
  }
  const most = Number.MAX_VALUE * term.width;
  const spelt = term.columns.map((j) => {
    const x = inputs.number(columns[j], -most, most);
    const widths = `abs(${flushed(dialect, x, term.width / 4)} / ${dialect.double(term.width)})`;
    const step = `CAST(sign(${x}) * floor(${widths} + ${dialect.double(0.5)}) AS ${dialect.types.bigint})`;
    return `CASE WHEN ${widths} < ${dialect.double(2 ** 53)} THEN ${dialect.asText(step)} END`;
  });
  const position = steps.define("row", dialect.positionOf(keys, chain(spelt, " || ',' || ")));
  return (c) => [scoreAt(context, position, term.scores, c)];
}
