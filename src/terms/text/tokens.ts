// A text's tokens are its words and its pairs of neighbouring words. One table counts the documents that have each.

import { type TokenOptions, tokenizingOf } from "../../data/text/tokenizer.js";
import type { Vocabulary } from "../../data/text/vocabulary.js";
import type { Tokenizing } from "../../parameters/shapes.js";
import { stopSpellings } from "../../parameters/tokens.js";
import type { FeatureCounts, HeldFeatures } from "../counts/feature-counts.js";
import { someWords, type WordCounts, wordFeatures } from "./word-counts.js";

/** Whether a token, known by its code in a vocabulary, is of some kind. */
export type TokenKind = (vocabulary: Vocabulary, code: number) => boolean;

export const isWord: TokenKind = (vocabulary, code) => !vocabulary.hasSpace(code);
export const isPair: TokenKind = (vocabulary, code) => vocabulary.hasSpace(code);
export const isToken: TokenKind = () => true;

/** Normalised text never has one, so it can stand for a space within a word, which would otherwise pass for a pair. */
const NO_BREAK_SPACE = "\u00a0";

function unbroken(word: string): string {
  return word.replaceAll(" ", NO_BREAK_SPACE);
}

/** Finds each token once in a document. */
export function tokensOf(options: TokenOptions): Tokenizing {
  const { tokenizer } = tokenizingOf(options);
  return {
    analyzer: "word",
    ngramRange: [1, 2],
    tokenizer: tokenizer && ((text) => tokenizer(text).map(unbroken)),
    stopWords: tokenizer ? stopSpellings(options).map(unbroken) : options.stopWords,
    legacyWords: options.legacyWords,
    binary: true,
  };
}

/** The tokens of one kind, among any that are `kept`, as if no others had been counted. */
export function tokenFeatures(totals: WordCounts, kind: TokenKind, kept?: Uint8Array): FeatureCounts {
  if (kept) return someWords(totals, (code) => kept[code] === 1 && kind(totals.vocabulary, code));
  if (kind === isToken) return wordFeatures(totals);
  return someWords(totals, (code) => kind(totals.vocabulary, code) && totals.has(code));
}

/** A held row's tokens of one kind. */
export function heldTokens(row: HeldFeatures, vocabulary: Vocabulary, kind: TokenKind): HeldFeatures {
  const indices = row.indices.filter((code) => kind(vocabulary, code));
  const gone = row.gone.filter((code) => kind(vocabulary, code));
  const joined = row.joined?.filter((code) => kind(vocabulary, code));
  return { indices, counts: indices.map(() => 1), gone, joined, length: indices.length + (joined ? 0 : gone.length) };
}
