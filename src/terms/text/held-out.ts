// Chooses a text's words again without one training row, which must have no say in the choice.

import { indicesWhere } from "../../data/take.js";
import { remainder } from "../counts/counts.js";
import type { HeldFeatures } from "../counts/feature-counts.js";
import { countShortcut } from "../counts/held-out.js";
import type { Shortcut, WordBasis } from "../likelihood.js";
import type { WordChoice } from "./word-choice.js";

/** A word's code, and its count over all classes. */
type Ranked = readonly [code: number, total: number];

/** Returns nothing if the settings allow no shortcut. */
export function wordShortcut({ counts, choice }: WordBasis): Shortcut<HeldFeatures> | undefined {
  const shortcut = countShortcut(counts);
  return shortcut && choosingAgain(shortcut, choice);
}

/**
 * Gives `shortcut` each row over the words that would be chosen without it.
 *
 * Only the row's own words lose any count. So every other kept word stays, and the remaining places go to the best
 * among the row's words and the first runners-up.
 */
export function choosingAgain(shortcut: Shortcut<HeldFeatures>, choice: WordChoice): Shortcut<HeldFeatures> {
  const { totals, gap, maxFeatures, eligible, size, kept } = choice;
  const compare = (a: Ranked, b: Ranked): number => b[1] - a[1] || totals.vocabulary.compare(a[0], b[0]);
  const runnersUp = Array.from(
    indicesWhere(eligible.length, (code) => eligible[code] > 0 && !kept[code]),
    (code): Ranked => [code, eligible[code]],
  ).sort(compare);
  const firstRunnersUp = (count: number, except: ReadonlySet<number>): Ranked[] =>
    runnersUp.slice(0, count + except.size).filter(([code]) => !except.has(code));

  /** Returns nothing where taking the row out would cancel. */
  function without(row: HeldFeatures, weight: number): HeldFeatures | undefined {
    const own = new Set([...row.indices, ...row.gone]);
    if (own.has(gap)) return row;
    const rivals: Ranked[] = [];
    for (const [e, code] of row.indices.entries()) {
      const rest = remainder(totals.total(code), weight * row.counts[e]);
      if (Number.isNaN(rest)) return undefined;
      const total = choice.ifEnough(rest);
      if (total > 0) rivals.push([code, total]);
    }
    const atRisk = [...own].filter((code) => kept[code]);
    const places = maxFeatures - size + atRisk.length;
    for (const runnerUp of firstRunnersUp(places, own)) rivals.push(runnerUp);
    if (rivals.length > places) rivals.sort(compare).length = places;

    const winners = new Set(rivals.map(([code]) => code));
    const counts = row.counts.filter((_, e) => winners.has(row.indices[e]));
    return {
      indices: row.indices.filter((code) => winners.has(code)),
      counts,
      gone: atRisk.filter((code) => !winners.has(code)),
      joined: [...winners].filter((code) => !kept[code]),
      length: counts.reduce((sum, count) => sum + count, 0),
    };
  }

  return (row, own, weight, joint) => {
    const held = without(row, weight);
    return held !== undefined && shortcut(held, own, weight, joint);
  };
}
