// p(x | c) = (count + alpha) / (the class's filled cells + alpha x categories).

import { columnName } from "../../data/matrix.js";
import { checkLimit, checkModelSize, MAX_CATEGORIES } from "../../limits.js";
import type { LookupTerm } from "../../parameters/shapes.js";
import type { Counts } from "../counts/counts.js";
import { Frequencies, keyAxis, lookupOf } from "../counts/frequencies.js";
import { type Estimate, type Likelihood, type PerColumn, settingOf } from "../likelihood.js";

type Categorical = Likelihood<readonly Counts[], LookupTerm, Float64Array>;

/** The categories are those seen. */
export function categorical(alpha: PerColumn): Categorical {
  return (totals, { names, columns: positions }) => {
    const columns = totals.map((counts, j) => {
      const categories = counts.seen().length;
      checkLimit(categories, MAX_CATEGORIES, `categories in ${columnName(names, j)}`, "Leave the column out.");
      return new Frequencies(counts, settingOf(alpha, j), categories, categories > 0 ? counts.size : 0);
    });
    return {
      parameters: () => lookupOf(columns, (j) => keyAxis(positions[j], totals[j])),
      // A category that only the held row has is unseen without it, and is skipped.
      leaveOneOut: () => (row, own, weight, joint) =>
        columns.every(
          (column, j) =>
            Number.isNaN(row[j]) ||
            totals[j].isLone(row[j], own, weight) ||
            column.addWithout(joint, row[j], own, weight),
        ),
      describe: () => describe(totals),
    };
  };
}

/** As in scikit-learn, every code up to the largest seen is a category. */
export function codedCategorical(alpha: number, minCategories: PerColumn): Categorical {
  return (totals, { columns: positions, weights: { length: classes } }) => {
    const sizes = totals.map((counts, j) => Math.max((counts.seen().at(-1) ?? -1) + 1, settingOf(minCategories, j)));
    checkModelSize(sizes.reduce((sum, size) => sum + size * classes, 0));
    const columns = totals.map((counts, j) => new Frequencies(counts, alpha, sizes[j]));
    return {
      parameters: () => lookupOf(columns, (j) => ({ by: "code", column: positions[j], size: sizes[j] })),
      leaveOneOut: () => (codes, own, weight, joint) =>
        columns.every((column, j) => {
          if (Number.isNaN(codes[j])) return true;
          // Without the only row of the largest code, there are fewer categories.
          if (codes[j] === sizes[j] - 1 && totals[j].isLone(codes[j], own, weight)) return false;
          return column.addWithout(joint, codes[j], own, weight);
        }),
      describe: () => describe(totals),
    };
  };
}

function describe(totals: readonly Counts[]): ReturnType<Estimate["describe"]> {
  return totals.map((counts) => ({ kind: "categories", ...counts.extract(counts.seen()) }));
}
