// A confusion matrix's errors, for when there are too many classes to read it.

import type { Label } from "../data/labels.js";
import { sum } from "../validation/metrics/metrics.js";

export interface Confusion {
  readonly actual: string;
  readonly predicted: string;
  readonly count: number;
  /** Of the actual class's predictions. */
  readonly share: number;
}

export interface Confusions {
  /** The sum of the cells off the diagonal. */
  readonly errors: number;
  /** How many of those cells are not zero. */
  readonly pairs: number;
  readonly commonest: readonly Confusion[];
}

const MOST_CONFUSIONS = 12;

export function confusionsOf(matrix: readonly number[][], classes: readonly Label[]): Confusions {
  const cells = matrix.flatMap((row, a) => row.flatMap((count, p) => (a !== p && count > 0 ? [{ a, p, count }] : [])));
  return {
    errors: sum(cells.map(({ count }) => count)),
    pairs: cells.length,
    commonest: cells
      .sort((x, y) => y.count - x.count)
      .slice(0, MOST_CONFUSIONS)
      .map(({ a, p, count }) => ({
        actual: String(classes[a]),
        predicted: String(classes[p]),
        count,
        share: count / sum(matrix[a]),
      })),
  };
}
