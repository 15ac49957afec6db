// Moments, from sums of deviations around a shift. They lose digits as far as the shift is from the mean, measured in
// standard deviations. So the first scan shifts by a typical value, and where that proves too far, another follows.

import { failCell } from "../../../data/matrix.js";
import { fail, show } from "../../../errors.js";
import { MAX_MAGNITUDE } from "../../../limits.js";
import { CANCELS, TOO_LARGE } from "../../../terms/gaussian/moments.js";
import { SOURCE } from "../source/from.js";
import { numberIn } from "../source/query.js";
import { byFold, type Counter, type Feature, originOf } from "./counter.js";
import type { Scanner } from "./scanner.js";
import { failChanged } from "./strata.js";

const SAMPLE_ROWS = 15;
/** One is nearly always enough. The next start from within each stratum's own range. */
const MAX_RESCANS = 4;

/** One column's moments, each by stratum. */
type Estimate = Record<"counts" | "means" | "m2", Float64Array>;

/** A column's moments in one stratum, which are to be taken again around `shift`. */
interface Doubt {
  readonly j: number;
  readonly stratum: number;
  readonly shift: number;
}

export const countMoments: Counter<Record<keyof Estimate, number[]>> = async (scanner, features) => {
  const { relation, dialect } = scanner;
  const shifts = await typicalValues(scanner, features);
  const deviations = features.map((feature, j) => `(${relation.number(feature)} - ${dialect.double(shifts[j])})`);
  const measured = await scanner.measure(deviations, (d) => sumsOf(scanner, d));
  const strata = await scanner.strata();

  let doubts: Doubt[] = [];
  const estimates = measured.map(({ filled, first, second }, j) => {
    const estimate = { counts: filled, means: new Float64Array(strata.size), m2: new Float64Array(strata.size) };
    for (let stratum = 0; stratum < strata.size; stratum++) {
      const doubt = { j, stratum, shift: shifts[j] };
      if (settle(estimate, doubt, first[stratum], second[stratum])) continue;
      doubts.push({ ...doubt, shift: usable(estimate.means[stratum]) ? estimate.means[stratum] : 0 });
    }
    return estimate;
  });
  for (let scan = 0; doubts.length > 0 && scan < MAX_RESCANS; scan++) {
    doubts = await rescan(scanner, features, estimates, doubts);
  }
  if (doubts.length > 0) {
    const problem = `The variance of column ${show(features[doubts[0].j].name)} cannot be computed precisely.`;
    fail("INVALID_DATA", `${problem} Rescale the column, or use less extreme weights.`);
  }
  return estimates.map(({ counts, means, m2 }) =>
    byFold(strata, (of) => ({ counts: of(counts), means: of(means), m2: of(m2) })),
  );
};

function sumsOf(scanner: Scanner, d: string): Record<"filled" | "first" | "second", string> {
  return { filled: scanner.filled(d), first: scanner.sum(d), second: scanner.sum(d, 2) };
}

function usable(x: number): boolean {
  return Math.abs(x) <= MAX_MAGNITUDE;
}

/** Each column's median in the first rows. */
async function typicalValues({ relation, dialect }: Scanner, features: readonly Feature[]): Promise<number[]> {
  const cells = features.map((feature, j) => `CAST(${relation.cell(feature)} AS ${dialect.types.double}) AS x${j}`);
  const rows = await relation.query(
    `SELECT ${cells.join(", ")} FROM ${relation.source} AS ${SOURCE} LIMIT ${SAMPLE_ROWS}`,
  );
  return features.map((_, j) => {
    const values = Float64Array.from(rows, (row) => numberIn(row, `x${j}`, Number.NaN))
      .filter(usable)
      .sort();
    return values[values.length >> 1] ?? 0;
  });
}

/** Writes a mean and an M2, from the sums of deviations and of their squares. Returns whether they can be trusted. */
function settle({ counts, means, m2 }: Estimate, { stratum, shift }: Doubt, first: number, second: number): boolean {
  if (counts[stratum] === 0) return true;
  const step = first / counts[stratum];
  means[stratum] = shift + step;
  m2[stratum] = Math.max(0, second - first * step);
  return usable(means[stratum]) && second < Infinity && m2[stratum] >= CANCELS * second;
}

/** One scan, with a shift for each doubt. Returns those that remain. */
async function rescan(
  scanner: Scanner,
  features: readonly Feature[],
  estimates: readonly Estimate[],
  doubts: readonly Doubt[],
): Promise<Doubt[]> {
  const { relation, dialect } = scanner;
  const { labels, classes, size, used } = await scanner.strata();
  const positions = new Map([...new Set(doubts.map(({ j }) => j))].map((j, at) => [j, at]));
  const columns = Array.from(positions.keys(), (j) => features[j]);
  const waiting = new Map(doubts.map((doubt) => [(positions.get(doubt.j) as number) * size + doubt.stratum, doubt]));
  const shifts = doubts.map(({ j, stratum, shift }) => {
    const [label, fold] = [relation.literal(labels[stratum % classes]), Math.floor(stratum / classes)];
    return `(${label}, ${fold}, ${positions.get(j)}, ${dialect.double(shift)})`;
  });
  const from =
    `(${scanner.unpivoted(columns.map((column) => relation.number(column)))}) AS cells ` +
    `JOIN (VALUES ${shifts.join(", ")}) AS shifts(label, fold, j, shift) USING (label, fold, j)`;
  const { first, second } = sumsOf(scanner, "(x - shift)");
  const aggregates = `count(*) AS n, ${first} AS first_sum, ${second} AS second_sum, min(x) AS low, max(x) AS high`;

  const remaining: Doubt[] = [];
  await scanner.collect(scanner.grouped(["j"], aggregates, from), columns, (row, at, stratum) => {
    const doubt = waiting.get(at * size + stratum);
    if (!doubt || numberIn(row, "n") !== used[stratum]) failChanged();
    waiting.delete(at * size + stratum);
    const estimate = estimates[doubt.j];
    const [low, high] = [numberIn(row, "low"), numberIn(row, "high")];
    for (const extreme of [low, high]) if (!usable(extreme)) failCell(originOf(columns[at]), 0, 0, extreme, TOO_LARGE);
    // Equal values have a variance of exactly 0.
    if (low === high) settle(estimate, { ...doubt, shift: low }, 0, 0);
    else if (!settle(estimate, doubt, numberIn(row, "first_sum"), numberIn(row, "second_sum"))) {
      const shift = Math.min(Math.max(estimate.means[stratum] || 0, low), high);
      // No double is nearer to the mean than one that did not move.
      if (shift !== doubt.shift || !(estimate.m2[stratum] < Infinity)) remaining.push({ ...doubt, shift });
    }
  });
  if (waiting.size > 0) failChanged();
  return remaining;
}
