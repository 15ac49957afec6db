import { fail, show } from "../../errors.js";
import { Vocabulary } from "./vocabulary.js";

export interface TokenOptions {
  /** What a term is made of: words (the default), characters, or characters within word boundaries. */
  readonly analyzer?: "word" | "char" | "char_wb";
  /** The least and the most words or characters in a term. Default `[1, 1]`. */
  readonly ngramRange?: readonly [number, number];
  /** Splits normalised, lower-cased text into words, in place of the built-in rule. */
  readonly tokenizer?: (text: string) => readonly string[];
  /** Words to drop before n-grams are formed, in any case. */
  readonly stopWords?: readonly string[] | null;
}

/** @internal */
export interface Tokenizing extends TokenOptions {
  /** The tokenizer gets the text as it is. */
  readonly verbatim?: boolean;
}

/** @internal */
export function normalize(document: string): string {
  return document.normalize("NFKC").toLowerCase();
}

/**
 * Each word as a normalised text has it, and also as it is given, which is how a custom tokenizer may return it.
 * @internal
 */
export function stopList(words: readonly string[]): Vocabulary {
  const list = new Vocabulary();
  for (const word of words) for (const spelling of [normalize(word), word]) list.codeOf(spelling, true);
  return list;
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

/** @internal */
export function customWords(words: unknown): string[] {
  return wordsOf(words).filter(Boolean);
}

/** Takes a text's units, which are its words or its characters, and counts their n-grams. */
export interface UnitCounter {
  /** How many units the last text has. */
  readonly units: number;
  /** Splits by the built-in rule. Only text that is not ASCII needs `normalize`, as the kernel folds the rest. */
  splitWords(document: string, normalize: (document: string) => string): void;
  splitCharacters(text: string): void;
  /** Takes words that are already split. */
  setWords(words: readonly string[]): void;
  /** Takes these out of the last words, and closes the gaps. */
  dropWords(unwanted: Vocabulary): void;
  /** Adds to the row every term of `n` neighbouring units. */
  count(n: number): void;
}

/**
 * Adds a document's terms to the counter's row, as scikit-learn's `CountVectorizer` finds them in English. `stop`
 * is the `stopList` of the options.
 * @internal
 */
export function countDocument(counter: UnitCounter, document: string, options: Tokenizing, stop?: Vocabulary): void {
  const { analyzer, ngramRange: [least, most] = [1, 1], tokenizer, verbatim } = options;
  if (analyzer === "char_wb") {
    for (const word of normalize(document).match(/\S+/g) ?? []) {
      counter.splitCharacters(` ${word} `);
      for (let n = Math.min(least, counter.units); n <= most; n++) counter.count(n);
    }
    return;
  }
  if (analyzer === "char") counter.splitCharacters(normalize(document).replace(/\s\s+/g, " "));
  else if (tokenizer) counter.setWords(customWords(tokenizer(verbatim ? document : normalize(document))));
  else counter.splitWords(document, normalize);
  if (stop) counter.dropWords(stop);
  for (let n = least; n <= most; n++) counter.count(n);
}
