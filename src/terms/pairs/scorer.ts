// A row picks one slot of each table, by its cell in a column or its two cells in a pair.

import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { workFor } from "../../engine/cells/contract.js";
import { cellsKernels } from "../../engine/cells/kernels.js";
import type { Floats, Ints } from "../../engine/scratch.js";
import { scoreLookup } from "../../parameters/lookup.js";
import { scorePairs } from "../../parameters/pairs.js";
import type { Axis, LookupTerm, PairsTerm } from "../../parameters/shapes.js";
import { stageInts } from "../batches/batch.js";
import { offsetsOf } from "../batches/sparse.js";
import type { BlockScorer, HeldOutScorer, Scorer, Scorers } from "../scorer.js";
import { stackScores } from "../scoring/entries.js";
import type { CellBatch, CellBlock } from "./encoder.js";
import { Locator } from "./locate.js";

export const cellScorers: Scorers<LookupTerm, CellBatch> = {
  row: scoreLookup,
  block({ tables }, { classes }) {
    const axes = tables.map(({ axis }) => axis);
    return slotScorer(
      axes,
      tables.map(({ scores }, i) => ({ first: i, second: i, scores })),
      classes,
    );
  },
};

export const pairScorers: Scorers<PairsTerm, CellBatch> = {
  row: scorePairs,
  block: ({ axes, tables }, { classes }) => slotScorer(axes, tables, classes),
};

/** The table of one column has that column as both its first and its second. */
function slotScorer(axes: readonly Axis[], tables: PairsTerm["tables"], classes: number): Scorer<CellBatch> {
  const { length } = tables;
  const stacked = stackScores(tables, classes);
  const starts = offsetsOf(tables.map(({ scores }) => scores.length / classes));
  const layout = Int32Array.from(
    tables.flatMap(({ first, second }, t) => [
      axes[first].column,
      axes[second].column,
      starts[t],
      first === second ? 0 : axes[second].size,
    ]),
  );
  return {
    bind(batch) {
      const { scratch } = engine();
      const scores = scratch.resident(stacked);
      const list = stageInts(layout);
      const locator = new Locator(batch, axes);
      return (block, picks, count, joint) =>
        scratch.frame(() => {
          const cells = locator.cells(block, picks, count);
          const work = scratch.ints(workFor(count));
          const table = [scores, classes, starts[length]] as const;
          cellsKernels().scoreTables(cells, batch.cols, picks, count, list, length, ...table, work, joint);
        });
    },
  };
}

/** For each row of `cells` whose class is not -1, its score in that class once it is taken out. */
export type OwnScores = (cells: Ints, own: Ints, weights: Floats) => Float64Array;

/** For a likelihood under which taking out a training row changes the score of its own class alone. */
export function bindOwnScores(
  score: BlockScorer<CellBlock>,
  locator: Locator,
  ownScores: OwnScores,
): HeldOutScorer<CellBlock> {
  const { scratch } = engine();
  return (block, own, weights, joint) =>
    scratch.frame(() => {
      const count = own.length;
      const picks = stageInts(range(count));
      const full = scratch.zeros(joint.length);
      score(block, picks, count, full);
      const cells = locator.cells(block, picks, count);
      const scores = ownScores(cells, own, weights);
      addHeldOut(joint.array, full.array, own.array, scores);
    });
}

/** Adds each row's scores under the `full` totals, with its own class's replaced. */
function addHeldOut(joint: Float64Array, full: Float64Array, own: Int32Array, ownScores: Float64Array): void {
  const classes = full.length / own.length;
  for (let i = 0; i < own.length; i++) {
    if (own[i] < 0) continue;
    full[i * classes + own[i]] = ownScores[i];
    for (let at = i * classes; at < (i + 1) * classes; at++) joint[at] += full[at];
  }
}
