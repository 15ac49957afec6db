// Terms that weigh counts: of columns, or of a document's words.

import { fail } from "../../../../errors.js";
import type { LinearTerm } from "../../../../parameters/shapes.js";
import { keysIn, type TabulatedWords } from "../../../parameters.js";
import type { Dialect } from "../../dialects/dialects.js";
import { termsOf, wordsCell } from "../../source/values.js";
import { ofClass, TINY } from "./arithmetic.js";
import type { Addends, Context } from "./context.js";

export function linear({ columns: used, threshold, weights, offsets }: LinearTerm, context: Context): Addends {
  const { dialect, inputs, steps, columns, classes } = context;
  const counts = used.map((j) => {
    const x = inputs.number(columns[j]);
    if (threshold !== undefined) {
      const edge = dialect.double(threshold);
      return steps.define(
        "count",
        `CASE WHEN ${x} > ${edge} THEN ${dialect.double(1)} WHEN ${x} <= ${edge} THEN 0 END`,
      );
    }
    if (!dialect.throwsOnUnderflow) return x;
    // The smallest count can still rule a class out, so it must not become 0.
    return steps.define("count", `CASE WHEN ${x} > 0 THEN greatest(${x}, ${dialect.double(TINY)}) ELSE ${x} END`);
  });
  return (c) =>
    counts.map((count, j) => {
      const at = j * classes + c;
      return scoreCount(dialect, count, weights[at], offsets?.[at] ?? 0);
    });
}

function scoreCount(dialect: Dialect, count: string, weight: number, offset: number): string {
  const impossible = dialect.double(-Infinity);
  const slope = weight === -Infinity || Math.abs(weight) < TINY ? 0 : weight;
  const intercept = offset === -Infinity || offset === 0 ? "" : ` + ${dialect.double(offset)}`;
  const score = `COALESCE(${count} * ${dialect.double(slope)}${intercept}, 0)`;
  const faults = [weight === -Infinity && `${count} > 0`, offset === -Infinity && `${count} < 1`].filter(Boolean);
  return faults.length > 0 ? `CASE WHEN ${faults.join(" OR ")} THEN ${impossible} ELSE ${score} END` : score;
}

/** A document becomes an array of positions in the vocabulary, so that no row is split, joined or grouped. */
export function words(term: TabulatedWords, context: Context): Addends {
  const { dialect, inputs, steps, columns, classes } = context;
  const { tokenizing, damping } = term;
  if (term.unknown) {
    fail("INVALID_OPTION", 'The text model "bayes" splits words in JavaScript, and cannot run in a database.');
  }
  const document = inputs.text(columns[term.column]);
  const split = inputs.shared.define("words", wordsCell(dialect, document, tokenizing));
  const vocabulary = keysIn(term.words);
  if (vocabulary.length === 0) return () => [];
  const terms = inputs.shared.define("terms", termsOf(dialect, split, tokenizing));
  const found = steps.define("found", dialect.positionsOf(vocabulary, terms));
  const total = (values: readonly number[]): string => `COALESCE(${dialect.sumAt(values, found)}, 0)`;
  const known = `CAST(greatest(${dialect.length(found)}, 1) AS ${dialect.types.double})`;

  /** Each word's offset counts, whether or not the document has it. */
  function absences(offsets: readonly number[]): string {
    const needs = offsets.map((offset) => Number(offset === -Infinity));
    const needed = needs.reduce((a, b) => a + b);
    const finite = offsets.reduce((score, offset) => (offset === -Infinity ? score : score + offset), 0);
    const unmet = needed > 0 ? ` WHEN ${total(needs)} < ${needed} THEN ${dialect.double(-Infinity)}` : "";
    return `CASE WHEN ${document} IS NULL THEN 0${unmet} ELSE ${dialect.double(finite)} END`;
  }

  return (c) => {
    const present = total(ofClass(term.weights, classes, c).map((score) => score * (damping ?? 1)));
    const score = damping === undefined ? present : `${present} / sqrt(${known})`;
    return term.absence ? [score, absences(ofClass(term.absence.offsets, classes, c))] : [score];
  };
}
