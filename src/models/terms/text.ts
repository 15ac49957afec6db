// What a text column adds to a blend: three views of one table, which counts the documents that have each token.

import type { TokenOptions } from "../../data/text/tokenizer.js";
import { damped } from "../../likelihoods/blend/damped.js";
import { complement } from "../../likelihoods/complement.js";
import { multinomial } from "../../likelihoods/multinomial.js";
import { type TokenParameters, tokenScorer } from "../../scoring/blend/tokens.js";
import { isPair, isToken, isWord, tokenEncoder } from "../../statistics/blend/tokens.js";
import type { Document } from "../../statistics/encoders/words.js";
import { wordCounts } from "../../statistics/word-counts.js";
import { type Term, term } from "./term.js";

export type TextTerm = Term<readonly Document[], Document>;

/** The terms share an encoder and a statistic. Of the options, only `tokenizer` and `stopWords` count. */
export function textTerms(name: string, options: TokenOptions): Record<"words" | "wordPairs" | "complement", TextTerm> {
  const encoder = tokenEncoder(options);
  const statistic = wordCounts();

  function view(label: string, likelihood: ReturnType<typeof damped>): TextTerm {
    const feature = `${name} (${label})`;
    const parts = term([name], encoder, statistic, likelihood, (parameters: TokenParameters) =>
      tokenScorer(parameters, feature),
    );
    return { ...parts, title: name, indivisible: true };
  }

  return {
    words: view("words", damped(multinomial(0.1), isWord, { describes: true })),
    wordPairs: view("word pairs", damped(multinomial(0.1), isPair)),
    complement: view("complement", damped(complement(1, false), isToken)),
  };
}
