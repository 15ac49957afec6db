import type { Axis, Label } from "./shapes.js";
import type { Tally } from "./tally.js";

/** The first index in [from, to) whose sorted value is at least `x`, or `to`. */
export function firstNotBelow(sorted: ArrayLike<number>, from: number, to: number, x: number): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The row that a value picks, or -1. */
export function rowOn(axis: Axis, value: Label): number {
  if (Number.isNaN(value)) return axis.gap ?? -1;
  if (axis.by === "key") return axis.rows.get(String(value)) ?? -1;
  const x = value as number;
  if (axis.by === "bin") return firstNotBelow(axis.edges, 0, axis.edges.length, x);
  return x < axis.size ? x : -1;
}

/** As `rowOn`, for a tally's row. Terms that share an axis look a value up once. */
export function pickOn(axis: Axis, tally: Tally): number {
  const { column } = axis;
  const value = tally.row[column];
  tally.picks ??= [];
  const latest = tally.picks[column] ?? { axis, value: Number.NaN, picked: 0 };
  if (latest.axis !== axis || latest.value !== value) {
    latest.axis = axis;
    latest.value = value;
    latest.picked = rowOn(axis, value);
    tally.picks[column] = latest;
  }
  return latest.picked;
}
