// How a cell picks a row of a table.

import { countTo, groupsOf } from "../../../../data/take.js";
import type { Axis } from "../../../../parameters/shapes.js";
import { keysIn } from "../../../parameters.js";
import type { Context } from "./context.js";

export interface Picked {
  /** The name of an integer from 1, which is NULL if the cell picks nothing. */
  readonly position: string;
  /** The table's row for each position. */
  readonly rows: readonly number[];
}

/** In one CASE of a search. */
const BRANCHES = 8;

export function pick(axis: Axis, context: Context): Picked {
  const { inputs, steps, columns } = context;
  const rows = axis.by === "key" ? Array.from(axis.rows.entries(), ([, row]) => row) : countTo(axis.size);
  const filled = positionOn(axis, context);
  if (axis.gap === undefined) return { position: steps.define("row", filled), rows };
  if (axis.by === "key") rows.push(axis.gap);
  const gap = `WHEN ${inputs.isGap(columns[axis.column])} THEN ${rows.lastIndexOf(axis.gap) + 1}`;
  return { position: steps.define("row", `CASE ${gap} ELSE ${filled} END`), rows };
}

function positionOn(axis: Axis, { dialect, inputs, columns }: Context): string {
  const column = columns[axis.column];
  const atMost = (x: string, bound: number): string => `${x} <= ${dialect.double(bound)}`;
  if (axis.by === "code") {
    const x = inputs.number(column);
    return `CASE WHEN ${x} < ${axis.size} THEN CAST(${x} AS ${dialect.types.integer}) + 1 END`;
  }
  if (axis.by === "bin") {
    const x = inputs.number(column);
    return search([...axis.edges, Infinity].map((edge, i) => ({ upTo: atMost(x, edge), result: String(i + 1) })));
  }
  const keys = keysIn(axis.rows);
  const byText = dialect.positionOf(keys, inputs.text(column));
  // Each engine spells these its own way, so they are found by value.
  const fractions = keys
    .map((key, i) => ({ key, value: Number(key), position: i + 1 }))
    .filter(({ key, value }) => String(value) === key && Number.isFinite(value) && !Number.isSafeInteger(value))
    .sort((a, b) => a.value - b.value);
  if (fractions.length === 0) return byText;
  const x = inputs.fraction(column);
  const branches = fractions.map(({ value, position }) => ({
    upTo: atMost(x, value),
    result: `CASE WHEN ${x} = ${dialect.double(value)} THEN ${position} END`,
  }));
  return `COALESCE(${search(branches)}, ${byText})`;
}

interface Branch {
  /** A condition that implies those of all later branches. */
  readonly upTo: string;
  readonly result: string;
}

/** The result of the first branch whose condition holds, in a logarithmic number of comparisons. */
function search(branches: readonly Branch[]): string {
  if (branches.length <= BRANCHES) {
    return `CASE ${branches.map(({ upTo, result }) => `WHEN ${upTo} THEN ${result}`).join(" ")} END`;
  }
  return search(
    groupsOf(branches, BRANCHES).map((group) => ({ upTo: group[group.length - 1].upTo, result: search(group) })),
  );
}
