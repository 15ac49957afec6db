// Terms in which a cell, a pair of cells or a whole row picks its scores from a table.

import { range } from "../../../../data/take.js";
import { fail } from "../../../../errors.js";
import type { LookupTerm, PairsTerm, PatternsTerm } from "../../../../parameters/shapes.js";
import { keysIn, patternSteps } from "../../../parameters.js";
import { chain, flushed } from "./arithmetic.js";
import { pick } from "./axes.js";
import type { Addends, Context } from "./context.js";

/** The score at a position, which stands for one of `rows` of the table. A NULL scores 0. */
function scoreAt(context: Context, position: string, rows: readonly number[], scores: Float64Array, c: number): string {
  const { dialect, classes } = context;
  const values = rows.map((row) => scores[row * classes + c]);
  return `COALESCE(${dialect.valueAt(values, position)}, 0)`;
}

export function lookup({ tables }: LookupTerm, context: Context): Addends {
  const picks = tables.map(({ axis }) => pick(axis, context));
  return (c) => picks.map(({ position, rows }, t) => scoreAt(context, position, rows, tables[t].scores, c));
}

export function pairs({ axes, tables }: PairsTerm, context: Context): Addends {
  const picks = tables.map(({ first, second }) => {
    const [a, b] = [pick(axes[first], context), pick(axes[second], context)];
    return {
      position: `(${a.position} - 1) * ${b.rows.length} + ${b.position}`,
      rows: a.rows.flatMap((i) => b.rows.map((j) => i * axes[second].size + j)),
    };
  });
  return (c) => picks.map(({ position, rows }, t) => scoreAt(context, position, rows, tables[t].scores, c));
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
  const rows = Array.from(range(keys.length));
  return (c) => [scoreAt(context, position, rows, term.scores, c)];
}
