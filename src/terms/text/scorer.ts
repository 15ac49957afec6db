import { engine } from "../../engine/backend.js";
import { rowsOf } from "../../parameters/tables.js";
import type { SparseBlock } from "../batches/sparse.js";
import { bindFromEmpty } from "../counts/scorer.js";
import type { BlockScorer, Scorers } from "../scorer.js";
import { entryScorer } from "../scoring/entries.js";
import type { WordBatch } from "./encoder.js";
import type { KnownWordsTerm } from "./known-words.js";
import { scoreDocument } from "./row-scorer.js";

export const wordScorers: Scorers<KnownWordsTerm, WordBatch> = {
  row: scoreDocument,
  block: (term, { classes }) => ({ bind: (batch) => bindWords(term, classes, batch) }),
};

/** The table is laid out for the batch's own words. A fold scores few of them, so each is placed when it is met. */
export function bindWords(term: KnownWordsTerm, classes: number, batch: WordBatch): BlockScorer<SparseBlock> {
  const { absence, unknown } = term;
  const { scratch } = engine();
  const table = scratch.floats(batch.features * classes);
  const meets = absence?.needed.some(Boolean) ? scratch.floats(table.length) : undefined;
  const score = absence ? bindFromEmpty(absence, table, meets) : entryScorer(table, classes);
  const translate = term.words.translator(batch.vocabulary);
  const placed = new Uint8Array(batch.features);
  if (absence && batch.gap >= 0) {
    // A missing document is one gap in all its words.
    table.array.set(
      absence.score.map((sum) => -sum),
      batch.gap * classes,
    );
    meets?.array.set(absence.needed, batch.gap * classes);
    placed[batch.gap] = 1;
  }
  return (block, picks, count, joint) => {
    const words = takeUnplaced(block, picks.array.subarray(0, count), placed);
    const codes = words.map(translate);
    const weights = rowsOf(term.weights, codes, classes);
    if (unknown) for (let i = 0; i < codes.length; i++) if (codes[i] < 0) weights.set(unknown, i * classes);
    scatterRows(weights, words, table.array);
    if (meets && absence) {
      const needs = rowsOf(absence.offsets, codes, classes).map((offset) => Number(offset === -Infinity));
      scatterRows(needs, words, meets.array);
    }
    score(block, picks, count, joint);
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
      if (placed[indices[e]] === 1) continue;
      words.push(indices[e]);
      placed[indices[e]] = 1;
    }
  }
  return new Int32Array(words);
}

/** Runs `gatherRows` backwards. */
function scatterRows(values: Float64Array, rows: Int32Array, table: Float64Array): void {
  const classes = values.length / rows.length;
  for (let i = 0; i < rows.length; i++) {
    for (let from = i * classes, to = rows[i] * classes, end = to + classes; to < end; ) table[to++] = values[from++];
  }
}
