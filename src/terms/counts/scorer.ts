import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import type { Floats } from "../../engine/scratch.js";
import { scoreLinear } from "../../parameters/linear.js";
import type { Derive, EmptyRow, LinearTerm } from "../../parameters/shapes.js";
import type { SparseBatch, SparseBlock } from "../batches/sparse.js";
import type { BlockScorer, Extents, Scorer, Scorers } from "../scorer.js";
import { entryScorer } from "../scoring/entries.js";
import { emptyRowOf } from "./bernoulli.js";
import { linearScreen } from "./screen.js";

export const linearScorers: Scorers<LinearTerm, SparseBatch> = { block: blockScorer, row: scoreLinear };

/**
 * Sparse rows are scored without the term's table, if it can do without, until they have had as many entries as the table
 * has rows. A fold scores one batch, so the first table is derived straight into scratch memory, and only a second is kept.
 */
function blockScorer(term: LinearTerm, { classes, columns: { length: cols } }: Extents): Scorer<SparseBatch> {
  const { derive } = term;
  let entries = 0;
  let tabulated: Scorer<SparseBatch> | undefined;
  const byTable = (): Scorer<SparseBatch> => {
    tabulated ??= tableScorer(term, classes);
    return tabulated;
  };
  return {
    bind(batch) {
      if (tabulated || !derive || entries >= cols) return byTable().bind(batch);
      entries += batch.stored;
      if (entries < cols) return byEntry(derive, classes);
      const table = engine().scratch.floats(cols * classes);
      derive(range(cols), table.array);
      return entryScorer(table, classes);
    },
    bindScreen: (batch, baseline) =>
      tabulated || entries + batch.stored >= cols ? byTable().bindScreen?.(batch, baseline) : undefined,
  };
}

/** Gives each entry a row of weights of its own. */
function byEntry(weights: Derive, classes: number): BlockScorer<SparseBlock> {
  const { scratch } = engine();
  return (block, picks, count, joint) =>
    scratch.frame(() => {
      const entries = block.starts.array[joint.length / classes];
      const table = scratch.floats(entries * classes);
      const indices = scratch.ints(entries);
      weights(block.indices.array.subarray(0, entries), table.array);
      indices.array.set(range(entries));
      entryScorer(table, classes)({ ...block, indices }, picks, count, joint);
    });
}

function tableScorer({ weights, offsets }: LinearTerm, classes: number): Scorer<SparseBatch> {
  let empty: EmptyRow | undefined;
  let marked: Marked | undefined;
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
  };
}

function joined(first: Float64Array, second: Float64Array): Float64Array {
  const both = new Float64Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

// A sparse row lists neither its zeros nor its absent words. So that its cost follows its entries, its score starts as
// that of a row with none, and each entry corrects it: a count adds its weight, and a gap takes its offset back.

/** Rows for the features and then for their marks: what an entry adds to the score, and to the needs that are met. */
interface Marked {
  readonly table: Float64Array;
  readonly meets?: Float64Array;
}

function withGaps(weights: Float64Array, offsets: Float64Array, { needed }: EmptyRow): Marked {
  const table = joined(weights, offsets);
  for (let at = weights.length; at < table.length; at++) table[at] = table[at] === -Infinity ? 0 : -table[at];
  const needs = needed.some(Boolean) ? offsets.map((offset) => Number(offset === -Infinity)) : undefined;
  return { table, meets: needs && joined(needs, needs) };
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
    const [rows, metSoFar] = [picks.array, met?.array];
    for (let i = 0; i < count; i++) {
      for (let c = 0, at = rows[i] * classes; c < classes; c++, at++) {
        sums[at] += metSoFar && metSoFar[at] < empty.needed[c] ? -Infinity : empty.score[c];
      }
    }
  };
}
