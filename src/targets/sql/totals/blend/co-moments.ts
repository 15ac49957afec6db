// How each pair of numeric columns varies together. The means come first, and the products are taken around them.

import { fail, show } from "../../../../errors.js";
import { triangle } from "../../../../parameters/student.js";
import { byColumn, type CoMoments } from "../../../../terms/covariance/co-moments.js";
import type { PooledCoMoments } from "../../../../terms/covariance/pooled.js";
import { loadScatters } from "../../../../terms/covariance/saved-scatters.js";
import { addScatter } from "../../../../terms/covariance/scatter.js";
import { pick } from "../../dialects/syntax.js";
import type { Feature } from "../counter.js";
import { countMoments } from "../moments.js";
import type { Scanner } from "../scanner.js";

export interface JointColumn {
  readonly feature: Feature;
  readonly hasGaps: boolean;
}

/** By fold. */
export async function countCoMoments(scanner: Scanner, columns: readonly JointColumn[]): Promise<CoMoments[]> {
  const { relation, dialect } = scanner;
  const { labels, classes } = await scanner.strata();
  const moments = await countMoments(
    scanner,
    columns.map(({ feature }) => feature),
  );
  const inputs = columns.map(({ feature }, j) => {
    const means = labels.map((label, c) => {
      const byFold = moments[j].map((fold) => dialect.double(fold.means[c]));
      return `WHEN ${relation.literal(label)} THEN ${pick(scanner.fold, byFold)}`;
    });
    return scanner.factor(`(${relation.number(feature)} - CASE ${relation.label} ${means.join(" ")} END)`, 2);
  });

  const all = [...columns.keys()];
  const products = all.flatMap((j) => all.slice(0, j + 1).map((k) => `v${j} * v${k}`));
  // Column j, over the rows that also have column k.
  const sumOf = (j: number, k: number): string =>
    columns[k].hasGaps && k !== j ? `CASE WHEN v${k} IS NOT NULL THEN v${j} END` : `v${j}`;
  const cells = [...products, ...new Set(all.flatMap((j) => all.map((k) => sumOf(j, k))))];
  const measured = await scanner.measure(cells, (x) => ({ total: scanner.sum(x), filled: scanner.filled(x) }), inputs);
  const byCell = new Map(cells.map((cell, at) => [cell, measured[at]]));
  const huge = all.find((j) => !measured[triangle(j) + j].total.every(Number.isFinite));
  if (huge !== undefined) {
    fail("INVALID_DATA", `The variance of column ${show(columns[huge].feature.name)} overflows. Rescale the column.`);
  }

  // Without gaps, a column has one count and one sum, and not one beside each other column.
  const beside = columns.some(({ hasGaps }) => hasGaps) ? all : [0];
  const square = (of: (j: number, k: number) => number): number[] => all.flatMap((j) => beside.map((k) => of(j, k)));
  const pairAt = (j: number, k: number): number =>
    beside.length === 1 ? 0 : triangle(Math.max(j, k)) + Math.min(j, k);
  return moments[0].map((_, fold) => {
    const isFilled = labels.map((_, c) => moments.some((byFold) => byFold[fold].counts[c] > 0));
    const byClass = (of: (stratum: number) => number[]): number[] =>
      labels.flatMap((_, c) => (isFilled[c] ? of(fold * classes + c) : []));
    const saved = {
      widths: isFilled.map((filled) => (filled ? beside.length : 0)),
      centres: byClass((s) => moments.map((byFold) => byFold[fold].means[s % classes])),
      counts: byClass((s) => square((j, k) => measured[pairAt(j, k)].filled[s])),
      sums: byClass((s) => square((j, k) => byCell.get(sumOf(j, k))?.total[s] as number)),
      products: byClass((s) => products.map((_, at) => measured[at].total[s])),
    };
    return { names: columns.map(({ feature }) => feature.name), byClass: loadScatters(saved, classes, columns.length) };
  });
}

export function pool(coMoments: CoMoments): PooledCoMoments {
  const overall = coMoments.byClass.reduce((sum, scatter) => addScatter(sum, scatter));
  return { names: coMoments.names, overall, columns: byColumn(coMoments) };
}
