// The tokeniser's kinds of character, for engines whose regular expressions cannot name them.

import { classify } from "../../../data/text/spelling.js";
import { LETTER, MARK, SYLLABLE, SYMBOL, UNSPACED } from "../../../engine/text/contract.js";
import { once } from "../../../once.js";
import { RESPELLINGS } from "../../../parameters/tokens.js";

/** A word in lower-case ASCII text. */
export const ASCII_WORD = "[0-9a-z_]{2,}";

/** Planes 4 to 13 are empty, and 15 and 16 are private. */
const ASSIGNED = [
  [0x80, 0x40000],
  [0xe0000, 0xe1000],
];

/** What JavaScript trims: in ASCII, and then outside it. */
export const BLANKS = " \t\n\v\f\r";
export const WIDE_BLANKS =
  "\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";

/** The first and the last of some consecutive code points. */
export type Range = readonly [number, number];

/**
 * A pattern, in pieces. A list of ranges stands inside brackets, for the characters outside ASCII that belong there.
 */
export type Pattern = readonly (string | readonly Range[])[];

interface WordPatterns {
  /** A word, or a stretch of a script that is written without spaces. */
  readonly run: Pattern;
  /** Matches a run of the second kind, whose words are its pairs of characters. */
  readonly unspaced: Pattern;
}

const kinds = once(() => ({
  unspaced: rangesOf(UNSPACED),
  goingOn: rangesOf(UNSPACED, MARK),
  spaced: rangesOf(LETTER, SYLLABLE, MARK),
  single: rangesOf(SYMBOL, SYLLABLE),
}));

export function wordPatterns(legacy?: boolean): WordPatterns {
  const { unspaced, goingOn, spaced, single } = kinds();
  const run = ["[", unspaced, "][", goingOn, "]*|[0-9a-z_", spaced, "]{2,}"];
  return { run: legacy ? run : [...run, "|[", single, "]"], unspaced: ["^[", unspaced, "]"] };
}

/** A pattern with its ranges written out. */
export function spelt(pattern: Pattern): string {
  const range = ([first, last]: Range): string =>
    String.fromCodePoint(...(last > first ? [first, 0x2d, last] : [first]));
  return pattern.map((piece) => (typeof piece === "string" ? piece : piece.map(range).join(""))).join("");
}

/** A lower-case text as the built-in rule splits it. `replace` writes one replacement. */
export function respelt(
  lowered: string,
  legacy?: boolean,
  replace = (text: string, from: string, to: string): string => `replace(${text}, '${from}', '${to}')`,
): string {
  return legacy ? lowered : RESPELLINGS.reduce((text, [from, to]) => replace(text, from, to), lowered);
}

/** The characters of these kinds outside ASCII. */
function rangesOf(...wanted: number[]): Range[] {
  const belongs = (point: number): boolean => wanted.includes(classify(String.fromCodePoint(point)));
  const ranges: Range[] = [];
  for (const [start, end] of ASSIGNED) {
    for (let point = start; point < end; point++) {
      if (!belongs(point)) continue;
      const first = point;
      while (belongs(point + 1)) point++;
      ranges.push([first, point]);
    }
  }
  return ranges;
}
