import { fail, show } from "../errors.js";

export interface TokenOptions {
  /** What a term is made of: words (the default), characters, or characters within word boundaries. */
  readonly analyzer?: "word" | "char" | "char_wb";
  /** The least and the most words or characters in a term. Default `[1, 1]`. */
  readonly ngramRange?: readonly [number, number];
  /** Splits normalised, lower-cased text into words, in place of the built-in rule. */
  readonly tokenizer?: (text: string) => readonly string[];
}

const ASCII = /^[\0-\x7f]*$/;
const ASCII_WORD = /\w{2,}/g;
const RUN = /[\p{L}\p{M}\p{N}_]+/gu;
/** Captures a stretch in scripts written without spaces, with the length and repeat marks that Japanese shares. */
const UNSPACED = /((?:[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー〆]\p{M}*)+)/u;

function unicodeWords(text: string): string[] {
  const words: string[] = [];
  for (const run of text.match(RUN) ?? []) {
    // Splitting on a capture alternates spaced and unspaced stretches.
    for (const [i, stretch] of run.split(UNSPACED).entries()) {
      if (i % 2 === 0) {
        if (stretch.length > 2 || Array.from(stretch).length === 2) words.push(stretch);
        continue;
      }
      const characters = Array.from(stretch);
      if (characters.length === 1) words.push(stretch);
      for (let at = 1; at < characters.length; at++) words.push(characters[at - 1] + characters[at]);
    }
  }
  return words;
}

/** `null` is how a regular expression finds nothing. A promise would otherwise pass for an empty list. */
function customWords(words: unknown): string[] {
  if (words === null) return [];
  if (!(Symbol.iterator in Object(words) || typeof Object(words).length === "number")) {
    const found = words instanceof Promise ? "a promise" : show(words);
    fail("INVALID_OPTION", `The tokenizer must return an array of words, but returned ${found}.`);
  }
  return Array.from(words as Iterable<unknown>, String).filter(Boolean);
}

function ngrams(units: readonly string[], least: number, most: number, glue: string): readonly string[] {
  if (most === 1) return units;
  const terms: string[] = [];
  for (let n = least; n <= most; n++) {
    for (let at = 0; at + n <= units.length; at++) terms.push(units.slice(at, at + n).join(glue));
  }
  return terms;
}

/**
 * Turns a document into its terms, as scikit-learn's `CountVectorizer` does on English.
 * @internal
 */
export function analyzerFor(options: TokenOptions): (document: string) => readonly string[] {
  const { analyzer = "word", ngramRange: [least, most] = [1, 1], tokenizer } = options;
  return (document) => {
    const ascii = ASCII.test(document);
    const text = (ascii ? document : document.normalize("NFKC")).toLowerCase();
    if (analyzer === "char") return ngrams(Array.from(text.replace(/\s\s+/g, " ")), least, most, "");
    if (analyzer === "char_wb") {
      return (text.match(/\S+/g) ?? []).flatMap((word) => {
        const padded = Array.from(` ${word} `);
        return ngrams(padded, Math.min(least, padded.length), most, "");
      });
    }
    if (tokenizer) return ngrams(customWords(tokenizer(text)), least, most, " ");
    return ngrams(ascii ? (text.match(ASCII_WORD) ?? []) : unicodeWords(text), least, most, " ");
  };
}
