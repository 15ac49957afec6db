// For each block of columns, a discriminant whose inputs are the indicators of their cells. The products of those are the
// counts of pairs, so it counts nothing of its own, and its parameters are a lookup table.

import { engine } from "../../engine/backend.js";
import { invertFactor, transpose } from "../../engine/matrices/matrices.js";
import { once } from "../../once.js";
import type { LookupTerm } from "../../parameters/shapes.js";
import { triangle } from "../../parameters/student.js";
import { addRow } from "../../parameters/tally.js";
import { offsetsOf } from "../batches/sparse.js";
import { betweenClasses, Discriminant, heldOutBy } from "../covariance/discriminant.js";
import type { Context, Likelihood } from "../likelihood.js";
import type { CellCounts } from "./cell-counts.js";
import type { CellBatch } from "./encoder.js";
import { type GappedColumn, gappedColumns, gappedTable, isPaired } from "./gaps.js";
import { startsIn } from "./layout.js";
import { cellScorers } from "./scorer.js";
import { Features } from "./steps.js";

export const additive: Likelihood<readonly CellCounts[], LookupTerm, unknown, CellBatch> = ([totals], context) => {
  const classes = context.weights.length;
  const groups = groupsOfColumns(totals, gappedColumns(totals, context.weights).filter(isPaired));
  const fitted = once(() =>
    groups.map((columns) => ({ columns, discriminant: discriminantOf(totals, columns, context) })),
  );
  return {
    silent: groups.length === 0,
    parameters: () => ({
      shape: "lookup",
      tables: fitted().flatMap(({ columns, discriminant }) => tablesOf(columns, discriminant.weights, classes)),
    }),
    constant: () =>
      context.weights.map((_, c) => fitted().reduce((sum, { discriminant }) => sum + discriminant.constant[c], 0)),
    bindHeldOut: (batch) => (block, own, weights, joint) => {
      // One block's whitening is in scratch memory at a time.
      for (const { columns, discriminant } of fitted()) {
        const { whitening, features } = discriminant;
        const whitener = { shape: "lookup", tables: tablesOf(columns, whitening, features) } as const;
        const scorer = cellScorers.block(whitener, { classes: features, columns: context.columns });
        engine().scratch.frame(() => heldOutBy(discriminant, scorer.bind(batch))(block, own, weights, joint));
      }
    },
    describe: () => [],
  };
};

/** Each block is one group, unless some of its pairs are lost. It is then split into groups that have all theirs. */
function groupsOfColumns({ pairing, pairs }: CellCounts, paired: readonly GappedColumn[]): GappedColumn[][] {
  if (pairs.slots === 0 && paired.length > 1 && pairing.pairs(pairs.classes).length === 0) return [];
  const startOf = startsIn(pairs);
  const groups: GappedColumn[][] = [];
  for (const column of paired) {
    const group = groups.find((others) =>
      others.every(({ axis }) => startOf(axis.column, column.axis.column) !== undefined),
    );
    if (group) group.push(column);
    else groups.push([column]);
  }
  return groups;
}

/** Cuts a table that has a row for every cell into one for each column. */
function tablesOf(columns: readonly GappedColumn[], table: Float64Array, width: number): LookupTerm["tables"] {
  const starts = offsetsOf(columns.map(({ axis }) => axis.size));
  return columns.map(({ axis }, j) => ({ axis, scores: table.subarray(starts[j] * width, starts[j + 1] * width) }));
}

function discriminantOf(
  totals: CellCounts,
  columns: readonly GappedColumn[],
  { weights, unit }: Context,
): Discriminant {
  const classes = weights.length;
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const features = columns.map((column) => new Features(column));
  const cellStarts = offsetsOf(columns.map(({ axis }) => axis.size));
  const featureStarts = offsetsOf(features.map(({ size }) => size));
  const [cells, size] = [cellStarts[columns.length], featureStarts[columns.length]];

  const shares = new Float64Array(cells);
  const deviations = new Float64Array(classes * cells);
  for (const [j, { counts }] of columns.entries()) {
    for (let cell = 0, at = cellStarts[j]; cell < counts.size; cell++, at++) {
      shares[at] = counts.total(cell) / total;
      for (let c = 0; c < classes; c++) {
        if (weights[c] > 0) deviations[c * cells + at] = counts.counts[cell * classes + c] / weights[c] - shares[at];
      }
    }
  }

  // The scatter within the classes, first of the cells' indicators and then of the features.
  const within = cellProducts(totals, columns, cellStarts);
  const between = betweenClasses(deviations, weights);
  for (let a = 0, at = 0; a < cells; a++) {
    for (let b = 0; b < cells; b++, at++) within[at] -= total * shares[a] * shares[b] + between[at];
  }
  function fromCells(byCell: Float64Array, width: number): Float64Array {
    const byFeature = new Float64Array(size * width);
    for (const [j, own] of features.entries())
      own.fromCells(byCell.subarray(cellStarts[j] * width), byFeature.subarray(featureStarts[j] * width), width);
    return byFeature;
  }
  const square = fromCells(transpose(fromCells(within, cells), cells), size);
  const scatter = new Float64Array(triangle(size));
  for (const [j, own] of features.entries()) {
    for (let feature = 0, f = featureStarts[j]; feature < own.size; feature++, f++) {
      scatter.set(square.subarray(f * size, f * size + f), triangle(f));
      scatter[triangle(f) + f] = Math.max(square[f * size + f], 0) + unit * own.ridgeOf(feature);
    }
  }

  invertFactor(scatter, size, unit);
  square.fill(0);
  for (let f = 0, at = 0; f < size; f++) for (let k = 0; k <= f; k++) square[k * size + f] = scatter[at++];
  const whitening = new Float64Array(cells * size);
  for (const [j, own] of features.entries()) {
    const rows = whitening.subarray(cellStarts[j] * size, cellStarts[j + 1] * size);
    own.toCells(square.subarray(featureStarts[j] * size), rows, size);
    centre(rows, shares.subarray(cellStarts[j], cellStarts[j + 1]));
  }
  return new Discriminant(whitening, deviations, weights);
}

/** cells x cells: the weight of the rows that have both, over all the classes. */
function cellProducts({ pairs }: CellCounts, columns: readonly GappedColumn[], starts: Float64Array): Float64Array {
  const { classes } = pairs;
  const cells = starts[columns.length];
  const startOf = startsIn(pairs);
  const products = new Float64Array(cells * cells);
  for (const [i, first] of columns.entries()) {
    for (let a = starts[i]; a < starts[i + 1]; a++) products[a * cells + a] = first.counts.total(a - starts[i]);
    for (let j = i + 1; j < columns.length; j++) {
      const table = gappedTable(pairs, startOf(first.axis.column, columns[j].axis.column) as number, first, columns[j]);
      for (let a = starts[i], at = 0; a < starts[i + 1]; a++) {
        for (let b = starts[j]; b < starts[j + 1]; b++) {
          let both = 0;
          for (let c = 0; c < classes; c++) both += table[at++];
          products[a * cells + b] = products[b * cells + a] = both;
        }
      }
    }
  }
  return products;
}

/** Takes their mean from a column's rows, so that a skipped cell stands at the mean. */
function centre(rows: Float64Array, shares: Float64Array): void {
  const width = rows.length / shares.length;
  const mean = new Float64Array(width);
  for (let cell = 0; cell < shares.length; cell++) addRow(mean, rows, cell, shares[cell]);
  for (let at = 0; at < rows.length; at += width) for (let k = 0; k < width; k++) rows[at + k] -= mean[k];
}
