// Each column's count, mean and sum of squared deviations, in each class.

import { failCell } from "../../data/matrix.js";
import { engine } from "../../engine/backend.js";
import { gaussianKernels } from "../../engine/gaussian/kernels.js";
import { fail } from "../../errors.js";
import { checkModelSize, MAX_MAGNITUDE } from "../../limits.js";
import { forEachWeightedBlock, type Strata } from "../batches/batch.js";
import { type DenseBatch, forEachCell, heldCells } from "../batches/dense.js";
import { Grouping } from "../batches/grouping.js";
import { savedNumbers } from "../saved.js";
import type { Limit, Statistic } from "../statistic.js";
import { momentsWithout } from "./removal.js";

/**
 * One column's [count, mean, M2] for each class in turn. The count is the weight of the cells present, and M2 the
 * weighted sum of their squared deviations.
 */
export type Moments = number[];

/** A subtraction that leaves less than this share of M2 has lost too many digits. */
export const CANCELS = 1e-3;

export const TOO_LARGE = "is too large to use. Rescale the column, or make the cell missing.";

const MAX_M2 = 1e304;

export const OVERFLOW: Limit<Moments> = {
  // No merge has an M2 above the sum of the squares themselves.
  usage(totals) {
    let squares = 0;
    for (let at = 0; at < totals.length; at += 3) squares += totals[at] * totals[at + 1] ** 2 + totals[at + 2];
    return Number.isNaN(squares) ? Infinity : squares / MAX_M2;
  },

  check(totals, column) {
    if (pooled(totals)[2] < Infinity) return;
    fail("INVALID_DATA", `The variance of ${column} overflows. Rescale the column, or use smaller weights.`);
  },
};

export function moments(cols: number): Statistic<DenseBatch, Moments, Float64Array> {
  checkModelSize(cols);
  return {
    kind: "moments",
    length: cols,
    footprint: () => 8 * cols,
    // Looking for missing cells costs as much as counting, so rows with no weights are first counted as if complete.
    accumulate: (batch, strata) =>
      (!strata.weights && accumulate(batch, strata, false)) || accumulate(batch, strata, true) || refuse(batch, strata),
    heldRows: heldCells,
    empty: (classes) => new Array<number>(3 * classes).fill(0),
    isEmpty: (totals) => pooled(totals)[0] === 0,
    width: () => 1,
    limit: OVERFLOW,

    merge(into, from, positions) {
      for (let c = 0; c < positions.length; c++) {
        addMoments(into, 3 * positions[c], from[3 * c], from[3 * c + 1], from[3 * c + 2]);
      }
    },

    remove(whole, part, removal) {
      const rest = momentsWithout(whole, part, removal);
      return () => rest;
    },

    save(totals) {
      const field = (offset: number): number[] => totals.filter((_, at) => at % 3 === offset);
      return { counts: field(0), means: field(1), m2: field(2) };
    },

    load(saved, classes) {
      const means = savedNumbers(saved, "means", classes, -Infinity);
      const m2 = savedNumbers(saved, "m2", classes);
      return Array.from(savedNumbers(saved, "counts", classes)).flatMap((count, c) => [count, means[c], m2[c]]);
    },
  };
}

/** Merges one triple into `totals` at `at` (Chan, Golub and LeVeque, 1979). Equal values keep M2 at exactly 0. */
function addMoments(totals: Moments, at: number, count: number, mean: number, m2: number): void {
  if (count === 0) return;
  const before = totals[at];
  const total = before + count;
  const delta = mean - totals[at + 1];
  // Stepping from the heavier side keeps a light, far-off mean from swamping the result.
  totals[at + 1] = count > before ? mean - delta * (before / total) : totals[at + 1] + delta * (count / total);
  totals[at + 2] += m2 + delta * (before * (count / total)) * delta;
  totals[at] = total;
}

/** The triple of all classes together. */
export function pooled(totals: Moments): Moments {
  const all = [0, 0, 0];
  for (let at = 0; at < totals.length; at += 3) addMoments(all, 0, totals[at], totals[at + 1], totals[at + 2]);
  return all;
}

/** Each group's moments, or nothing if they are not finite. */
function accumulate(batch: DenseBatch, strata: Strata, gaps: boolean): Moments[][] | undefined {
  const kernels = gaussianKernels();
  const { scratch } = engine();
  const { groups, classes } = strata;
  const { cols } = batch.matrix;
  const stratumSize = 8 * ((cols + 1) >> 1);
  checkModelSize(cols * classes);
  return scratch.frame(() => {
    const state = scratch.zeros(groups * classes * stratumSize);
    const grouping = new Grouping(groups * classes);
    const finished = forEachWeightedBlock(batch, strata, ({ values }, rows, ofRow, weights) =>
      gaps
        ? kernels.addMomentsWithGaps(values, rows, cols, ofRow, weights, state)
        : kernels.addMoments(values, rows, cols, ofRow, grouping.sort(ofRow.array), state) !== 0,
    );
    if (!finished) return undefined;
    const running = state.array;
    let finite = true;
    const read = (group: number, j: number): Moments => {
      const totals: Moments = [];
      for (let stratum = group * classes; stratum < (group + 1) * classes; stratum++) {
        const at = stratum * stratumSize + 8 * (j >> 1) + (j & 1);
        const mean = running[at] + running[at + 2];
        totals.push(running[at + 6], mean, running[at + 4]);
        finite &&= Math.abs(mean) <= 2 * MAX_MAGNITUDE && running[at + 4] < MAX_M2;
      }
      return totals;
    };
    const all = Array.from({ length: groups }, (_, group) => Array.from({ length: cols }, (_, j) => read(group, j)));
    return finite ? all : undefined;
  });
}

/** Blames the cell of the largest magnitude. */
function refuse(batch: DenseBatch, strata: Strata): never {
  let worst = { value: 0, row: 0, column: 0 };
  forEachWeightedBlock(batch, strata, (block) =>
    forEachCell(block, (value, row, column) => {
      if (Math.abs(value) > Math.abs(worst.value)) worst = { value, row, column };
    }),
  );
  return failCell(batch.matrix, worst.row, worst.column, worst.value, TOO_LARGE);
}
