// What a text column adds to a blend: three views of one table, which counts the documents that have each token.

import type { WordOptions } from "../../data/text/options.js";
import { complement } from "../counts/complement.js";
import { multinomial } from "../counts/multinomial.js";
import { type Encoding, type Term, term } from "../term.js";
import { damped } from "./damped.js";
import type { Document } from "./encoder.js";
import { type TokenParameters, tokenScorer } from "./token-scorer.js";
import { isPair, isToken, isWord, tokenEncoder } from "./tokens.js";
import { pruneWords } from "./word-choice.js";
import { type WordCounts, wordCounts } from "./word-counts.js";

export type TextTerm = Term<readonly Document[], Document>;

/** The terms share an encoder and a statistic. They ignore `analyzer`, `ngramRange` and `binary`. */
export function textTerms(name: string, options: WordOptions): Record<"words" | "wordPairs" | "complement", TextTerm> {
  const encoder = tokenEncoder(options);
  const encoding: Encoding = { tokenizing: { ...options, analyzer: "word", ngramRange: [1, 2] }, once: true };
  const statistic = wordCounts();
  const prune = (totals: WordCounts): WordCounts => pruneWords(totals, options);

  function view(label: string, likelihood: ReturnType<typeof damped>): TextTerm {
    const feature = `${name} (${label})`;
    const parts = term([name], encoder, statistic, likelihood, (parameters: TokenParameters) =>
      tokenScorer(parameters, feature),
    );
    return { ...parts, title: name, indivisible: true, prune, encoding };
  }

  return {
    words: view("words", damped(multinomial(0.1), isWord, options, { describes: true })),
    wordPairs: view("word pairs", damped(multinomial(0.1), isPair, options)),
    complement: view("complement", damped(complement(1, false), isToken, options)),
  };
}
