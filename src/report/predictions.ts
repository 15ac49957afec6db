// What a report needs of the predictions. A workflow sums them up as they pass, and `crossValidate` keeps them all.

import type { Label } from "../data/labels.js";
import { classNamer, type Decision } from "../models/decision.js";
import { replay } from "../validation/predictions.js";
import type { CrossValidation } from "../validation/result.js";
import { MistakeFinder } from "../workflows/mistakes.js";
import type { Mistake, ValidationResult } from "../workflows/results.js";
import { Tallier, type Tally } from "../workflows/tally.js";

type Result = CrossValidation & Partial<ValidationResult>;

/** @internal */
export function tallyOf(result: Result): Tally {
  const { tally, outOfFold, classes } = result;
  if (tally) return tally;
  const rows = 1 + outOfFold.rows.reduce((last, row) => Math.max(last, row), 0);
  const tallier = new Tallier(classes.length, { rows, threshold: thresholdOf(result)?.probability });
  replay(outOfFold, classes, tallier);
  return tallier.result(classes);
}

/** @internal */
export function mistakesOf({ mistakes, outOfFold, classes }: Result): Mistake[] {
  if (mistakes) return mistakes;
  const finder = new MistakeFinder(classes.length);
  replay(outOfFold, classes, finder);
  return finder.result(classes);
}

/**
 * The threshold that the run applied, if any.
 * @internal
 */
export function thresholdOf({ settings, classes }: Result): { label: Label; probability: number } | undefined {
  const { threshold } = settings as Decision;
  return threshold && { ...threshold, label: classes[classNamer(classes)(threshold.label) as number] };
}
