// Linear parameters whose features are words.

import { range } from "../../data/take.js";
import type { Vocabulary } from "../../data/text/vocabulary.js";
import { engine } from "../../engine/backend.js";
import type { SparseBlock } from "../batches/sparse.js";
import { cached, type Derive, type Derived, tableOf, tabulate } from "../counts/derived.js";
import { addFeature, bindFromEmpty, type EmptyRow } from "../counts/scorer.js";
import { type Names, RunningTotal, type Scorer } from "../scorer.js";
import { entryScorer } from "../scoring/entries.js";
import type { WordBatch, WordRow } from "./encoder.js";
import type { WordCounts } from "./word-counts.js";

/** The features are the words that `totals` has any count of. */
export interface WordParameters extends Derived {
  readonly totals: WordCounts;
  /** If only some of those are features: by code, 1 or 0. */
  readonly kept?: Uint8Array;
  /** By class, the weights of any other word. Without them it is skipped. */
  readonly unknown?: Float64Array;
}

export function wordScorer(parameters: WordParameters, names: Names): Scorer<WordBatch, WordRow> {
  const { classes, totals, kept, unknown } = parameters;
  const { size, gap } = totals;
  const known = (code: number): number => ((kept ? kept[code] : totals.has(code) && code !== gap) ? code : -1);
  const ofKnown = (derive: Derive): Derive => cached((codes, out) => derive(codes.map(known), out), size, classes);
  const learned = ofKnown(parameters.weights);
  const weights: Derive = (codes, out) => {
    learned(codes, out);
    if (unknown) for (let i = 0; i < codes.length; i++) if (known(codes[i]) < 0) out.set(unknown, i * classes);
  };
  const absence = parameters.absence && { ...parameters.absence, offsets: ofKnown(parameters.absence.offsets) };
  const empty = absence?.emptyRow();

  /** Where a vocabulary's words stand in the totals, or -1. */
  function translator(vocabulary: Vocabulary): (word: number) => number {
    const translate = totals.vocabulary.translator(vocabulary);
    return (word) => {
      const code = translate(word);
      return code < size ? code : -1;
    };
  }

  return {
    /** The table is laid out for the batch's own words. A fold scores few of them, so each is placed when it is met. */
    bind(batch) {
      const { scratch } = engine();
      const table = scratch.floats(batch.features * classes);
      const meets = empty?.needed.some(Boolean) ? scratch.floats(table.length) : undefined;
      const score = empty ? bindFromEmpty(empty, table, meets) : entryScorer(table, classes);
      const translate = translator(batch.vocabulary);
      const placed = new Uint8Array(batch.features);
      if (empty && batch.gap >= 0) {
        // A missing document is one gap in all its words.
        table.array.set(
          empty.score.map((sum) => -sum),
          batch.gap * classes,
        );
        meets?.array.set(empty.needed, batch.gap * classes);
        placed[batch.gap] = 1;
      }
      return (block, picks, count, joint) => {
        const words = takeUnplaced(block, picks.array.subarray(0, count), placed);
        const codes = words.map(translate);
        scatterRows(tableOf(weights, codes, classes), words, table.array);
        if (meets && absence) {
          const needs = tableOf(absence.offsets, codes, classes).map((offset) => Number(offset === -Infinity));
          scatterRows(needs, words, meets.array);
        }
        score(block, picks, count, joint);
      };
    },

    /** The words are parts of their column, if that has a name. */
    scoreRow({ document, vocabulary, counts }, contributions) {
      if (document === null) {
        if (names) contributions.skip(names[0], null);
        return;
      }
      const parts = names ? contributions.within(names[0], document) : contributions;
      const codes = range(vocabulary.size).map(translator(vocabulary));
      const linear = tabulate({ classes, weights, absence }, codes);
      for (let i = 0; i < codes.length; i++) {
        // A mere total has no use for the words as strings.
        const word = parts instanceof RunningTotal ? i : vocabulary.word(i);
        if (known(codes[i]) < 0 && !unknown) parts.skip(word, counts[i]);
        else addFeature(linear, parts.add(word, counts[i]), i, counts[i]);
      }
      if (empty && linear.offsets) addAbsent(parts.add("(absent words)", null), empty, linear.offsets);
    },
  };
}

/** The words of some rows that are not yet `placed`, which from now on they are. */
function takeUnplaced(
  { starts: { array: starts }, indices: { array: indices } }: SparseBlock,
  rows: Int32Array,
  placed: Uint8Array,
): Int32Array {
  const words: number[] = [];
  for (const r of rows) {
    for (let e = starts[r], end = starts[r + 1]; e < end; e++) {
      if (placed[indices[e]] === 0) words.push(indices[e]);
      placed[indices[e]] = 1;
    }
  }
  return new Int32Array(words);
}

/** Runs `gatherRows` backwards. */
function scatterRows(values: Float64Array, rows: Int32Array, table: Float64Array): void {
  const classes = values.length / rows.length;
  for (let i = 0; i < rows.length; i++) {
    for (let c = 0; c < classes; c++) table[rows[i] * classes + c] = values[i * classes + c];
  }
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
