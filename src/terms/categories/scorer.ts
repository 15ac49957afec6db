// Block scorers for tables whose rows are picked by named categories, by patterns, and by codes or bins.

import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { SOME_INVALID } from "../../engine/columns/contract.js";
import { columnsKernels } from "../../engine/columns/kernels.js";
import { scoreLookup } from "../../parameters/lookup.js";
import { scorePatterns } from "../../parameters/patterns.js";
import type { Index, LookupTerm, PatternsTerm } from "../../parameters/shapes.js";
import { gatherRows } from "../../parameters/tables.js";
import type { DenseBatch } from "../batches/dense.js";
import { offsetsOf, type SparseBlock, unitBlock } from "../batches/sparse.js";
import type { BlockScorer, Extents, Scorer, Scorers } from "../scorer.js";
import { entryScorer, stackScores } from "../scoring/entries.js";
import type { CategoryBatch } from "./encoder.js";

export const categoryScorers: Scorers<LookupTerm, CategoryBatch> = {
  row: scoreLookup,
  block({ tables }, { classes, columns }) {
    const byColumn = new Map(tables.map(({ axis, scores }) => [axis.column, axis.by === "key" && { ...axis, scores }]));
    const keyed = columns.map((column) => byColumn.get(column) || undefined);
    return { bind: (batch) => bindKeys(keyed, classes, batch) };
  },
};

export const patternScorers: Scorers<PatternsTerm, CategoryBatch> = {
  row: scorePatterns,
  block: ({ patterns, scores }, { classes }) => ({
    bind: (batch) => bindKeys([{ rows: patterns, scores }], classes, batch),
  }),
};

/** The table is laid out for the batch's own categories, so that its entries need no translating. */
function bindKeys(
  tables: readonly ({ readonly rows: Index; readonly scores: Float64Array } | undefined)[],
  classes: number,
  { dictionaries, offsets }: CategoryBatch,
): BlockScorer<SparseBlock> {
  const stacked = engine().scratch.zeros((offsets[tables.length] + 1) * classes);
  for (const [j, table] of tables.entries()) {
    if (!table) continue;
    const { keys } = dictionaries[j];
    const picks = range(offsets[j + 1] - offsets[j]).map((code) => table.rows.get(keys[code] as string) ?? -1);
    gatherRows(table.scores, classes, picks, stacked.from(offsets[j] * classes).array);
  }
  return entryScorer(stacked, classes);
}

/** For tables that are all by code, or all by bin. */
export function numberScorers(by: "code" | "bin"): Scorers<LookupTerm, DenseBatch> {
  return { row: scoreLookup, block: (term, extents) => numberScorer(by, term, extents) };
}

function numberScorer(by: "code" | "bin", { tables }: LookupTerm, { classes, columns }: Extents): Scorer<DenseBatch> {
  const cols = columns.length;
  const sizeOf = new Map(tables.map(({ axis }) => [axis.column, axis.size]));
  const starts = offsetsOf(columns.map((column) => sizeOf.get(column) ?? 0));
  const allEdges = Float64Array.from(
    tables.flatMap(({ axis }) => (axis.by === "bin" ? [...axis.edges, Infinity] : [])),
  );
  const stacked = stackScores(tables, classes);
  return {
    bind(batch) {
      const kernels = columnsKernels();
      const { scratch } = engine();
      const score = entryScorer(scratch.resident(stacked), classes);
      const [offsets, edges] = [scratch.resident(starts), scratch.resident(allEdges)];
      return (block, picks, count, joint) => {
        block.entries ??= unitBlock(block.rows.length, cols);
        const slots = block.entries.indices;
        const valid =
          by === "bin"
            ? kernels.locateBins(block.values, cols, picks, count, offsets, edges, slots)
            : kernels.locateCodes(block.values, cols, picks, count, offsets, slots) !== SOME_INVALID;
        if (!valid) batch.check(block);
        score(block.entries, picks, count, joint);
      };
    },
  };
}
