// The categorical rule over each column's cells: p(cell | c) = (count + 1) / (the class's filled rows + cells).

import type { LookupTerm } from "../../parameters/shapes.js";
import { Frequencies, lookupOf } from "../counts/frequencies.js";
import type { FrequencyDistribution, Likelihood } from "../likelihood.js";
import type { CellColumn, CellCounts } from "./cell-counts.js";
import type { Grid } from "./grid.js";
import { axisOf } from "./locate.js";

const ALPHA = 1;

export const single: Likelihood<readonly CellCounts[], LookupTerm, Int32Array> = ([{ columns }], context) => {
  const frequencies = columns.map(({ counts }) => new Frequencies(counts, ALPHA, counts.size));
  return {
    parameters: () => lookupOf(frequencies, (j) => axisOf(columns[j], j)),

    // A cell that only the held row occupies is unseen without it, and is skipped.
    leaveOneOut: () => (cells, own, weight, joint) =>
      frequencies.every(
        (column, j) =>
          column.totals.size === 0 ||
          cells[j] < 0 ||
          column.totals.isLone(cells[j], own, weight) ||
          column.addWithout(joint, cells[j], own, weight),
      ),

    describe: () =>
      columns.flatMap((column, j) => (column.counts.size > 0 ? describe(column, context.names?.[j] ?? j) : [])),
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
