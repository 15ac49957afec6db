// Tables of scores, whose rows are picked by one cell or by two.

import type { Axis, LookupTerm, PairsTerm } from "../../../parameters/shapes.js";
import type { Graph, Value } from "../graph.js";
import { boundAt } from "../precision.js";
import type { Scope } from "./scope.js";

type AxisBy<By> = Extract<Axis, { by: By }>;

export function lookup(scope: Scope, { tables }: LookupTerm): Value {
  const axes = tables.map(({ axis }) => axis);
  return sumOfRows(scope, tables, picker(scope, axes)(axes));
}

export function pairs(scope: Scope, { axes, tables }: PairsTerm): Value {
  const { g } = scope;
  const [firsts, seconds] = [tables.map(({ first }) => axes[first]), tables.map(({ second }) => axes[second])];
  const pick = picker(scope, [...new Set([...firsts, ...seconds])]);
  const strides = g.floats(seconds.map(({ size }) => size));
  return sumOfRows(scope, tables, g.op("Add", g.op("Mul", pick(firsts), strides), pick(seconds)));
}

/** `picks` is rows x tables. All the tables become one, whose first row is zeros, for the picks that are NaN. */
function sumOfRows({ g, classes }: Scope, tables: readonly { scores: Float64Array }[], picks: Value): Value {
  const all = new Float64Array(tables.reduce((length, { scores }) => length + scores.length, classes));
  let end = classes;
  const starts = tables.map(({ scores }) => {
    all.set(scores, end);
    end += scores.length;
    return (end - scores.length) / classes;
  });
  const rows = g.op("Where", g.op("IsNaN", picks), 0, g.op("Add", picks, g.floats(starts)));
  return g.sum(g.op("Gather", g.floats(all, [all.length / classes, classes]), g.cast(rows, "int64")), 1);
}

/** Finds the row that each axis picks, or NaN for none. The function gives those of some of them: rows x axes. */
function picker(scope: Scope, axes: readonly Axis[]): (some: readonly Axis[]) => Value {
  const { g } = scope;
  const by = <By extends Axis["by"]>(kind: By) => axes.filter((axis): axis is AxisBy<By> => axis.by === kind);
  const [coded, binned, keyed] = [by("code"), by("bin"), by("key")];
  const parts = [
    ...(coded.length > 0 ? [byCode(scope, coded)] : []),
    ...(binned.length > 0 ? [byBin(scope, binned)] : []),
    ...keyed.map((axis) => byKey(scope, axis)),
  ];
  const picks = g.concat(parts, 1);
  const places = new Map<Axis, number>([...coded, ...binned, ...keyed].map((axis, place) => [axis, place]));
  const placeOf = (axis: Axis): number => places.get(axis) as number;
  return (some) => g.columns(picks, axes.length, some.map(placeOf));
}

function byCode({ g, inputs }: Scope, axes: readonly AxisBy<"code">[]): Value {
  const codes = inputs.numbers(axes.map(({ column }) => column));
  const known = g.op("And", g.op("Greater", codes, -1), g.op("Less", codes, g.floats(axes.map(({ size }) => size))));
  return withGaps(g, axes, codes, g.op("Where", known, codes, Number.NaN));
}

/** Counts the edges below each cell. Short lists are padded with edges that nothing passes. */
function byBin({ g, inputs }: Scope, axes: readonly AxisBy<"bin">[]): Value {
  const most = axes.reduce((longest, { edges }) => Math.max(longest, edges.length), 1);
  const padded = new Float64Array(axes.length * most).fill(Infinity);
  for (const [j, { edges }] of axes.entries()) padded.set(edges, j * most);
  const bounds = padded.map((edge, at) => boundAt(edge, inputs.precision(axes[Math.floor(at / most)].column)));
  const cells = inputs.numbers(axes.map(({ column }) => column));
  const passed = g.op("Greater", g.unsqueeze(cells, 2), g.floats(bounds, [axes.length, most]));
  return withGaps(g, axes, cells, g.sum(g.cast(passed, "float64"), 2));
}

/** The `picks` of the filled cells, and for the others their axis's row for a gap, or NaN. */
function withGaps(g: Graph, axes: readonly Axis[], cells: Value, picks: Value): Value {
  return g.op("Where", g.op("IsNaN", cells), g.floats(axes.map(({ gap }) => gap ?? Number.NaN)), picks);
}

/** Float32 holds every row's number exactly, since a column has at most a million categories. */
function byKey({ g, inputs }: Scope, axis: AxisBy<"key">): Value {
  const entries = [...inputs.rowsOn(axis)];
  const picks = g.encode(inputs.categories(axis.column), {
    keys_strings: { strings: entries.map(([key]) => key) },
    values_floats: { floats: entries.map(([, row]) => row) },
    default_float: { float: Number.NaN },
  });
  return g.cast(picks, "float64");
}
