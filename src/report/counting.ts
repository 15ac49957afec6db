// What a result's counts are counts of.

import type { FoldResult } from "../validation/result.js";
import { brief } from "./format.js";

/** A confusion matrix and a class's support sum the rows' weights, over every repeat. */
export interface Counting {
  readonly weighted: boolean;
  readonly repeats: number;
}

/** From the settings of a workflow's result. */
export function countingOf({ weight, cv }: Record<string, unknown>): Counting {
  return { weighted: weight !== undefined, repeats: (cv as { repeats?: number } | undefined)?.repeats ?? 1 };
}

/** The heading for a column of such counts. */
export function countName({ weighted, repeats }: Counting): string {
  return weighted ? "Weight" : repeats > 1 ? "Predictions" : "Rows";
}

/** A sentence to go with such counts, unless they are simply rows. */
export function countNote({ weighted, repeats }: Counting): string | undefined {
  const how = [weighted && "weighted", repeats > 1 && `summed over ${repeats} repeats`].filter(Boolean);
  return how.length > 0 ? `Counts are ${how.join(", and ")}.` : undefined;
}

/** The weight of a class's rows, each taken once. */
export function supportOnce(support: number, { repeats }: Counting): string {
  return brief(support / repeats);
}

/** Whether the folds' accuracies are worth comparing. A fold of one row can only score 0 or 1. */
export function foldsCompare(folds: readonly FoldResult[]): boolean {
  return folds.length > 1 && folds.some(({ testSize }) => testSize > 1);
}
