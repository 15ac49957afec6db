// What each fold is trained on, from the totals of the folds' own rows, whoever counted them.

import { fail } from "../errors.js";
import type { Summary, Terms } from "../models/terms.js";
import { subtractCounts } from "../terms/counts/counts.js";
import { type Precision, worse } from "../terms/statistic.js";
import type { Round } from "./splitters/rounds.js";

/**
 * For each of `parts`, the merge of `common` and the other parts, or only the earlier ones. It adds to `common`.
 * Subtracting a part from the whole would lose every digit beside one outlier, so this only adds.
 */
export function mergeOthers(
  terms: Terms,
  parts: readonly Summary[],
  common: Summary,
  trainsOn: Round["trainsOn"],
): Summary[] {
  const empty = (): Summary => terms.empty(common.weights.length);
  const training = parts.map((part) => {
    const sum = empty();
    terms.merge(sum, common);
    terms.merge(common, part);
    return sum;
  });
  const after = empty();
  for (let f = parts.length - 2; f >= 0 && trainsOn !== "earlier"; f--) {
    terms.merge(after, parts[f + 1]);
    terms.merge(training[f], after);
  }
  return training;
}

export function checkTraining(training: readonly Summary[]): void {
  if (training.some(({ weights }) => weights.every((weight) => weight === 0))) {
    fail("INVALID_DATA", "A fold has no training rows with any weight. Give more rows a weight above 0.");
  }
}

/** Turns `part`, which holds some of the rows of `whole`, into the summary of the other rows. */
export function subtractSummary({ algebras }: Terms, whole: Summary, part: Summary): Precision {
  part.rows = whole.rows - part.rows;
  return algebras.reduce<Precision>(
    (precision, algebra, i) => worse(precision, algebra.subtract?.(whole.totals[i], part.totals[i]) ?? "lost"),
    subtractCounts(whole.weights, part.weights),
  );
}
