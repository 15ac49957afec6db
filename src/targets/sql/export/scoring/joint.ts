// A model's terms, weighed and added. Each is scored once, whichever weights the row takes.

import type { Exported, Tabulated } from "../../../parameters.js";
import type { Dialect } from "../../dialects/dialects.js";
import { chain, flushed, sum, TINY } from "./arithmetic.js";
import type { Addends, Context } from "./context.js";
import { linear, words } from "./linear.js";
import { lookup, pairs, patterns } from "./lookup.js";
import { discriminant, quadratic, student } from "./quadratic.js";

/** Gives the joint log probability of class c. */
export function jointOf({ terms, baseline, gaps }: Exported, context: Context): (c: number) => string {
  const { dialect, inputs, steps, columns } = context;
  const written = terms.map((term) => addendsOf(term, context));
  return (c) => {
    if (baseline[c] === -Infinity) return dialect.double(-Infinity);
    const byTerm = written.map((addends) => addends(c));
    if (!gaps && terms.every(({ weight }) => weight === 1)) return sum([dialect.double(baseline[c]), ...byTerm.flat()]);

    const scores = byTerm.map((addends) => addends.length > 0 && steps.define("term", sum(addends)));
    const total = (start: Float64Array, field: "weight" | "gapWeight"): string => {
      const products = scores.flatMap((score, t) => {
        const weight = terms[t][field];
        return score && weight ? weighed(dialect, score, weight) : [];
      });
      return sum([dialect.double(start[c]), ...products]);
    };
    const whole = total(baseline, "weight");
    if (!gaps) return whole;
    const isGappy = steps.define(
      "gappy",
      chain(
        gaps.columns.map((j) => inputs.isGap(columns[j])),
        " OR ",
      ),
    );
    return `CASE WHEN ${isGappy} THEN ${total(gaps.baseline, "gapWeight")} ELSE ${whole} END`;
  };
}

/** A class that the term rules out stays ruled out, whatever the sign of the weight. */
function weighed(dialect: Dialect, score: string, weight: number): string {
  const product = `${dialect.double(weight)} * ${flushed(dialect, score, TINY / Math.abs(weight))}`;
  return weight > 0 ? product : `CASE WHEN ${score} = ${dialect.double(-Infinity)} THEN ${score} ELSE ${product} END`;
}

function addendsOf(term: Tabulated, context: Context): Addends {
  switch (term.shape) {
    case "lookup":
      return lookup(term, context);
    case "pairs":
      return pairs(term, context);
    case "patterns":
      return patterns(term, context);
    case "linear":
      return linear(term, context);
    case "words":
      return words(term, context);
    case "discriminant":
      return discriminant(term, context);
    case "quadratic":
      return quadratic(term, context);
    case "student":
      return student(term, context);
  }
}
