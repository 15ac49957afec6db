// The words that `minCount` and `maxFeatures` keep. They are chosen from raw counts each time that parameters are
// derived, so the counts still merge, and each fold chooses from its own training rows.

import { indicesWhere } from "../../data/take.js";
import type { WordLimits } from "../../data/text/options.js";
import { Vocabulary } from "../../data/text/vocabulary.js";
import { remainder } from "../counts/counts.js";
import type { HeldFeatures } from "../counts/feature-counts.js";
import { WordCounts } from "./word-counts.js";

/** A word's code, and its count over all classes. */
type Ranked = readonly [code: number, total: number];

/**
 * Rounds to 33 bits, by Veltkamp's splitting. Sums of fractional weights differ in their last bits with the order of
 * the rows, which must not break a tie or cross a limit.
 */
function rounded(total: number): number {
  const scaled = total * (2 ** 20 + 1);
  return scaled - (scaled - total);
}

/** Nothing, if no limit is set. It is void once the totals change. */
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
  readonly #totals: WordCounts;
  readonly #gap: number;
  readonly #minCount: number;
  readonly #maxFeatures: number;
  /** By code, its total, or 0 if that is too low or it is no word. */
  readonly #eligible: Float64Array;
  readonly #size: number;
  /** The eligible words that are not kept, best first. Only leave-one-out needs them. */
  #runnersUp: Ranked[] | undefined;

  constructor(totals: WordCounts, minCount: number, maxFeatures: number) {
    this.#totals = totals;
    this.#gap = totals.gap;
    this.#minCount = minCount;
    this.#maxFeatures = maxFeatures;
    this.#eligible = new Float64Array(totals.size);
    for (let code = 0; code < totals.size; code++) {
      if (code !== this.#gap) this.#eligible[code] = this.#ifEnough(totals.total(code));
    }
    const best = this.#best();
    this.#size = best.length;
    this.kept = new Uint8Array(totals.size);
    for (const code of best) this.kept[code] = 1;
  }

  /**
   * A training row, over the words that would be chosen without it. Nothing, where taking it out would cancel.
   *
   * Only the row's own words lose any count. So every other kept word stays, and the remaining places go to the best
   * among the row's words and the first runners-up.
   */
  without(row: HeldFeatures, weight: number): HeldFeatures | undefined {
    const own = new Set([...row.indices, ...row.gone]);
    if (own.has(this.#gap)) return row;
    const rivals: Ranked[] = [];
    for (const [e, code] of row.indices.entries()) {
      const rest = remainder(this.#totals.total(code), weight * row.counts[e]);
      if (Number.isNaN(rest)) return undefined;
      const total = this.#ifEnough(rest);
      if (total > 0) rivals.push([code, total]);
    }
    const atRisk = [...own].filter((code) => this.kept[code]);
    const places = this.#maxFeatures - this.#size + atRisk.length;
    for (const runnerUp of this.#firstRunnersUp(places, own)) rivals.push(runnerUp);
    if (rivals.length > places) rivals.sort(this.#compare).length = places;

    const winners = new Set(rivals.map(([code]) => code));
    const counts = row.counts.filter((_, e) => winners.has(row.indices[e]));
    return {
      indices: row.indices.filter((code) => winners.has(code)),
      counts,
      gone: atRisk.filter((code) => !winners.has(code)),
      joined: [...winners].filter((code) => !this.kept[code]),
      length: counts.reduce((sum, count) => sum + count, 0),
    };
  }

  #ifEnough(total: number): number {
    const count = rounded(total);
    return count >= this.#minCount ? count : 0;
  }

  /** Spellings are compared only among the words that tie for the last place. */
  #best(): Int32Array {
    const totals = this.#eligible;
    const all = indicesWhere(totals.length, (code) => totals[code] > 0);
    if (all.length <= this.#maxFeatures) return all;
    const last = totals.toSorted()[totals.length - this.#maxFeatures];
    const above = all.filter((code) => totals[code] > last);
    const tied = all.filter((code) => totals[code] === last).sort((a, b) => this.#totals.vocabulary.compare(a, b));
    all.set(above);
    all.set(tied, above.length);
    return all.subarray(0, this.#maxFeatures);
  }

  #firstRunnersUp(count: number, except: ReadonlySet<number>): Ranked[] {
    const totals = this.#eligible;
    this.#runnersUp ??= Array.from(
      indicesWhere(totals.length, (code) => totals[code] > 0 && !this.kept[code]),
      (code): Ranked => [code, totals[code]],
    ).sort(this.#compare);
    return this.#runnersUp.slice(0, count + except.size).filter(([code]) => !except.has(code));
  }

  readonly #compare = (a: Ranked, b: Ranked): number => b[1] - a[1] || this.#totals.vocabulary.compare(a[0], b[0]);
}
