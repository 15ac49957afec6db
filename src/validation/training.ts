// What each fold is trained on, from the totals of the folds' own rows, whoever counted them.

import { fail } from "../errors.js";
import type { Summary, Terms } from "../models/terms.js";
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
