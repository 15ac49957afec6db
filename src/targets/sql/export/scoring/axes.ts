// How a cell picks a row of a table.

import { once } from "../../../../once.js";
import { isoSeconds } from "../../../../parameters/dates.js";
import type { Axis } from "../../../../parameters/shapes.js";
import { type KeyAxis, withSpellings } from "../../../categories.js";
import { search } from "../../dialects/search.js";
import type { Context } from "./context.js";

/** The name of the row's number, from 1. It is NULL if the cell picks none. */
export function pick(axis: Axis, context: Context): string {
  const { inputs, steps, columns } = context;
  const filled = rowOn(axis, context);
  if (axis.gap === undefined) return steps.define("row", filled);
  return steps.define("row", `CASE WHEN ${inputs.isGap(columns[axis.column])} THEN ${axis.gap + 1} ELSE ${filled} END`);
}

function rowOn(axis: Axis, context: Context): string {
  if (axis.by === "key") return rowOfKey(axis, context);
  const { dialect, inputs, columns } = context;
  const column = columns[axis.column];
  const x = inputs.number(column);
  if (axis.by === "code") return `CASE WHEN ${x} < ${axis.size} THEN CAST(${x} AS ${dialect.types.integer}) + 1 END`;
  const edges = [...axis.edges, Infinity];
  return search(edges.map((edge, i) => ({ upTo: `${x} <= ${inputs.constant(column, edge)}`, result: String(i + 1) })));
}

const isNumeral = (key: string): boolean =>
  /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(key) && Number.isFinite(Number(key));

/** Each engine spells fractions and timestamps its own way, so those are also found by their values. */
function rowOfKey(axis: KeyAxis, { dialect, inputs, columns }: Context): string {
  const column = columns[axis.column];
  // An engine loads "007" as 7.
  const others = (key: string): string[] => [
    ...(isNumeral(key) && Number.isSafeInteger(Number(key)) ? [String(Number(key))] : []),
    ...(dialect.composes ? [] : [key.normalize("NFD")]),
  ];
  const known = [...(column.tidies ? withSpellings(axis, others) : axis.rows.entries())];
  const byText = dialect.positionOf(
    known.map(([key]) => key),
    inputs.text(column),
  );
  const rows = known.map(([, row]) => row + 1);
  const isInOrder = rows.every((row, i) => row === i + 1);

  function byValue(readKey: (key: string) => number, cell: () => string): string[] {
    const values = known
      .map(([key, row]) => ({ value: readKey(key), row }))
      .filter(({ value }) => !Number.isNaN(value));
    const branches = values
      .sort((a, b) => a.value - b.value)
      .map(({ value, row }) => {
        const constant = readKey === isoSeconds ? dialect.double(value) : inputs.constant(column, value);
        return { upTo: `${cell()} <= ${constant}`, result: `CASE WHEN ${cell()} = ${constant} THEN ${row + 1} END` };
      });
    return branches.length > 0 ? [search(branches)] : [];
  }

  const fractionOf = (key: string): number =>
    isNumeral(key) && !Number.isSafeInteger(Number(key)) ? Number(key) : Number.NaN;
  const ways = [
    isInOrder ? byText : `CAST(${dialect.valueAt(rows, byText)} AS ${dialect.types.integer})`,
    ...(column.date
      ? []
      : byValue(
          fractionOf,
          once(() => inputs.fraction(column)),
        )),
    ...byValue(
      isoSeconds,
      once(() => inputs.instant(column)),
    ),
  ];
  return ways.length > 1 ? `COALESCE(${ways.join(", ")})` : ways[0];
}
