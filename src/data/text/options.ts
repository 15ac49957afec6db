import type { TokenOptions } from "./tokenizer.js";

/** Which of the counted words are features. An n-gram is a word too, and a count is weighted and over all classes. */
export interface WordLimits {
  /** Leaves out the words that were counted fewer times than this. */
  readonly minCount?: number | null;
  /** Keeps only this many words, the most counted. Among equals, those first by code point are kept. */
  readonly maxFeatures?: number | null;
}

/** How a text becomes features. */
export interface WordOptions extends TokenOptions, WordLimits {
  /** Counts a word once in a document, however often it occurs there. Default `false`. */
  readonly binary?: boolean;
}
