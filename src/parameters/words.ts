import { addCount } from "./linear.js";
import type { EmptyRow, WordsTerm } from "./shapes.js";
import { rowsOf } from "./tables.js";
import { addRow, type Tally } from "./tally.js";
import { countWords } from "./tokens.js";

/** What an explanation calls the words that a document lacks. */
export const ABSENT_WORDS = "(absent words)";

export function scoreWords(term: WordsTerm, tally: Tally): void {
  const { column, tokenizing } = term;
  const { row, sums, shareOf } = tally;
  if (Number.isNaN(row[column])) return;
  tally.counted ??= new Map();
  const counts = tally.counted.get(tokenizing) ?? countWords(String(row[column]), tokenizing);
  tally.counted.set(tokenizing, counts);
  const words = [...counts.keys()];
  const picks = words.map((word) => term.words.get(word) ?? -1);
  addWords(term, picks, [...counts.values()], sums, shareOf && ((i) => shareOf(column, words[i] ?? ABSENT_WORDS)));
}

/**
 * Adds the scores of a document's words, each of which picks a row of the term, or -1. In an explanation, `shareOf` gives
 * the sums for one of them, or past the last for the absent words.
 */
export function addWords(
  term: WordsTerm,
  picks: readonly number[],
  counts: readonly number[],
  sums: Float64Array,
  shareOf?: (i: number) => Float64Array,
): void {
  const { absence, unknown, damping } = term;
  const offsets = absence && rowsOf(absence.offsets, new Int32Array(picks), sums.length);
  const factor = damping ? dampedBy(damping, picks.filter((picked) => picked >= 0).length) : 1;
  // Weights are fetched a word at a time, as a table for the document costs more to allocate than to fill.
  const pick = new Int32Array(1);
  const weights = new Float64Array(sums.length);
  for (let i = 0; i < picks.length; i++) {
    pick[0] = picks[i];
    if (picks[i] >= 0) {
      rowsOf(term.weights, pick, sums.length, weights);
      addCount(shareOf?.(i) ?? sums, weights, offsets?.subarray(i * sums.length), 0, factor * counts[i]);
    } else if (unknown) addRow(shareOf?.(i) ?? sums, unknown, 0, counts[i]);
  }
  if (absence && offsets) addAbsent(shareOf?.(picks.length) ?? sums, absence, offsets);
}

/** What multiplies the sum of a damped term, in a document that has `known` of its words. */
export function dampedBy(damping: number, known: number): number {
  return damping / Math.sqrt(Math.max(known, 1));
}

/** Adds the offsets of all the features but those `present`, whose offsets these are. */
function addAbsent(sums: Float64Array, empty: EmptyRow, present: Float64Array): void {
  for (let c = 0; c < sums.length; c++) {
    let score = empty.score[c];
    let needed = empty.needed[c];
    for (let at = c; at < present.length; at += sums.length) {
      const offset = present[at];
      if (offset === -Infinity) needed--;
      else score -= offset;
    }
    sums[c] += needed > 0 ? -Infinity : score;
  }
}
