// The words that set each class apart, as a reader would know them.

import { featureName } from "../../parameters/explain.js";
import type { FrequencyDistribution } from "../../terms/likelihood.js";
import type { Series } from "./profile.js";
import type { Side } from "./views.js";

const MOST_WORDS = 8;
const LONGEST_JOINED = 12;

/** Scripts with no spaces are counted as overlapping pairs of characters. */
const PAIR = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}\p{scx=Lao}\p{scx=Khmer}\p{scx=Myanmar}]{2}$/u;

interface Word {
  readonly word: string;
  /** In the class, or in a document. */
  readonly count: number;
}

/**
 * Each class's words that add most to how far its counts diverge from those of all the other classes. `once` is what a
 * word counts for in an average row. One that a class has had only once says nothing of it.
 */
export function tellingWords(
  { rows, codes }: Side,
  { values, counts }: FrequencyDistribution,
  once: number,
): Series<string[]> {
  const classes = counts.length / values.length || 0;
  const [ofWord, ofClass] = [new Float64Array(values.length), new Float64Array(classes)];
  for (let at = 0; at < counts.length; at++) {
    ofWord[Math.floor(at / classes)] += counts[at];
    ofClass[at % classes] += counts[at];
  }
  const total = ofClass.reduce((a, b) => a + b, 0);
  const byClass = codes.map((c) => {
    if (!(ofClass[c] > 0)) return null;
    const gains: (Word & { gain: number })[] = [];
    for (let v = 0; v < values.length; v++) {
      const count = counts[v * classes + c];
      if (count < 1.5 * once) continue;
      const [own, others] = [count / ofClass[c], (ofWord[v] - count) / (total - ofClass[c]) || 0];
      if (own > others * (1 + 1e-9)) gains.push({ word: featureName(values[v]), count, gain: divergence(own, others) });
    }
    gains.sort((a, b) => b.gain - a.gain || (a.word < b.word ? -1 : 1));
    return firstWords(gains, MOST_WORDS);
  });
  return { rows, byClass };
}

/** A word's part in the Jensen-Shannon divergence, which stays finite for a word that only one side has. */
function divergence(own: number, others: number): number {
  const mean = (own + others) / 2;
  return own * Math.log(own / mean) + (others * Math.log(others / mean) || 0);
}

/** The first few. A pair of characters grows by the pairs that overlap it and are about as common, so that it is a word again. */
export function firstWords(ranked: readonly Word[], most: number): string[] {
  const pairs = new Set(ranked.filter(({ word }) => PAIR.test(word)));
  const words: string[] = [];
  for (const seed of ranked) {
    if (words.length === most) break;
    if (!PAIR.test(seed.word)) words.push(seed.word);
    else if (pairs.delete(seed)) words.push(grown(seed, pairs));
  }
  return words;
}

/** Takes the pairs that it uses out of the set. */
function grown({ word, count }: Word, pairs: Set<Word>): string {
  let characters = [...word];
  for (let length = 0; length < characters.length && characters.length < LONGEST_JOINED; ) {
    ({ length } = characters);
    for (const pair of pairs) {
      if (pair.count < 0.8 * count) continue;
      const [first, second] = pair.word;
      if (first === characters.at(-1)) characters = [...characters, second];
      else if (second === characters[0]) characters = [first, ...characters];
      else continue;
      pairs.delete(pair);
      break;
    }
  }
  return characters.join("");
}
