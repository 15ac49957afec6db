import { addCount } from "./linear.js";
import type { EmptyRow, WordsTerm } from "./shapes.js";
import { rowsOf } from "./tables.js";
import { addRow, type Tally } from "./tally.js";
import { countWords } from "./tokens.js";

/** What an explanation calls the words that a document lacks. */
export const ABSENT_WORDS = "(absent words)";

export function scoreWords(term: WordsTerm, tally: Tally): void {
  const { column, tokenizing, words, absence, unknown, damping } = term;
  const { row, sums, shareOf } = tally;
  if (Number.isNaN(row[column])) return;
  tally.counted ??= new Map();
  const counts = tally.counted.get(tokenizing) ?? countWords(String(row[column]), tokenizing);
  tally.counted.set(tokenizing, counts);

  const picks: number[] = [];
  for (const word of counts.keys()) picks.push(words.get(word) ?? -1);
  const offsets = absence && rowsOf(absence.offsets, new Int32Array(picks), sums.length);
  const factor = damping ? dampedBy(damping, picks.filter((picked) => picked >= 0).length) : 1;
  // Weights are fetched a word at a time, as a table for the document costs more to allocate than to fill.
  const pick = new Int32Array(1);
  const weights = new Float64Array(sums.length);
  let i = 0;
  counts.forEach((count, word) => {
    pick[0] = picks[i];
    if (pick[0] >= 0) {
      const own = offsets?.subarray(i * sums.length);
      addCount(
        shareOf?.(column, word) ?? sums,
        rowsOf(term.weights, pick, sums.length, weights),
        own,
        0,
        factor * count,
      );
    } else if (unknown) addRow(shareOf?.(column, word) ?? sums, unknown, 0, count);
    i++;
  });
  if (absence && offsets) addAbsent(shareOf?.(column, ABSENT_WORDS) ?? sums, absence, offsets);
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
