// One matrix of co-moments for all the classes together, and each class's own moments in each column.

import { columnName } from "../../data/matrix.js";
import { placesByName } from "../../data/take.js";
import { type DenseBatch, heldCells } from "../batches/dense.js";
import { type Moments, moments, pooled } from "../gaussian/moments.js";
import { momentsWithout } from "../gaussian/removal.js";
import { checkSaved, listOf, savedNumbers } from "../saved.js";
import type { Statistic } from "../statistic.js";
import { overflowLimit, scatterSize } from "./co-moments.js";
import { countByClass, scattersAround } from "./count-products.js";
import { scatterWithout } from "./removal.js";
import { loadScatters, saveScatters } from "./saved-scatters.js";
import { addScatter, hasGaps, type Scatter } from "./scatter.js";

export interface PooledCoMoments {
  readonly names: readonly string[];
  /** It is undefined until some cell is filled. */
  overall: Scatter | undefined;
  readonly columns: Moments[];
}

/** With up to `mostClasses`, each class's co-moments are counted anyway, and these are their sum. */
export function pooledCoMoments(
  names: readonly string[],
  mostClasses = 0,
): Statistic<DenseBatch, PooledCoMoments, Float64Array> {
  const cols = names.length;
  const byClass = moments(cols);
  return {
    kind: "pooledCoMoments",
    length: 1,
    footprint: (batch, classes) => byClass.footprint(batch, classes) + scatterSize(cols) / classes,
    accumulate(batch, strata) {
      const { groups, classes, weights } = strata;
      if (classes <= mostClasses) {
        const { found, scatters } = countByClass(batch, strata);
        const sums = scatters.map((all) => all.reduce((sum, scatter) => addScatter(sum, scatter), undefined));
        return found.map((columns, g) => [{ names, overall: sums[g], columns }]);
      }
      const found = byClass.accumulate(batch, strata);
      const ofRow = strata.ofRow.map((stratum) => Math.floor(stratum / classes));
      const means = found.map((columns) => columns.map(pooled));
      const scatters = scattersAround(means, batch, { groups, classes: 1, ofRow, weights });
      return found.map((columns, g) => [{ names, overall: scatters[g][0], columns }]);
    },
    heldRows: heldCells,
    empty: (classes) => ({ names, overall: undefined, columns: names.map(() => byClass.empty(classes)) }),
    merge(into, from, positions) {
      const sources = placesByName(into.names, from.names);
      into.overall = addScatter(into.overall, from.overall, sources);
      for (const [j, column] of into.columns.entries()) {
        const added = from.columns[sources?.[j] ?? j];
        if (added) byClass.merge(column, added, positions);
      }
    },
    remove(whole, part, removal) {
      if (part.names.length !== cols) removal.neverLearned();
      const columns = whole.columns.map((all, j) =>
        momentsWithout(all, part.columns[j], removal.in(columnName(names, j))),
      );
      const [all, some] = [whole.overall, part.overall];
      const overall = all && some ? scatterWithout(all, some, columns.map(pooled), removal, 0) : all;
      return () => ({ names, overall, columns });
    },
    isEmpty: ({ overall }) => !overall,
    width: ({ overall, columns }) =>
      3 * cols + scatterSize(cols, overall && hasGaps(overall)) / (columns[0].length / 3),
    save: ({ overall, columns }) => ({ ...saveScatters([overall]), moments: columns.flat() }),
    load(saved, classes) {
      const all = listOf(savedNumbers(saved, "moments", 3 * classes * cols, -Infinity));
      checkSaved(
        all.every((value, at) => at % 3 === 1 || value >= 0),
        "moments",
      );
      const columns = names.map((_, j) => all.slice(3 * classes * j, 3 * classes * (j + 1)));
      return { names, overall: loadScatters(saved, 1, cols)[0], columns };
    },
    limit: overflowLimit(names, ({ columns }) => columns),
  };
}
