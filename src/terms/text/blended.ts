// What a text column adds to a blend: three views of one table, which counts the documents that have each token.

import type { WordOptions } from "../../data/text/options.js";
import { complement } from "../counts/complement.js";
import type { FeatureLikelihood } from "../counts/feature-likelihood.js";
import { multinomial } from "../counts/multinomial.js";
import { type Term, term } from "../term.js";
import { damped } from "./damped.js";
import { type Document, wordEncoder } from "./encoder.js";
import { dampedScorers } from "./token-scorer.js";
import { isPair, isToken, isWord, type TokenKind, tokensOf } from "./tokens.js";
import { pruneWords } from "./word-choice.js";
import { type WordCounts, wordCounts } from "./word-counts.js";

type TextTerm = Term<readonly Document[]>;

/** The terms share an encoder and a statistic. They ignore `analyzer`, `ngramRange` and `binary`. */
export function textTerms(name: string, options: WordOptions): Record<"words" | "word pairs" | "complement", TextTerm> {
  const tokenizing = tokensOf(options);
  const [encode, statistic] = [wordEncoder(tokenizing), wordCounts()];
  const prune = (totals: WordCounts): WordCounts => pruneWords(totals, options);

  function view(smoothed: (alpha: number) => FeatureLikelihood, alpha: number, kind: TokenKind): TextTerm {
    const likelihood: FeatureLikelihood = (counts, context) => smoothed(alpha * context.unit)(counts, context);
    const estimate = damped(likelihood, kind, tokenizing, options, { describes: kind === isWord });
    const parts = term([name], encode, statistic, estimate, dampedScorers);
    return { ...parts, title: name, indivisible: true, prune, encoding: { tokenizing } };
  }

  return {
    words: view(multinomial, 0.1, isWord),
    "word pairs": view(multinomial, 0.1, isPair),
    complement: view((alpha) => complement(alpha, false), 1, isToken),
  };
}
