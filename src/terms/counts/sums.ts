// What each column of counts adds up to in each class, and over how many filled cells.

import type { SparseBatch } from "../batches/sparse.js";
import { savedNumbers } from "../saved.js";
import { type Statistic, worse } from "../statistic.js";
import { subtractCounts, sumEntries } from "./counts.js";

/** Both are weighted, and by class. */
export interface Sums {
  readonly sums: Float64Array;
  readonly filled: Float64Array;
}

function empty(classes: number): Sums {
  return { sums: new Float64Array(classes), filled: new Float64Array(classes) };
}

/** Of a batch that marks its filled cells. */
export function columnSums(cols: number): Statistic<SparseBatch, Sums, Float64Array> {
  return {
    kind: "sums",
    length: cols,
    footprint: () => 16 * cols,

    accumulate(batch, strata) {
      const { classes } = strata;
      return sumEntries(batch, strata, 2 * cols, (all) => {
        const byClass = (feature: number): Float64Array => all.slice(feature * classes, (feature + 1) * classes);
        return Array.from({ length: cols }, (_, j) => ({ sums: byClass(j), filled: byClass(cols + j) }));
      }) as Sums[][];
    },

    heldRows() {
      const counts = new Float64Array(cols);
      return ({ starts: { array: starts }, indices: { array: indices }, values: { array: values } }, i) => {
        counts.fill(Number.NaN);
        for (let e = starts[i]; e < starts[i + 1]; e++) {
          if (indices[e] < cols) counts[indices[e]] = values[e];
          else counts[indices[e] - cols] ||= 0;
        }
        return counts;
      };
    },

    totalsOf: (counts, own, weight, classes) =>
      Array.from(counts, (count) => {
        const totals = empty(classes);
        if (Number.isNaN(count)) return totals;
        totals.sums[own] = weight * count;
        totals.filled[own] = weight;
        return totals;
      }),

    empty,

    merge(into, from, positions) {
      for (let c = 0; c < positions.length; c++) {
        into.sums[positions[c]] += from.sums[c];
        into.filled[positions[c]] += from.filled[c];
      }
    },

    remove(whole, part, removal) {
      const rest = { sums: whole.sums.slice(), filled: whole.filled.slice() };
      for (const [own, c] of removal.positions.entries()) {
        rest.sums[c] = removal.left(whole.sums[c], part.sums[own], c);
        rest.filled[c] = removal.left(whole.filled[c], part.filled[own], c);
        removal.checkRows(rest.filled[c], c);
        if (rest.filled[c] === 0 && rest.sums[c] > 0) removal.neverLearned(c);
      }
      return () => rest;
    },

    isEmpty: ({ filled }) => filled.every((weight) => weight === 0),
    subtract: (whole, part) => worse(subtractCounts(whole.sums, part.sums), subtractCounts(whole.filled, part.filled)),
    width: () => 2,
    save: ({ sums, filled }) => ({ counts: Array.from(filled), sums: Array.from(sums) }),
    load: (saved, classes) => ({
      sums: savedNumbers(saved, "sums", classes),
      filled: savedNumbers(saved, "counts", classes),
    }),
  };
}
