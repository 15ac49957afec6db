// A text's tokens are its words and its pairs of neighbouring words. One table counts the documents that have each.

import { indicesWhere } from "../../data/take.js";
import { customWords, type TokenOptions } from "../../data/text/tokenizer.js";
import type { Vocabulary } from "../../data/text/vocabulary.js";
import { wordEncoder } from "../encoders/words.js";
import type { FeatureCounts, HeldFeatures } from "../feature-counts.js";
import { type WordCounts, wordFeatures } from "../word-counts.js";

/** Whether a token, known by its code in a vocabulary, is of some kind. */
export type TokenKind = (vocabulary: Vocabulary, code: number) => boolean;

export const isWord: TokenKind = (vocabulary, code) => !vocabulary.hasSpace(code);
export const isPair: TokenKind = (vocabulary, code) => vocabulary.hasSpace(code);
export const isToken: TokenKind = () => true;

/** Normalised text never has one, so it can stand for a space within a word, which would otherwise pass for a pair. */
const NO_BREAK_SPACE = "\u00a0";

export function tokenEncoder({ tokenizer }: TokenOptions): ReturnType<typeof wordEncoder> {
  const unbroken: TokenOptions["tokenizer"] =
    tokenizer && ((text) => customWords(tokenizer(text)).map((word) => word.replaceAll(" ", NO_BREAK_SPACE)));
  return wordEncoder({ ngramRange: [1, 2], tokenizer: unbroken }, true, false);
}

/** The tokens of one kind, as if no others had been counted. */
export function tokenFeatures(totals: WordCounts, kind: TokenKind): FeatureCounts {
  if (kind === isToken) return wordFeatures(totals);
  const { classes, counts, size, vocabulary } = totals;
  const codes = indicesWhere(size, (code) => kind(vocabulary, code) && totals.has(code));
  const classTotals = new Float64Array(classes);
  for (const code of codes) for (let c = 0; c < classes; c++) classTotals[c] += counts[code * classes + c];
  return { totals, features: codes.length, classTotals, list: () => codes, areWords: true, gapOf: () => size };
}

/** A held row's tokens of one kind. */
export function heldTokens(row: HeldFeatures, vocabulary: Vocabulary, kind: TokenKind): HeldFeatures {
  const indices = row.indices.filter((code) => kind(vocabulary, code));
  const gone = row.gone.filter((code) => kind(vocabulary, code));
  return { indices, counts: indices.map(() => 1), gone, length: indices.length + gone.length };
}
