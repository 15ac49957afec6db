import { engine } from "../../engine/backend.js";
import type { Floats } from "../../engine/scratch.js";
import type { SparseBatch, SparseBlock } from "../batches/sparse.js";
import type { BlockScorer, Contributions, Names, Scorer } from "../scorer.js";
import { entryScorer } from "../scoring/entries.js";
import type { CountRow } from "./encoder.js";
import { linearScreen } from "./screen.js";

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
}

export function linearScorer(linear: Linear, names: Names): Scorer<SparseBatch, CountRow> {
  const { classes, weights, offsets } = linear;
  let empty: EmptyRow | undefined;
  let marked: Marked | undefined;

  function scoreColumns({ cells, counts }: CountRow, contributions: Contributions): void {
    for (let j = 0; j < cells.length; j++) {
      if (Number.isNaN(cells[j])) contributions.skip(names?.[j] ?? j, cells[j]);
      else addFeature(linear, contributions.add(names?.[j] ?? j, cells[j]), j, counts[j]);
    }
  }

  return {
    bind(batch) {
      const { scratch } = engine();
      if (!offsets) return entryScorer(scratch.resident(weights), classes);
      if (batch.marks === "filled") {
        marked ??= { table: joined(weights, offsets) };
        return entryScorer(scratch.resident(marked.table), classes);
      }
      empty ??= emptyRowOf(offsets, classes);
      marked ??= withGaps(weights, offsets, empty);
      return bindFromEmpty(empty, scratch.resident(marked.table), marked.meets && scratch.resident(marked.meets));
    },

    bindScreen: offsets ? undefined : linearScreen(weights, classes),
    scoreRow: scoreColumns,
  };
}

/** Adds what one feature scores to each class's sum. */
export function addFeature(
  { classes, weights, offsets }: Linear,
  sums: Float64Array,
  feature: number,
  count: number,
): void {
  for (let c = 0, at = feature * classes; c < classes; c++, at++) {
    if (count > 0) sums[c] += count * weights[at];
    if (offsets && (offsets[at] > -Infinity || count < 1)) sums[c] += offsets[at];
  }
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
export interface EmptyRow {
  readonly score: Float64Array;
  readonly needed: Float64Array;
}

/** Rows for the features and then for their marks: what an entry adds to the score, and to the needs that are met. */
interface Marked {
  readonly table: Float64Array;
  readonly meets?: Float64Array;
}

export function emptyRowOf(offsets: Float64Array, classes: number): EmptyRow {
  const empty = { score: new Float64Array(classes), needed: new Float64Array(classes) };
  for (let at = 0; at < offsets.length; at++) {
    if (offsets[at] === -Infinity) empty.needed[at % classes]++;
    else empty.score[at % classes] += offsets[at];
  }
  return empty;
}

function withGaps(weights: Float64Array, offsets: Float64Array, { needed }: EmptyRow): Marked {
  const takenBack = offsets.map((offset) => (offset === -Infinity ? 0 : -offset));
  const needs = needed.some(Boolean) ? offsets.map((offset) => Number(offset === -Infinity)) : undefined;
  return { table: joined(weights, takenBack), meets: needs && joined(needs, needs) };
}

/** `table` and `meets` are those of `Marked`. */
export function bindFromEmpty(empty: EmptyRow, table: Floats, meets: Floats | undefined): BlockScorer<SparseBlock> {
  const classes = empty.score.length;
  const score = entryScorer(table, classes);
  const countMet = meets && entryScorer(meets, classes);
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
