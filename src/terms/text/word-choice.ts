// The words that `minCount` and `maxFeatures` keep. They are chosen from raw counts each time that parameters are
// derived, so the counts still merge, and each fold chooses from its own training rows.

import { indicesWhere } from "../../data/take.js";
import type { WordLimits } from "../../data/text/options.js";
import { Vocabulary } from "../../data/text/vocabulary.js";
import { WordCounts } from "./word-counts.js";

/**
 * Rounds to 33 bits, by Veltkamp's splitting. Sums of fractional weights differ in their last bits with the order of
 * the rows, which must not break a tie or cross a limit.
 */
function rounded(total: number): number {
  const scaled = total * (2 ** 20 + 1);
  return scaled - (scaled - total);
}

/** Returns nothing if no limit is set. The choice holds only until the totals change. */
export function chooseWords(totals: WordCounts, { minCount, maxFeatures }: WordLimits): WordChoice | undefined {
  return minCount || maxFeatures ? new WordChoice(totals, minCount ?? 0, maxFeatures ?? Infinity) : undefined;
}

/** The counts of the chosen words alone, and of missing documents, in a vocabulary of their own. */
export function pruneWords(totals: WordCounts, limits: WordLimits): WordCounts {
  const kept = chooseWords(totals, limits)?.kept;
  if (!kept) return totals;
  const { gap, size } = totals;
  const { values, counts } = totals.extract(Array.from(indicesWhere(size, (code) => kept[code] === 1 || code === gap)));
  const vocabulary = new Vocabulary();
  for (const word of values) vocabulary.codeOf(word as string, true);
  return new WordCounts(totals.classes, counts, vocabulary);
}

export class WordChoice {
  /** By code, 1 or 0. */
  readonly kept: Uint8Array;
  readonly totals: WordCounts;
  readonly gap: number;
  readonly #minCount: number;
  readonly maxFeatures: number;
  /** By code, its total, or 0 if that is too low or it is no word. */
  readonly eligible: Float64Array;
  /** How many words are kept. */
  readonly size: number;

  constructor(totals: WordCounts, minCount: number, maxFeatures: number) {
    this.totals = totals;
    this.gap = totals.gap;
    this.#minCount = minCount;
    this.maxFeatures = maxFeatures;
    this.eligible = new Float64Array(totals.size);
    for (let code = 0; code < totals.size; code++) {
      if (code !== this.gap) this.eligible[code] = this.ifEnough(totals.total(code));
    }
    const best = this.#best();
    this.size = best.length;
    this.kept = new Uint8Array(totals.size);
    for (const code of best) this.kept[code] = 1;
  }

  /** A total, rounded, or 0 if it is below `minCount`. */
  ifEnough(total: number): number {
    const count = rounded(total);
    return count >= this.#minCount ? count : 0;
  }

  /** Spellings are compared only among the words that tie for the last place. */
  #best(): Int32Array {
    const totals = this.eligible;
    const all = indicesWhere(totals.length, (code) => totals[code] > 0);
    if (all.length <= this.maxFeatures) return all;
    const last = totals.toSorted()[totals.length - this.maxFeatures];
    const above = all.filter((code) => totals[code] > last);
    const tied = all.filter((code) => totals[code] === last).sort((a, b) => this.totals.vocabulary.compare(a, b));
    all.set(above);
    all.set(tied, above.length);
    return all.subarray(0, this.maxFeatures);
  }
}
