// The very cells that a local sketch has: each value with its low bits cleared, by the least shift that leaves few
// enough. The engine finds that shift, so no more cells come back than a sketch keeps.
//
// Two neighbouring values fall into one cell once the shift clears their gap, which is the bits that set them apart.
// So the shift is the least that clears all but the KEPT_CELLS - 1 largest gaps. A unit is 2 to the power of a shift.

import { checkFinite } from "../../../terms/batches/dense.js";
import { KEPT_CELLS } from "../../../terms/bins/histogram.js";
import { pick } from "../dialects/syntax.js";
import { numberIn, textIn } from "../source/query.js";
import { FRACTION_BITS, valueOfBits, withBits } from "./bits.js";
import { type Counter, originOf } from "./counter.js";
import { countKeys, type KeyTable } from "./keys.js";
import type { Scanner } from "./scanner.js";

/** For each fold. More rows never lower a shift, so that of a sample spares the engine from sorting every value. */
const SAMPLE_ROWS = 4 * KEPT_CELLS;

export const countSketches: Counter<KeyTable<number> & { shift: number }> = async (scanner, features) => {
  const { relation, dialect } = scanner;
  const { folds } = await scanner.strata();
  const cells = features.map((feature) => relation.number(feature));
  const least = await leastUnits(scanner, cells);
  const shifts = features.map(() => new Array<number>(folds).fill(0));
  const coarse = `SELECT label, fold, j, n, weight, unit, cell - cell % unit AS cell FROM (${withUnits(scanner, scanner.unpivoted(cells), least)}) AS units`;
  const sums = `sum(n) AS n, sum(weight) AS weight`;
  const grouped = scanner.grouped(["j", "unit", "cell"], sums, `(${coarse}) AS coarse`);
  const counts = await countKeys(scanner, features, {
    // A driver may round a 64-bit integer.
    sql: `SELECT label, fold, j, unit, ${dialect.asText("cell")} AS bits, n, weight FROM (${grouped}) AS sketches`,
    isExhaustive: true,
    keyIn(row, j) {
      const key = textIn(row, "bits");
      if (key === null) return null;
      const cell = valueOfBits(BigInt(key));
      checkFinite(cell, originOf(features[j]), 0, 0);
      shifts[j][numberIn(row, "fold")] = Math.round(Math.log2(numberIn(row, "unit")));
      return cell;
    },
  });
  return counts.map((byFold, j) => byFold.map((fold, f) => ({ shift: shifts[j][f], ...fold.table() })));
};

/** For each column, a unit that is not above any fold's own. */
async function leastUnits(scanner: Scanner, cells: readonly string[]): Promise<number[]> {
  const { classes, used } = await scanner.strata();
  // A fold with no rows has no sketch, and validation always counts one such.
  const folds = new Set([...used.keys()].filter((s) => used[s] > 0).map((s) => Math.floor(s / classes))).size;
  const least = cells.map(() => 1);
  if (used.reduce((sum, rows) => sum + rows, 0) <= 2 * folds * SAMPLE_ROWS) return least;
  const units = withUnits(scanner, scanner.unpivoted(cells, { first: folds * SAMPLE_ROWS }), least);
  const rows = await scanner.relation.query(
    `SELECT j, min(unit) AS unit, count(DISTINCT fold) AS folds FROM (${units}) AS units GROUP BY j`,
  );
  for (const row of rows) if (numberIn(row, "folds") === folds) least[numberIn(row, "j")] = numberIn(row, "unit");
  return least;
}

/** A SELECT of each stratum's tally of each `cell` at the `least` units, and the `unit` that its column and fold need. */
function withUnits(scanner: Scanner, values: string, least: readonly number[]): string {
  const { dialect, relation } = scanner;
  const bigint = (value: number): string => `CAST(${value} AS ${dialect.types.bigint})`;
  const kept = relation.weight ? "label, fold, w, j" : "label, fold, j";
  const floor = pick("j", least.map(bigint));
  const fine = `SELECT ${kept}, bits - bits % ${floor} AS cell FROM (${withBits(scanner, kept, values)}) AS keyed`;
  const tallies = scanner.grouped(["j", "cell"], scanner.tally, `(${fine}) AS fine`);

  const sketch = "PARTITION BY j, fold";
  const neighbours = `SELECT tallies.*, lag(cell) OVER (${sketch} ORDER BY cell) AS prior FROM (${tallies}) AS tallies`;
  const shared = "CASE WHEN (cell < 0) = (prior < 0) THEN abs(cell) & abs(prior) ELSE 0 END";
  const gaps = `SELECT neighbours.*, (abs(cell) | abs(prior)) - ${shared} AS gap FROM (${neighbours}) AS neighbours`;
  const whole = `${sketch} ORDER BY gap DESC NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING`;
  const ranked = `SELECT gaps.*, nth_value(gap, ${KEPT_CELLS}) OVER (${whole}) AS cleared FROM (${gaps}) AS gaps`;
  const powers = Array.from({ length: FRACTION_BITS }, (_, i) => 2 ** (FRACTION_BITS - i));
  const above = powers.map((power) => `WHEN cleared >= ${power / 2} THEN ${bigint(power)}`);
  return `SELECT label, fold, j, cell, n, weight, CASE ${above.join(" ")} ELSE ${floor} END AS unit FROM (${ranked}) AS ranked`;
}
