// How each pair of numeric columns varies together, in each class.

import { columnName } from "../../data/matrix.js";
import { placesByName } from "../../data/take.js";
import { triangle } from "../../parameters/student.js";
import { type DenseBatch, heldCells } from "../batches/dense.js";
import { type Moments, OVERFLOW } from "../gaussian/moments.js";
import { momentsWithout } from "../gaussian/removal.js";
import type { Removal } from "../removal.js";
import type { Limit, Statistic } from "../statistic.js";
import { countByClass } from "./count-products.js";
import { scatterWithout } from "./removal.js";
import { loadScatters, saveScatters } from "./saved-scatters.js";
import { addScatter, filledIn, hasGaps, type Scatter, squaresIn } from "./scatter.js";

export interface CoMoments {
  readonly names: readonly string[];
  /** A class that has no filled cell has no scatter. The list is empty where the blend goes on without these totals. */
  readonly byClass: (Scatter | undefined)[];
}

/** The most numbers that one class's co-moments take, which is when every column has gaps. */
export function scatterSize(cols: number, gaps = true): number {
  return triangle(cols) + cols + 2 * (gaps ? cols * cols : cols);
}

/** The totals are kept for no more than `mostClasses`. */
export function coMoments(
  names: readonly string[],
  mostClasses = Infinity,
): Statistic<DenseBatch, CoMoments, Float64Array> {
  const cols = names.length;
  const empty = (classes: number): CoMoments => ({
    names,
    byClass: new Array(classes > mostClasses ? 0 : classes).fill(undefined),
  });
  return {
    kind: "coMoments",
    length: 1,
    footprint: (_, classes) => (classes > mostClasses ? 0 : scatterSize(cols)),
    accumulate(batch, strata) {
      if (strata.classes > mostClasses) return Array.from({ length: strata.groups }, () => [empty(strata.classes)]);
      return countByClass(batch, strata).scatters.map((byClass) => [{ names, byClass }]);
    },
    heldRows: heldCells,
    empty,
    merge,
    remove,
    isEmpty: ({ byClass }) => byClass.every((scatter) => !scatter),
    width: ({ byClass }) =>
      byClass.length &&
      scatterSize(
        cols,
        byClass.some((scatter) => scatter && hasGaps(scatter)),
      ),
    save: ({ byClass }) => saveScatters(byClass),
    load: (saved, classes) => ({ names, byClass: loadScatters(saved, classes, cols) }),
    limit: overflowLimit(names, byColumn),
  };
}

/** Refuses totals in which the variance of any of the columns overflows. */
export function overflowLimit<Totals>(
  names: readonly string[],
  momentsOf: (totals: Totals) => Moments[],
): Limit<Totals> {
  return {
    usage: (totals) => Math.max(...momentsOf(totals).map(OVERFLOW.usage)),
    check(totals) {
      for (const [j, column] of momentsOf(totals).entries()) OVERFLOW.check(column, columnName(names, j));
    },
  };
}

/** Each column's own moments. */
export function byColumn({ names, byClass }: CoMoments): Moments[] {
  return names.map((_, j) => {
    const column: Moments = [];
    for (const scatter of byClass) {
      if (scatter) column.push(filledIn(scatter, j), scatter.centres[j], squaresIn(scatter, j));
      else column.push(0, 0, 0);
    }
    return column;
  });
}

function merge({ names, byClass }: CoMoments, from: CoMoments, positions: ArrayLike<number>): void {
  if (from.byClass.length === 0) byClass.length = 0;
  if (byClass.length === 0) return;
  const sources = placesByName(names, from.names);
  for (const [c, scatter] of from.byClass.entries()) {
    byClass[positions[c]] = addScatter(byClass[positions[c]], scatter, sources);
  }
}

function remove(whole: CoMoments, part: CoMoments, removal: Removal): () => CoMoments {
  const { names } = whole;
  if (whole.byClass.length === 0) return () => whole;
  if (part.names.length !== names.length) removal.neverLearned();
  const removed = byColumn(part);
  const columns = byColumn(whole).map((all, j) => momentsWithout(all, removed[j], removal.in(columnName(names, j))));
  const byClass = [...whole.byClass];
  for (const [own, c] of removal.positions.entries()) {
    const [all, some] = [byClass[c], part.byClass[own]];
    if (all && some) byClass[c] = scatterWithout(all, some, columns, removal, c);
  }
  // Constant values have had the rounding taken out of their means.
  for (const [c, scatter] of byClass.entries()) {
    const centres = scatter?.centres.map((centre, j) => (columns[j][3 * c + 2] > 0 ? centre : columns[j][3 * c + 1]));
    if (scatter && centres) byClass[c] = { ...scatter, centres };
  }
  return () => ({ names, byClass });
}
