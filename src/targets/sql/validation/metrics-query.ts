// Every metric is a sum over the predictions, so one query scores the rows, ranks them and sends back only sums.

import { BIN_SCALE } from "../../../validation/metrics/metrics.js";
import type { Dialect } from "../dialects/dialects.js";
import { SYNTAX } from "../dialects/syntax.js";

/**
 * Weighted sums over entries. An entry is one row's probability of one class. It is that class's `own` if the row
 * belongs to it, and otherwise `other`.
 */
export interface Sums {
  /** Not weighted. */
  readonly entries: number;
  readonly own: number;
  readonly other: number;
  /** The own entries whose class was predicted, and the others whose class was. */
  readonly hits: number;
  readonly misses: number;
  /** The entries that reach the least confidence. */
  readonly confident: number;
  readonly loss: number;
  readonly squares: number;
  /** The probability that was given, less what came true. */
  readonly excess: number;
  /** The pairs of an own entry and an other in one fold, where the own is no lower. */
  readonly wins: number;
  /** Those where it is no higher. A tie is in both. */
  readonly losses: number;
  /** Of each own entry, the share of own among the entries that are no lower. */
  readonly precisions: number;
}

/** A group is a class's entries in one fold, in one bin of probability, or that predicted it for one actual class. */
export type Group = Sums & { readonly class: number } & Record<"fold" | "bin" | "actual", number | null>;

/** Less is lost in any sum, and PostgreSQL throws where a product underflows. */
const NEGLIGIBLE = 1e-30;

/** Of all the rows together. Ranking multiplies weights by weights, so far smaller ones would underflow. */
export const LEAST_WEIGHT = 1e-100;

/** A row's weight, or 0 if it is negligible beside any total that can be measured. */
export function usableWeight({ double }: Dialect, weight: string): string {
  return `CASE WHEN ${weight} > ${double(LEAST_WEIGHT * NEGLIGIBLE)} THEN ${weight} ELSE 0 END`;
}

/**
 * A SELECT of `Group`s, whose `actual` is -1 for the entries that were not predicted. `scores` is a SELECT of `fold`,
 * `actual`, `weight`, `best` and a `proba_c` for each class.
 */
export function metricsQuery(dialect: Dialect, scores: string, classes: number, minConfidence = 0): string {
  const { double, types } = dialect;
  const clipped = `least(greatest(p, ${double(Number.EPSILON)}), ${double(1 - Number.EPSILON)})`;
  const p = `CASE WHEN p > ${double(NEGLIGIBLE)} THEN p ELSE 0 END`;
  const terms: Record<keyof Sums, string> = {
    entries: "1",
    own: "own",
    other: "other",
    hits: "CASE WHEN actual = class THEN own ELSE 0 END",
    misses: "CASE WHEN actual >= 0 THEN other ELSE 0 END",
    confident: `CASE WHEN p >= ${double(minConfidence)} THEN own + other ELSE 0 END`,
    loss: `CASE WHEN own > 0 THEN -own * ln(${clipped}) ELSE 0 END`,
    squares: `own * (1 - p) * (1 - p) + other * ${p} * ${p}`,
    excess: `(own + other) * ${p} - own`,
    wins: "other * found",
    losses: "own * mistaken",
    precisions: "CASE WHEN own > 0 THEN own * (found / (found + mistaken)) ELSE 0 END",
  };
  const sums = Object.entries(terms).map(([name, term]) => `sum(${term}) AS ${name}_sum`);
  const totals = Object.keys(terms).map((name) => `CAST(sum(${name}_sum) AS ${types.double}) AS ${name}`);
  const bin = `CAST(floor(p * ${double(BIN_SCALE)}) AS ${types.integer})`;
  return `SELECT class, fold, bin, actual, ${totals.join(", ")}
FROM (
SELECT class, fold, ${bin} AS bin, actual, ${sums.join(", ")}
FROM (${ranked(entries(dialect, scores, classes))}) AS ranked
GROUP BY 1, 2, 3, 4
) AS cells
GROUP BY GROUPING SETS ((class, fold), (class, bin), (class, actual))`;
}

/** Two classes have one ranking, as in local validation: the first reads the second's from the other end. */
function entries(dialect: Dialect, scores: string, classes: number): string {
  const { unpivot, fence } = SYNTAX[dialect.name];
  const probabilities = Array.from({ length: classes }, (_, c) => `proba_${c}`);
  const [kept, score] = classes === 2 ? ["proba_1, ", "CASE WHEN j = 0 THEN -proba_1 ELSE x END"] : ["", "x"];
  return `SELECT fold, j AS class, x AS p, ${score} AS score,
CASE WHEN best = j THEN actual ELSE -1 END AS actual,
CASE WHEN actual = j THEN weight ELSE 0 END AS own,
CASE WHEN actual = j THEN 0 ELSE weight END AS other
FROM (SELECT fold, actual, weight, best, ${kept}${unpivot(probabilities)} FROM (${scores}${fence}) AS scores) AS unpivoted`;
}

/** Adds the weight of the own entries that are no lower, and of the others. A window's default frame takes in ties. */
function ranked(entries: string): string {
  const downTo = "OVER (PARTITION BY fold, class ORDER BY score DESC)";
  return `SELECT fold, class, p, actual, own, other, sum(own) ${downTo} AS found, sum(other) ${downTo} AS mistaken
FROM (${entries}) AS entries`;
}
