// Linear parameters whose features are words.

import type { Vocabulary } from "../data/text/vocabulary.js";
import { engine } from "../engine/backend.js";
import type { Floats } from "../engine/scratch.js";
import type { WordBatch, WordRow } from "../statistics/encoders/words.js";
import type { WordCounts } from "../statistics/word-counts.js";
import { cached, type Derive, type Derived, tableOf, tabulate } from "./derived.js";
import { entryScorer } from "./entries.js";
import { addFeature, bindFromEmpty, type EmptyRow } from "./linear.js";
import { type Names, RunningTotal, type Scorer } from "./scorer.js";

/** The features are the words that `totals` has any count of. */
export interface WordParameters extends Derived {
  readonly totals: WordCounts;
}

export function wordScorer(parameters: WordParameters, names: Names): Scorer<WordBatch, WordRow> {
  const { classes, totals } = parameters;
  const { size, gap } = totals;
  const known = (code: number): number => (totals.has(code) && code !== gap ? code : -1);
  const ofKnown = (derive: Derive): Derive => cached((codes, out) => derive(codes.map(known), out), size, classes);
  const weights = ofKnown(parameters.weights);
  const absence = parameters.absence && { ...parameters.absence, offsets: ofKnown(parameters.absence.offsets) };
  const empty = absence?.emptyRow();

  /** Where the first `count` words of a vocabulary stand in the totals, or -1. */
  function codesOf(vocabulary: Vocabulary, count: number): Int32Array {
    const translate = totals.vocabulary.translator(vocabulary);
    const codes = new Int32Array(count);
    for (let i = 0; i < count; i++) {
      const code = translate(i);
      codes[i] = code < size ? code : -1;
    }
    return codes;
  }

  return {
    /** The table is laid out for the batch's own words, so that its entries need no translating. */
    bind(batch) {
      const codes = codesOf(batch.vocabulary, batch.features);
      const place = (derive: Derive, ofGap?: Float64Array): Floats => {
        const table = engine().scratch.zeros(codes.length * classes);
        derive(codes, table.array);
        if (ofGap && batch.gap >= 0) table.array.set(ofGap, batch.gap * classes);
        return table;
      };
      if (!absence || !empty) return entryScorer(place(weights), classes);
      // A missing document is one gap in all its words.
      const takenBack = empty.score.map((score) => -score);
      const needs: Derive = (listed, out) =>
        out.set(tableOf(absence.offsets, listed, classes).map((offset) => Number(offset === -Infinity)));
      const meets = empty.needed.some(Boolean) ? place(needs, empty.needed) : undefined;
      return bindFromEmpty(empty, place(weights, takenBack), meets);
    },

    /** The words are parts of their column, if that has a name. */
    scoreRow({ document, vocabulary, counts }, contributions) {
      if (document === null) {
        if (names) contributions.skip(names[0], null);
        return;
      }
      const parts = names ? contributions.within(names[0], document) : contributions;
      const codes = codesOf(vocabulary, vocabulary.size);
      const linear = tabulate({ classes, weights, absence }, codes);
      for (let i = 0; i < codes.length; i++) {
        // A mere total has no use for the words as strings.
        const word = parts instanceof RunningTotal ? i : vocabulary.word(i);
        if (known(codes[i]) < 0) parts.skip(word, counts[i]);
        else addFeature(linear, parts.add(word, counts[i]), i, counts[i]);
      }
      if (empty && linear.offsets) addAbsent(parts.add("(absent words)", null), empty, linear.offsets);
    },
  };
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
