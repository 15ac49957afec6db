// The tokeniser's kinds of character, for engines whose regular expressions cannot name them.

import { classify } from "../../../data/text/spelling.js";
import { LETTER, MARK, SYLLABLE, UNSPACED } from "../../../engine/text/contract.js";
import { EMOJI, KOREAN_SYLLABLES, RESPELLINGS } from "../../../parameters/tokens.js";

/** A word in lower-case ASCII text. */
export const ASCII_WORD = "[0-9a-z_]{2,}";

/** Planes 4 to 13 are empty, and 15 and 16 are private. */
const ASSIGNED = [
  [0x80, 0x40000],
  [0xe0000, 0xe1000],
];

export interface WordPatterns {
  /** A word, or a stretch of a script that is written without spaces. */
  readonly run: string;
  /** Matches a run of the second kind, whose words are its pairs of characters. */
  readonly unspaced: string;
}

let patterns: WordPatterns | undefined;

export function wordPatterns(): WordPatterns {
  if (!patterns) {
    const unspaced = `[${rangesOf(UNSPACED)}]`;
    const run = `${unspaced}[${rangesOf(UNSPACED, MARK)}]*|[0-9a-z_${rangesOf(LETTER, SYLLABLE, MARK)}]{2,}`;
    patterns = { run, unspaced: `^${unspaced}` };
  }
  return patterns;
}

/** The arguments with which an engine finds the runs in a lower-case text: the text as it is split, and the pattern. */
export function runSearch(lowered: string, run: string, legacy?: boolean): [text: string, pattern: string] {
  if (legacy) return [lowered, run];
  const respelt = RESPELLINGS.reduce((text, [from, to]) => `replace(${text}, '${from}', '${to}')`, lowered);
  return [respelt, `${run}|[${EMOJI}${KOREAN_SYLLABLES}]`];
}

/** The characters of these kinds outside ASCII, as the inside of a bracket expression. */
function rangesOf(...kinds: number[]): string {
  const belongs = (point: number): boolean => kinds.includes(classify(String.fromCodePoint(point)));
  let ranges = "";
  for (const [start, end] of ASSIGNED) {
    for (let point = start; point < end; point++) {
      if (!belongs(point)) continue;
      const first = point;
      while (belongs(point + 1)) point++;
      ranges += String.fromCodePoint(...(point > first ? [first, 0x2d, point] : [first]));
    }
  }
  return ranges;
}
