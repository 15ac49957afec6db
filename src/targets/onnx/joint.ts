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
export function jointOf(scope: Scope, { terms, baseline }: Exported): Value {
  const { g, classes } = scope;
  const scores = terms.map((term) => {
    const write = WRITERS[(term as Shape).shape] as Writer<Tabulated>;
    return weighed(scope, write(scope, term), term.weight);
  });
  const checks = g.checks.map((check) => g.op("Expand", check, g.ints([1, classes])));
  // Stacking fails for inputs of unequal lengths, where adding would repeat an input of one row.
  const layers = [...checks, ...scores].map((layer) => g.unsqueeze(layer, 0));
  return g.op("Add", g.sum(g.concat(layers, 0), 0), g.floats(baseline));
}

function weighed({ g }: Scope, scores: Value, weight: number): Value {
  if (weight === 1) return scores;
  return g.op("Where", g.op("Greater", scores, -Infinity), g.op("Mul", scores, weight), -Infinity);
}
