import { showSome } from "../errors.js";
import { DEFAULT_NA } from "../io/columns/cells.js";
import type { TrainingSource } from "../io/columns/names.js";
import { symbolOf } from "../io/columns/units.js";
import type { AnyModel } from "../models/estimator.js";

/** `predict` reads a file as the training file was read. An export or a database is given values, and reads none. */
export function unappliedReading({ source, fitted }: AnyModel, scorer: string): string[] {
  const { na = [], decimal, thousands, dates, units = {} } = (source ?? {}) as Partial<TrainingSource>;
  const marks = [
    ...(decimal === "," ? [decimal] : []),
    ...(thousands ? [thousands] : []),
    ...new Set(Object.values(units).map(symbolOf)),
  ];
  // The usual marks are no numbers and no categories, so they cannot be mistaken for either.
  const gaps = na.filter((mark) => !DEFAULT_NA.includes(mark));
  const warnings: string[] = [];
  if (gaps.length > 0) {
    warnings.push(`Training read ${showSome(gaps)} as missing, and ${scorer} does not. Make those cells gaps first.`);
  }
  if (marks.length > 0) {
    warnings.push(`Training read numbers written with ${showSome(marks)}, and ${scorer} does not. Convert them first.`);
  }
  if (dates && fitted.columns.dates) {
    warnings.push(`Training read dates in the order ${dates}, and ${scorer} does not. Convert them first.`);
  }
  return warnings;
}
