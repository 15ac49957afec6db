import { fail, show } from "../../errors.js";
import type { Tokenizing } from "../../parameters/shapes.js";

export interface TokenOptions {
  /** What a term is made of: words (the default), characters, or characters within word boundaries. */
  readonly analyzer?: "word" | "char" | "char_wb";
  /** The least and the most words or characters in a term. Default `[1, 1]`. */
  readonly ngramRange?: readonly [number, number];
  /** Splits normalised, lower-cased text into words, in place of the built-in rule. */
  readonly tokenizer?: (text: string) => readonly string[];
  /** Words to drop before n-grams are formed, in any case. */
  readonly stopWords?: readonly string[] | null;
  /** Splits words as models in files of versions 1 and 2 do, which open with this set. Default `false`. */
  readonly legacyWords?: boolean;
}

/**
 * `null` is how a regular expression finds nothing. A promise would otherwise pass for an empty list.
 * @internal
 */
export function wordsOf(words: unknown): string[] {
  if (words === null) return [];
  if (!(Symbol.iterator in Object(words) || typeof Object(words).length === "number")) {
    const found = words instanceof Promise ? "a promise" : show(words);
    fail("INVALID_OPTION", `The tokenizer must return an array of words, but returned ${found}.`);
  }
  return Array.from(words as Iterable<unknown>, String);
}

/**
 * The options as scorers and encoders take them. A custom tokenizer's results are checked, and its empty words dropped.
 * @internal
 */
export function tokenizingOf(
  { analyzer, ngramRange, tokenizer, stopWords, legacyWords }: TokenOptions,
  binary?: boolean,
): Tokenizing {
  const checked = tokenizer && ((text: string): string[] => wordsOf(tokenizer(text)).filter(Boolean));
  return { analyzer, ngramRange, tokenizer: checked, stopWords, legacyWords, binary };
}
