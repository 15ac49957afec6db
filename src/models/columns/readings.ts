// The rules by which a model reads each column, from how its training data was read and from what it learned there.

import { type CellReading, DEFAULT_NA, tidyCategory, tidyRecord } from "../../parameters/cells.js";
import type { Label } from "../../parameters/shapes.js";
import type { Fit } from "../fit.js";
import { inputNamer } from "./dates.js";

/** For each categorical column, all the categories that a model has learned. */
export function knownCategories({ spec, columns, classifier }: Fit): Map<string, readonly Label[]> {
  const distributions = classifier.estimates
    .filter(({ term }) => columns.types && term.columns.some((j) => spec.holds(columns, j) === "categorical"))
    .flatMap(({ term, estimate }) => estimate.describe().map((each, j) => ({ feature: term.names?.[j], ...each })));
  return new Map(
    distributions.flatMap((each) => (each.kind === "categories" ? [[String(each.feature), each.values]] : [])),
  );
}

/** The marks for a gap that are numbers, such as -999. */
export function numericMarks(na: readonly string[]): number[] {
  return na.flatMap((mark) => (/\d/.test(mark) ? Number(mark.replace(",", ".")) : [])).filter(Number.isFinite);
}

/**
 * For each named column. `na` is the marks for a gap in the training file, if there was one. A mark that the model
 * learned stays a category, and a column in which it learned an untidy spelling is not tidied.
 */
export function readingsOf(fit: Fit, na?: readonly string[]): CellReading[] {
  const { spec, columns } = fit;
  const marks = [...new Set(["", ...(na ?? DEFAULT_NA).map((mark) => mark.trim())])];
  const known = knownCategories(fit);
  const inputOf = inputNamer(columns.dates);
  return (columns.names ?? []).map((name, j) => {
    const holds = inputOf(name) === name && spec.holds(columns, j);
    if (holds === "number") return { name, tidies: false, gaps: numericMarks(marks) };
    if (holds !== "categorical") return { name, tidies: false, gaps: holds && na ? marks : [] };
    const values = (known.get(name) ?? []).map(String);
    const tidies = values.every((value) => tidyCategory(value) === value);
    return { name, tidies, gaps: marks.filter((mark) => !values.some((value) => value.trim() === mark)) };
  });
}

/** Reads records as a model's training file was read. */
export function recordReader(fit: Fit, source: object): (row: unknown) => unknown {
  const rules = readingsOf(fit, (source as { na?: string[] }).na).filter(
    ({ tidies, gaps }) => tidies || gaps.length > 0,
  );
  return (row) => tidyRecord(row, rules);
}
