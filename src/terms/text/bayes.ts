// Text as the `bayes` package reads and scores it, so that a classifier from there keeps its predictions. It is the
// multinomial, but words keep their case, and one that was never learned scores as a word with no count.

import { type TokenOptions, wordsOf } from "../../data/text/tokenizer.js";
import type { Tokenizing } from "../../parameters/shapes.js";
import { keyOfWord } from "../../parameters/tokens.js";
import { logFrequency } from "../counts/frequencies.js";
import { multinomial } from "../counts/multinomial.js";
import { type Term, term } from "../term.js";
import { type Document, wordEncoder } from "./encoder.js";
import { KnownWords, wordsShape } from "./known-words.js";
import { wordScorers } from "./scorer.js";
import { wordCounts, wordFeatures } from "./word-counts.js";

export function bayesTerm({ alpha, tokenizer }: TokenOptions & { alpha: number }): Term<readonly Document[]> {
  const tokenizing: Tokenizing = {
    tokenizer: tokenizer && ((text) => wordsOf(tokenizer(text)).map(keyOfWord)),
    verbatim: true,
  };
  const likelihood = multinomial(alpha);
  const parts = term(
    undefined,
    wordEncoder(tokenizing),
    wordCounts(),
    ([totals], context) => {
      const counts = wordFeatures(totals);
      const unknown = totals.margins().totals.map((total) => logFrequency(0, total, alpha, counts.features || 1));
      return {
        parameters: () => ({
          ...wordsShape(likelihood(counts, context).parameters(), new KnownWords(totals), tokenizing, context),
          unknown,
        }),
        describe: () => [{ kind: "terms", ...totals.extract(Array.from(counts.list())) }],
      };
    },
    wordScorers,
  );
  return { ...parts, title: "text", indivisible: true, encoding: { tokenizing } };
}
