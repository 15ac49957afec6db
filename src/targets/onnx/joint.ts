// A model's terms, weighed and added.

import type { Exported, Tabulated, TabulatedWords } from "../parameters.js";
import type { Value } from "./graph.js";
import { discriminant, linear } from "./terms/linear.js";
import { lookup, pairs } from "./terms/lookup.js";
import { patterns } from "./terms/patterns.js";
import { quadratic, student } from "./terms/quadratic.js";
import type { Scope } from "./terms/scope.js";

type Shape = Exclude<Tabulated, TabulatedWords>;
type Writer<Term> = (scope: Scope, term: Term) => Value;

const WRITERS: { [Term in Shape as Term["shape"]]: Writer<Term> } = {
  lookup,
  pairs,
  patterns,
  linear,
  discriminant,
  quadratic,
  student,
};

/** Rows x classes. The model must have no text. */
export function jointOf(scope: Scope, { terms, baseline, gaps }: Exported): Value {
  const { g, inputs, classes } = scope;
  const isGappy = gaps && g.any(inputs.gaps(gaps.columns));
  /** For each row, one of two lists. */
  const byRow = (whole: ArrayLike<number>, gappy: ArrayLike<number> = whole): Value =>
    isGappy ? g.op("Where", isGappy, g.floats(gappy), g.floats(whole)) : g.floats(whole);
  const scores = terms.map((term) => {
    const write = WRITERS[(term as Shape).shape] as Writer<Tabulated>;
    const { weight, gapWeight = weight } = term;
    const score = write(scope, term);
    return weight === 1 && gapWeight === 1 ? score : weighed(scope, score, byRow([weight], [gapWeight]));
  });
  const checks = g.checks.map((check) => g.op("Expand", check, g.ints([1, classes])));
  // Stacking fails for inputs of unequal lengths, where adding would repeat an input of one row.
  const layers = [...checks, ...scores].map((layer) => g.unsqueeze(layer, 0));
  return g.op("Add", g.sum(g.concat(layers, 0), 0), byRow(baseline, gaps?.baseline));
}

/** A class that the term rules out stays ruled out, unless the row's weight is 0. */
function weighed({ g }: Scope, scores: Value, weights: Value): Value {
  const ruledOut = g.op("Where", g.op("Greater", g.op("Abs", weights), 0), -Infinity, 0);
  return g.op("Where", g.op("Greater", scores, -Infinity), g.op("Mul", scores, weights), ruledOut);
}
