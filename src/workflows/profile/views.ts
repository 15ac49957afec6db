// From totals by class to the few numbers that are drawn.

import type { FrequencyDistribution } from "../../terms/likelihood.js";
import { beyondRounding, Crosstab } from "./crosstab.js";
import type { Series, SharesView, Spread } from "./profile.js";

const MOST_VALUES = 20;

/** One set of rows. Its arrays follow the classes that are shown. */
export interface Side {
  readonly rows: Series<unknown>["rows"];
  /** Each class's code in these rows' totals, or -1. */
  readonly codes: readonly number[];
  readonly weights: readonly number[];
}

export function spreads(
  { rows, codes, weights }: Side,
  ofClass: (c: number) => { weight: number; marks: number[] } | undefined,
): Series<Spread> {
  const byClass = codes.map((c, i) => {
    const found = ofClass(c);
    return found ? { marks: found.marks, missing: missingShare(found.weight, weights[i]) } : null;
  });
  return { rows, byClass };
}

function missingShare(filled: number, whole: number): number {
  return beyondRounding(whole - filled, whole) / whole || 0;
}

/** A bin's key is its index, and a category's is its name. `null` stands for categories that were not kept apart. */
export type Cells = Crosstab<string | null>;

export function cellsOf({ kind, values, counts }: FrequencyDistribution): Cells {
  const cells: Cells = new Crosstab();
  const classes = counts.length / values.length;
  for (const [at, count] of counts.entries()) {
    const v = Math.floor(at / classes);
    if (count > 0) cells.add(String(kind === "bins" ? v : values[v]), at % classes, count);
  }
  return cells;
}

/** Every bin is shown. Neighbours are joined if there are too many, and are then named by the last of them. */
export function binShares(sides: readonly (readonly [Side, Cells])[], names: readonly string[]): SharesView {
  const run = Math.ceil(names.length / MOST_VALUES);
  const values = Array.from({ length: Math.ceil(names.length / run) }, (_, v) => {
    const [first, last] = [v * run, Math.min((v + 1) * run, names.length) - 1];
    // The last bin of all is named by where it starts, and the others by where they end.
    return last === names.length - 1 && first < last ? opposite(names[first - 1]) : names[last];
  });
  const series = sides.map(([side, cells]) =>
    shares(side, cells, values.length, (bin) => Math.floor(Number(bin) / run)),
  );
  return { kind: "shares", values, series };
}

const opposite = (bound: string): string => bound.replace("≤", ">").replace("<", "≥");

/** The categories that make up most of some class are shown, and the rest are pooled. */
export function categoryShares(sides: readonly (readonly [Side, Cells])[]): SharesView {
  const largestShare = new Map<string | null, number>();
  for (const [{ codes, weights }, cells] of sides) {
    for (const key of cells.totals.keys()) {
      const share = Math.max(...codes.map((c, i) => cells.get(key, c) / weights[i] || 0));
      largestShare.set(key, Math.max(largestShare.get(key) ?? 0, share));
    }
  }
  const orMore = largestShare.delete(null);
  const all = ([...largestShare] as [string, number][]).sort((a, b) => b[1] - a[1] || compare(a[0], b[0]));
  const values = all.slice(0, all.length > MOST_VALUES ? MOST_VALUES - 1 : undefined).map(([key]) => key);
  values.sort(compare);
  const pooled = all.length > values.length ? { count: all.length - values.length, orMore } : undefined;
  const placeOf = new Map<string | null, number>(values.map((key, v) => [key, v]));
  const series = sides.map(([side, cells]) =>
    shares(side, cells, values.length + (pooled ? 1 : 0), (key) => placeOf.get(key) ?? values.length),
  );
  return { kind: "shares", values, pooled, series };
}

/** Numbers go by value. */
function compare(a: string, b: string): number {
  return Number(a) - Number(b) || a.localeCompare(b, "en", { numeric: true });
}

function shares(
  { rows, codes, weights }: Side,
  cells: Cells,
  places: number,
  placeOf: (key: string | null) => number,
): SharesView["series"][number] {
  const placed = cells.regroup(placeOf);
  const byClass = codes.map((c, i) =>
    placed.byClass[c]?.size ? Array.from({ length: places }, (_, v) => placed.get(v, c) / weights[i]) : null,
  );
  return { rows, byClass, missing: codes.map((c, i) => placed.remainder(c, weights[i]) / weights[i] || 0) };
}

/** With as many digits as it takes to tell the bins apart. */
export function rangeNames(ranges: readonly (readonly [number, number])[]): string[] {
  const ends = [...new Set(ranges.flat())];
  const rounded = (x: number, digits: number): number => (Number.isInteger(x) ? x : Number(x.toPrecision(digits)));
  let digits = 4;
  while (new Set(ends.map((end) => rounded(end, digits))).size < ends.length) digits++;
  return ranges.map((range) => [...new Set(range)].map((end) => rounded(end, digits)).join(" to "));
}
