import { codeOf, type KnownKeys, recode } from "../data/dictionary.js";
import { engine } from "../engine/backend.js";
import type { Floats } from "../engine/scratch.js";
import type { CountRow } from "../statistics/encoders/count-columns.js";
import type { SparseBatch, SparseBlock } from "../statistics/encoders/sparse.js";
import { NO_DOCUMENT, type WordRow } from "../statistics/encoders/words.js";
import { entryScorer, gatherRows } from "./entries.js";
import type { BlockScorer, Contributions, Names, Scorer } from "./scorer.js";

/**
 * Each feature that is not missing scores count x weight + offset. Both tables are features x classes, and a count of 0
 * cancels any weight. An offset of -Infinity means that the class needs the feature: a count of 1 then scores its weight
 * alone, and a lower one rules the class out.
 */
export interface Linear {
  readonly shape: "linear";
  readonly classes: number;
  readonly weights: Float64Array;
  readonly offsets?: Float64Array;
  /** The words that the features are, unless they are columns. Those that are not known have an offset of 0. */
  readonly keys?: KnownKeys;
}

export function linearScorer(linear: Linear, names: Names): Scorer<SparseBatch, CountRow | WordRow> {
  const { classes, weights, offsets, keys } = linear;
  let empty: EmptyRow | undefined;
  let marked: Marked | undefined;

  function addFeature(sums: Float64Array, feature: number, count: number): void {
    for (let c = 0, at = feature * classes; c < classes; c++, at++) {
      if (count > 0) sums[c] += count * weights[at];
      if (offsets && (offsets[at] > -Infinity || count < 1)) sums[c] += offsets[at];
    }
  }

  function scoreColumns({ cells, counts }: CountRow, contributions: Contributions): void {
    for (let j = 0; j < cells.length; j++) {
      if (Number.isNaN(cells[j])) contributions.skip(names?.[j] ?? j, cells[j]);
      else addFeature(contributions.add(names?.[j] ?? j, cells[j]), j, counts[j]);
    }
  }

  /** The words are parts of their column, if that has a name. */
  function scoreWords({ document, words }: WordRow, vocabulary: KnownKeys, contributions: Contributions): void {
    if (document === null) {
      if (names) contributions.skip(names[0], null);
      return;
    }
    const parts = names ? contributions.within(names[0], document) : contributions;
    const present: number[] = [];
    for (const [word, count] of words) {
      const feature = codeOf(vocabulary, word);
      if (feature < 0) parts.skip(word, count);
      else {
        addFeature(parts.add(word, count), feature, count);
        present.push(feature);
      }
    }
    if (!offsets) return;
    empty ??= emptyRowOf(offsets, classes);
    addAbsent(parts.add("(absent words)", null), empty, offsets, present);
  }

  return {
    bind(batch) {
      if (!offsets) return entryScorer(place(weights, linear, batch), classes);
      if (batch.marks === "filled") {
        marked ??= { table: joined(weights, offsets) };
        return entryScorer(place(marked.table, linear, batch), classes);
      }
      empty ??= emptyRowOf(offsets, classes);
      marked ??= withGaps(linear, offsets, empty);
      return bindFromEmpty(linear, marked, empty, batch);
    },

    scoreRow: (row, contributions) =>
      keys ? scoreWords(row as WordRow, keys, contributions) : scoreColumns(row as CountRow, contributions),
  };
}

/** Puts a table in scratch memory, in the order of the batch's indices. Its last row is for a missing document. */
function place(table: Float64Array, { classes, keys }: Linear, batch: SparseBatch): Floats {
  const { scratch } = engine();
  if (!keys || !batch.keys) return scratch.resident(table);
  const rows = recode(keys, batch.keys, batch.features);
  const missing = batch.keys.find(NO_DOCUMENT);
  if (missing >= 0) rows[missing] = table.length / classes - 1;
  const placed = scratch.zeros(rows.length * classes);
  gatherRows(table, classes, rows, placed.array);
  return placed;
}

function joined(first: Float64Array, second: Float64Array): Float64Array {
  const both = new Float64Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

// A sparse row lists neither its zeros nor its absent words. So that its cost follows its entries, its score starts as
// that of a row with none, and each entry corrects it: a count adds its weight, and a gap takes its offset back.

/** By class: the sum of the finite offsets, and how many features are needed. */
interface EmptyRow {
  readonly score: Float64Array;
  readonly needed: Float64Array;
}

/** Rows for the features and then for their marks: what an entry adds to the score, and to the needs that are met. */
interface Marked {
  readonly table: Float64Array;
  readonly meets?: Float64Array;
}

function emptyRowOf(offsets: Float64Array, classes: number): EmptyRow {
  const empty = { score: new Float64Array(classes), needed: new Float64Array(classes) };
  for (let at = 0; at < offsets.length; at++) {
    if (offsets[at] === -Infinity) empty.needed[at % classes]++;
    else empty.score[at % classes] += offsets[at];
  }
  return empty;
}

function withGaps({ weights, keys }: Linear, offsets: Float64Array, { score, needed }: EmptyRow): Marked {
  // A missing document is one gap in all its words.
  const takenBack = (keys ? score : offsets).map((offset) => (offset === -Infinity ? 0 : -offset));
  const needs = needed.some(Boolean) ? offsets.map((offset) => Number(offset === -Infinity)) : undefined;
  return { table: joined(weights, takenBack), meets: needs && joined(needs, keys ? needed : needs) };
}

function bindFromEmpty(linear: Linear, marked: Marked, empty: EmptyRow, batch: SparseBatch): BlockScorer<SparseBlock> {
  const { classes } = linear;
  const score = entryScorer(place(marked.table, linear, batch), classes);
  const countMet = marked.meets && entryScorer(place(marked.meets, linear, batch), classes);
  return (block, picks, count, joint) => {
    score(block, picks, count, joint);
    const met = countMet && engine().scratch.zeros(joint.length);
    if (met) countMet(block, picks, count, met);
    const sums = joint.array;
    for (const r of picks.array.subarray(0, count)) {
      for (let c = 0, at = r * classes; c < classes; c++, at++) {
        sums[at] += met && met.array[at] < empty.needed[c] ? -Infinity : empty.score[c];
      }
    }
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
