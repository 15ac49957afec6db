// The categorical rule over each column's cells: p(cell | c) = (count + 1) / (the class's rows + cells).

import type { LookupTerm } from "../../parameters/shapes.js";
import { Frequencies, lookupOf } from "../counts/frequencies.js";
import type { FrequencyDistribution, Likelihood } from "../likelihood.js";
import type { CellColumn, CellCounts } from "./cell-counts.js";
import { gappedColumns } from "./gaps.js";
import type { Grid } from "./grid.js";

const ROUNDING = 1e-6;

export const single: Likelihood<readonly CellCounts[], LookupTerm, Int32Array> = (
  [totals],
  { names, weights, unit },
) => {
  const columns = gappedColumns(totals, weights);
  const frequencies = columns.map(({ counts }) => new Frequencies(counts, unit, counts.size));
  return {
    parameters: () => lookupOf(frequencies, (j) => columns[j].axis),
    // A cell that only the held row occupies is unseen without it, and is skipped.
    leaveOneOut: () => (cells, own, weight, joint) =>
      columns.every(({ axis, counts }, j) => {
        const cell = cells[j] < 0 ? axis.gap : cells[j];
        if (counts.size === 0 || cell === undefined) return true;
        // A gap's count is a difference of sums, so it may equal the row's weight only up to rounding.
        const count = counts.counts[cell * counts.classes + own];
        const held = Math.abs(count - weight) <= ROUNDING * weight ? count : weight;
        return counts.isLone(cell, own, held) || frequencies[j].addWithout(joint, cell, own, held);
      }),
    describe: () =>
      totals.columns.flatMap((column, j) => (column.counts.size > 0 ? describe(column, names?.[j] ?? j) : [])),
  };
};

function describe({ grid, counts: all }: CellColumn, feature: string | number): FrequencyDistribution {
  const { values, counts } = all.extract(all.seen());
  return all.keys
    ? { kind: "categories", feature, values, counts }
    : { kind: "bins", feature, values: binNames(grid), counts, edges: grid.edges };
}

/** Above level 0, a positive edge lies just short of a round number, which belongs to the next cell. */
function binNames({ level, edges }: Grid): string[] {
  if (edges.length === 1) return ["all"];
  return edges.map((_, cell) => {
    const last = cell === edges.length - 1;
    const edge = edges[last ? cell - 1 : cell];
    const [below, above] = level > 0 && (edge > 0 || edge === -Number.MIN_VALUE) ? "<≥" : "≤>";
    return `${last ? above : below} ${edge === -Number.MIN_VALUE ? 0 : Number(edge.toPrecision(6))}`;
  });
}
