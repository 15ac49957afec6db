import type { CodedColumn } from "../../data/column.js";
import type { Matrix } from "../../data/matrix.js";
import type { PatternsTerm } from "../../parameters/shapes.js";
import { denseEncoder } from "../batches/dense.js";
import type { Counts } from "../counts/counts.js";
import { keyAxis } from "../counts/frequencies.js";
import type { Likelihood, PerColumn } from "../likelihood.js";
import { type Term, type TermColumns, term } from "../term.js";
import { categorical, codedCategorical } from "./categorical.js";
import { checkCode, codedCategoryCounts, namedCategoryCounts } from "./category-counts.js";
import { encodeCategories } from "./encoder.js";
import { patternEncoder } from "./pattern-encoder.js";
import { categoryScorers, numberScorers, patternScorers } from "./scorer.js";

/** Categories that are coded 0, 1, 2, ... */
export function codesTerm({ count, names }: TermColumns, alpha: number, minCategories: PerColumn): Term<Matrix> {
  const likelihood = codedCategorical(alpha, minCategories);
  const parts = term(names, denseEncoder(checkCode), codedCategoryCounts(count), likelihood, numberScorers("code"));
  return { ...parts, domain: { least: 0, most: Number.MAX_VALUE, whole: true } };
}

export function categoriesTerm({ count, names }: TermColumns, alpha: PerColumn): Term<readonly CodedColumn[]> {
  return term(names, encodeCategories, namedCategoryCounts(count), categorical(alpha), categoryScorers);
}

/** The whole rounded row is one category. */
export function patternTerm(width: number, alpha: number): Term<Matrix> {
  const likelihood: Likelihood<readonly Counts[], PatternsTerm, Float64Array> = (totals, context) => {
    const { leaveOneOut, describe, parameters } = categorical(alpha)(totals, context);
    const { columns } = context;
    const patterns = keyAxis(0, totals[0]).rows;
    const scores = parameters().tables[0]?.scores ?? new Float64Array(0);
    return { leaveOneOut, describe, parameters: () => ({ shape: "patterns", columns, width, patterns, scores }) };
  };
  const parts = term(["pattern"], patternEncoder(width), namedCategoryCounts(1), likelihood, patternScorers);
  return { ...parts, indivisible: true, encoding: { width } };
}
