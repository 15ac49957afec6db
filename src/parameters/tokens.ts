// From a document to its words. Kernels count them as bytes, and `countWords` as strings.

import type { Tokenizing } from "./shapes.js";

/** Takes a text's units, which are its words or its characters, and counts their n-grams. */
export interface UnitCounter {
  /** Splits a document, which is not yet normalised, by the built-in rule. */
  splitWords(document: string, legacy?: boolean): void;
  /** Returns how many characters there are. */
  splitCharacters(text: string): number;
  /** Takes words that are already split. */
  setWords(words: readonly string[]): void;
  /** Takes the stop words out of the last words, and closes the gaps. */
  dropStopWords(): void;
  /** Counts every run of `n` neighbouring units. */
  count(n: number): void;
}

export function normalize(document: string): string {
  return document.normalize("NFKC").toLowerCase();
}

/** Turkish has two letters i, whose capitals lower-case to other letters. U+FE0F only asks for an emoji in colour. */
export const RESPELLINGS = [
  ["i\u0307", "i"],
  ["\u0131", "i"],
  ["\ufe0f", ""],
];

/** A document as the built-in rule splits it. */
export function respell(document: string, legacy?: boolean): string {
  const text = normalize(document);
  return legacy ? text : RESPELLINGS.reduce((spelt, [from, to]) => spelt.replaceAll(from, to), text);
}

/** Each stop word as a normalised text has it, and also as it is given, which is how a custom tokenizer may return it. */
export function stopSpellings({ stopWords, tokenizer, legacyWords }: Tokenizing): string[] {
  return stopWords?.flatMap((word) => [tokenizer ? normalize(word) : respell(word, legacyWords), word]) ?? [];
}

/**
 * In the `bayes` package, a word is digits, round brackets, plus signs, and all from "A" to Cyrillic "я" but the
 * no-break space.
 */
export const BETWEEN_WORDS = /[^\d()+A-\u009f\u00a1-\u044f]+/;

/** Text that starts or ends between words has an empty word. We have none, so each blank word gains a space. */
export function keyOfWord(word: string): string {
  return /^ *$/.test(word) ? `${word} ` : word;
}

/** Counts a document's words, as scikit-learn's `CountVectorizer` finds them in English. */
export function countDocument(counter: UnitCounter, document: string, tokenizing: Tokenizing): void {
  const { analyzer, ngramRange: [least, most] = [1, 1], tokenizer, verbatim, stopWords } = tokenizing;
  if (analyzer === "char_wb") {
    for (const word of normalize(document).match(/\S+/g) ?? []) {
      for (let n = Math.min(least, counter.splitCharacters(` ${word} `)); n <= most; n++) counter.count(n);
    }
    return;
  }
  if (analyzer === "char") counter.splitCharacters(normalize(document).replace(/\s\s+/g, " "));
  else if (tokenizer) counter.setWords(tokenizer(verbatim ? document : normalize(document)));
  else if (verbatim) counter.setWords(document.split(BETWEEN_WORDS).map(keyOfWord));
  else counter.splitWords(document, tokenizing.legacyWords);
  if (stopWords?.length) counter.dropStopWords();
  for (let n = least; n <= most; n++) counter.count(n);
}

/** The characters of words, as the inside of a pattern's brackets. The underscore counts too. */
export const IN_WORD = "\\p{L}\\p{M}\\p{N}";
/** Scripts written without spaces, with the length and repeat marks that Japanese shares. */
export const UNSPACED_SCRIPTS =
  "\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Thai}\\p{sc=Laoo}\\p{sc=Khmr}\\p{sc=Mymr}\u30fc\u3006";

/** Emoji and other pictures, less skin tones. They are ranges, so that every engine agrees whatever its Unicode. */
export const EMOJI =
  "\u231a\u231b\u23e9-\u23fa\u2600-\u2767\u2794-\u27bf\u2b50\u2b55\u{1f1e6}-\u{1f1ff}\u{1f300}-\u{1f3fa}\u{1f400}-\u{1faff}";
export const KOREAN_SYLLABLES = "\uac00-\ud7a3";

let anyWord: RegExp | undefined;

/**
 * A word is a run of two or more letters and marks, an emoji, or a Korean syllable that stands alone. A run in a script
 * without spaces gives each pair of neighbours instead, or its only character.
 */
function wordsIn(document: string, legacy?: boolean): string[] {
  if (!/[^ -~\t-\r]/.test(document)) return document.toLowerCase().match(/\w\w+/g) ?? [];
  const unspaced = `(?=[${IN_WORD}])[${UNSPACED_SCRIPTS}]`;
  const spaced = `(?:(?![${UNSPACED_SCRIPTS}])[${IN_WORD}_]){2,}`;
  anyWord ??= new RegExp(`(${unspaced}(?:${unspaced}|\\p{M})*)|${spaced}|([${EMOJI}${KOREAN_SYLLABLES}])`, "gu");
  const words: string[] = [];
  for (const [word, run, single] of respell(document, legacy).matchAll(anyWord)) {
    if (single && legacy) continue;
    const characters = run ? [...run] : [word];
    if (characters.length === 1) words.push(word);
    for (let i = 1; i < characters.length; i++) words.push(characters[i - 1] + characters[i]);
  }
  return words;
}

const stopSets = /* @__PURE__ */ new WeakMap<Tokenizing, Set<string>>();

/** How often a document has each word, in order of arrival. */
export function countWords(document: string, tokenizing: Tokenizing): Map<string, number> {
  const counts = new Map<string, number>();
  let units: readonly string[] = [];
  let glue = " ";
  const counter: UnitCounter = {
    splitWords: (text, legacy) => counter.setWords(wordsIn(text, legacy)),
    splitCharacters(text) {
      [units, glue] = [[...text], ""];
      return units.length;
    },
    setWords(words) {
      units = words;
    },
    dropStopWords() {
      const stop = stopSets.get(tokenizing) ?? new Set(stopSpellings(tokenizing));
      stopSets.set(tokenizing, stop);
      units = units.filter((word) => !stop.has(word));
    },
    count(n) {
      for (let i = 0; i + n <= units.length; i++) {
        const word = n === 1 ? units[i] : units.slice(i, i + n).join(glue);
        counts.set(word, tokenizing.binary ? 1 : (counts.get(word) ?? 0) + 1);
      }
    },
  };
  countDocument(counter, document, tokenizing);
  return counts;
}
