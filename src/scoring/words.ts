// Linear parameters whose features are words.

import { codeOf, type KnownKeys, recode } from "../data/dictionary.js";
import { engine } from "../engine/backend.js";
import type { Floats } from "../engine/scratch.js";
import type { SparseBatch } from "../statistics/encoders/sparse.js";
import { NO_DOCUMENT, type WordRow } from "../statistics/encoders/words.js";
import { entryScorer, gatherRows } from "./entries.js";
import { addFeature, bindFromEmpty, type EmptyRow, emptyRowOf, type Linear } from "./linear.js";
import type { Names, Scorer } from "./scorer.js";

export function wordScorer(linear: Linear, names: Names): Scorer<SparseBatch, WordRow> {
  const { classes, weights, offsets } = linear;
  const keys = linear.keys as KnownKeys;
  const empty = offsets && emptyRowOf(offsets, classes);
  const needs = empty?.needed.some(Boolean) ? offsets?.map((offset) => Number(offset === -Infinity)) : undefined;

  return {
    bind(batch) {
      const words = batch.keys as KnownKeys["dictionary"];
      const rows = recode(keys, words, batch.features);
      const missing = words.find(NO_DOCUMENT);
      const place = (table: Float64Array, ofMissing?: Float64Array): Floats => {
        const placed = engine().scratch.zeros(rows.length * classes);
        gatherRows(table, classes, rows, placed.array);
        if (ofMissing && missing >= 0 && missing < rows.length) placed.array.set(ofMissing, missing * classes);
        return placed;
      };
      if (!empty) return entryScorer(place(weights), classes);
      // A missing document is one gap in all its words.
      const takenBack = empty.score.map((score) => -score);
      return bindFromEmpty(empty, place(weights, takenBack), needs && place(needs, empty.needed));
    },

    /** The words are parts of their column, if that has a name. */
    scoreRow({ document, words }, contributions) {
      if (document === null) {
        if (names) contributions.skip(names[0], null);
        return;
      }
      const parts = names ? contributions.within(names[0], document) : contributions;
      const present: number[] = [];
      for (const [word, count] of words) {
        const feature = codeOf(keys, word);
        if (feature < 0) parts.skip(word, count);
        else {
          addFeature(linear, parts.add(word, count), feature, count);
          present.push(feature);
        }
      }
      if (empty && offsets) addAbsent(parts.add("(absent words)", null), empty, offsets, present);
    },
  };
}

/** Adds the offsets of all the features but those `present`. */
function addAbsent(sums: Float64Array, empty: EmptyRow, offsets: Float64Array, present: readonly number[]): void {
  for (let c = 0; c < sums.length; c++) {
    let score = empty.score[c];
    let needed = empty.needed[c];
    for (const feature of present) {
      const offset = offsets[feature * sums.length + c];
      if (offset === -Infinity) needed--;
      else score -= offset;
    }
    sums[c] += needed > 0 ? -Infinity : score;
  }
}
