// Running a merge of moments backwards cancels digits. A variance that comes out near 0 may be that of one value, or a
// real one that an outlier had swamped. It counts as 0 only if whatever it hides is nothing beside the column's spread.

import type { Removal } from "../removal.js";

/** The relative error of one subtraction, and what a long run of merges and removals may have built up. */
const ROUNDING = 1e-15;
const DRIFT = 1e-14;
/** Less than this share of M2 cannot be told from 0. */
const CANCELS = 1e-7;
/** A variance below this share of the column's makes no difference. */
const NEGLIGIBLE = 1e-9;

/** What is left of one class. */
interface Rest {
  readonly count: number;
  mean: number;
  m2: number;
  /** How far off the mean may be. */
  readonly slack: number;
  /** The variance that taking M2 for 0 may hide. */
  readonly hidden: number;
  /** Whether M2 is clear of the rounding. */
  readonly varies: boolean;
}

/** One column's moments without those of `part`. A class whose other values are all equal gets an M2 of exactly 0. */
export function momentsWithout(whole: readonly number[], part: readonly number[], removal: Removal): number[] {
  const before = Array.from(removal.weights, (_, c) => restOf(whole, c));
  const after = before.map((rest) => ({ ...rest }));
  for (const [own, c] of removal.positions.entries()) {
    const removed = restOf(part, own);
    const count = removal.left(before[c].count, removed.count, c);
    removal.checkRows(count, c);
    if (removed.count === 0) continue;
    if (count === 0 && !isSame(before[c], removed, varianceOf(before))) removal.neverLearned(c);
    after[c] = count > 0 ? subtract(before[c], removed, count) : restOf([0, 0, 0], 0);
  }

  const settled = after.map((rest) => (rest.varies ? rest : { ...rest, mean: shortest(rest.mean, rest.slack), m2: 0 }));
  levelConstant(settled);
  const spread = varianceOf(settled);
  for (const c of removal.positions) {
    const { count, mean, m2, hidden, varies } = after[c];
    // A column that is left constant has no spread to measure by.
    const negligible = spread > 0 ? NEGLIGIBLE * spread : Math.max(1e-6, 1e-12 * mean * mean);
    if (varies && count === 1 && m2 <= negligible) settled[c].m2 = 0;
    if (varies || hidden <= negligible) continue;
    if (m2 < -CANCELS * before[c].m2) removal.neverLearned(c);
    removal.imprecise(c);
  }
  return settled.flatMap(({ count, mean, m2 }) => [count, mean, m2]);
}

function restOf(totals: readonly number[], c: number): Rest {
  const [count, mean, m2] = totals.slice(3 * c, 3 * c + 3);
  return { count, mean, m2, slack: 0, hidden: 0, varies: m2 > 0 };
}

function subtract(all: Rest, removed: Rest, count: number): Rest {
  const delta = removed.mean - all.mean;
  const leverage = all.count / count;
  const m2 = all.m2 - removed.m2 - delta * (removed.count * leverage) * delta;
  // Values far from 0 have only so many digits of spread, however they are summed.
  const grain = DRIFT * (Math.abs(all.mean) + Math.abs(delta));
  const blur = removed.count * leverage * (2 * Math.abs(delta) + grain) * grain;
  // One row has no variance to lose, though it may have lost its mean.
  const lost = count === 1 ? ROUNDING * (ROUNDING / NEGLIGIBLE) * all.m2 : (ROUNDING * all.m2) / count;
  const found = (Math.abs(m2) - blur - DRIFT * all.m2) / count;
  return {
    count,
    mean: all.mean - delta * (removed.count / count),
    m2,
    slack: delta === 0 ? 0 : grain * leverage,
    hidden: Math.max(lost, found),
    varies: m2 > CANCELS * all.m2 + blur,
  };
}

/** Whether the last rows of a class could be those that its moments came from. */
function isSame(a: Rest, b: Rest, variance: number): boolean {
  const tolerance = 1e-4 * (Math.sqrt(variance) || 1) + NEGLIGIBLE * Math.abs(a.mean);
  const deviations = Math.sqrt(a.m2 / a.count) - Math.sqrt(b.m2 / b.count);
  return Math.max(Math.abs(a.mean - b.mean), Math.abs(deviations)) <= tolerance;
}

/** The shortest decimal within `slack` of `x`, which is nearly always the value that the rows had. */
function shortest(x: number, slack: number): number {
  if (Math.abs(x) <= slack) return 0;
  for (let digits = 1; digits < 16 && slack > 0; digits++) {
    const rounded = Number(x.toPrecision(digits));
    if (Math.abs(rounded - x) <= slack) return rounded;
  }
  return x;
}

/** Gives the classes of a constant column one mean. Rounding between them would pass for a perfect predictor. */
function levelConstant(classes: Rest[]): void {
  const filled = classes.filter(({ count }) => count > 0).sort((a, b) => a.slack - b.slack);
  const [surest] = filled;
  const agrees = ({ mean, varies, slack }: Rest): boolean =>
    !varies && Math.abs(mean - surest.mean) <= 4 * slack + DRIFT * Math.abs(mean);
  if (filled.every(agrees)) for (const rest of filled) rest.mean = surest.mean;
}

/** Over all the classes. It is exactly 0 if they have one value between them. */
function varianceOf(classes: readonly Rest[]): number {
  const filled = classes.filter(({ count }) => count > 0);
  const total = filled.reduce((sum, { count }) => sum + count, 0);
  const average = (of: (rest: Rest) => number): number => filled.reduce((sum, rest) => sum + of(rest) / total, 0);
  const offset = ({ mean }: Rest): number => mean - filled[0].mean;
  const centre = average((rest) => rest.count * offset(rest));
  return average((rest) => rest.m2 + rest.count * (offset(rest) - centre) ** 2);
}
