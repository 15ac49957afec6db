// The metrics that need only each class's margins of the confusion matrix, and so can be had for every fold.

/** Weights by class. */
export interface Margins {
  readonly actuals: ArrayLike<number>;
  readonly predictions: ArrayLike<number>;
  /** Of the rows that were predicted rightly. */
  readonly hits: ArrayLike<number>;
}

export function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

type MarginScores = Record<"balancedAccuracy" | "macroPrecision" | "macroRecall" | "macroF1" | "mcc", number | null>;

/** As in scikit-learn, macro means are over the classes that occur or are predicted, with 0 for an undefined ratio. */
export function marginScores({ actuals, predictions, hits }: Margins): MarginScores {
  let [total, occurring, involved, precision, recall, f1] = [0, 0, 0, 0, 0, 0];
  for (let c = 0; c < hits.length; c++) {
    total += actuals[c];
    occurring += Number(actuals[c] > 0);
    involved += Number(actuals[c] + predictions[c] > 0);
    precision += ratio(hits[c], predictions[c]) ?? 0;
    recall += ratio(hits[c], actuals[c]) ?? 0;
    f1 += ratio(2 * hits[c], actuals[c] + predictions[c]) ?? 0;
  }
  const overlap = (a: ArrayLike<number>, b: ArrayLike<number>): number => {
    let shared = 0;
    for (let c = 0; c < a.length; c++) shared += (a[c] / total) * (b[c] / total);
    return shared;
  };
  let right = 0;
  for (let c = 0; c < hits.length; c++) right += hits[c];
  const spread = (1 - overlap(actuals, actuals)) * (1 - overlap(predictions, predictions));
  return {
    balancedAccuracy: ratio(recall, occurring),
    macroPrecision: ratio(precision, involved),
    macroRecall: ratio(recall, involved),
    macroF1: ratio(f1, involved),
    mcc: ratio(right / total - overlap(actuals, predictions), Math.sqrt(spread)),
  };
}
