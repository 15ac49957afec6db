// How often each column has each of its categories, which are either named or coded 0, 1, 2, ...

import { failCell } from "../../data/matrix.js";
import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { ALL_SEEN } from "../../engine/columns/contract.js";
import { columnsKernels } from "../../engine/columns/kernels.js";
import { checkModelSize, MAX_CATEGORIES } from "../../limits.js";
import { type Batch, blockRows, forEachWeightedBlock, type Strata } from "../batches/batch.js";
import { type CellCheck, type DenseBatch, forEachCell, heldCells } from "../batches/dense.js";
import { offsetsOf, type SparseBlock, unitBlock } from "../batches/sparse.js";
import { Counts, countsByKey, countsByPosition, keyLimit, sumEntries } from "../counts/counts.js";
import type { Statistic } from "../statistic.js";
import type { CategoryBatch } from "./encoder.js";

/** A held row gives each cell as an index of its column's counts, or NaN. */
export type CategoryCounts<Rows extends Batch> = Statistic<Rows, Counts, Float64Array>;

export function namedCategoryCounts(cols: number): CategoryCounts<CategoryBatch> {
  return {
    ...countsByKey,
    kind: "categories",
    length: cols,
    limit: keyLimit(MAX_CATEGORIES, (column) => `categories in ${column}`, "Leave the column out."),
    footprint: ({ offsets }) => offsets[cols] + 16 * cols,
    accumulate: (batch, strata) => countSlots(batch, strata, batch.offsets, batch.dictionaries) as Counts[][],

    heldRows({ dictionaries, offsets }, totals) {
      const indexOfSlot = new Float64Array(offsets[cols] + 1).fill(Number.NaN);
      for (const [j, { keys }] of dictionaries.entries()) {
        for (let slot = offsets[j]; slot < offsets[j + 1]; slot++) {
          indexOfSlot[slot] = totals[j].find(keys[slot - offsets[j]]);
        }
      }
      const row = new Float64Array(cols);
      return ({ indices: { array: slots } }, index) => {
        for (let j = 0; j < cols; j++) row[j] = indexOfSlot[slots[index * cols + j]];
        return row;
      };
    },
  };
}

export const RECODE = "Number the categories from 0, or use NaiveBayes.";

export const checkCode: CellCheck = (code, origin, row, column) => {
  if (Number.isNaN(code) || (Number.isInteger(code) && code >= 0)) return;
  failCell(origin, row, column, code, `is not a category code. ${RECODE}`);
};

export function codedCategoryCounts(cols: number): CategoryCounts<DenseBatch> {
  checkModelSize(cols);
  return {
    ...countsByPosition(),
    kind: "codes",
    length: cols,
    footprint: () => 64 * cols,
    // The first block nearly always shows how many codes there are, which saves a pass over the rest.
    accumulate: (batch, strata) =>
      countCodes(batch, strata, measure(batch, strata, "first block")) ??
      (countCodes(batch, strata, measure(batch, strata, "all rows")) as Counts[][]),
    heldRows: heldCells,
  };
}

/** Counts entries that are slots, of which column j has those from `offsets[j]` up to `offsets[j + 1]`. */
function countSlots(
  batch: Batch<SparseBlock | undefined>,
  strata: Strata,
  offsets: Float64Array,
  dictionaries?: CategoryBatch["dictionaries"],
): Counts[][] | undefined {
  const { classes } = strata;
  const cols = offsets.length - 1;
  return sumEntries(batch, strata, offsets[cols] + 1, (sums) =>
    Array.from(
      { length: cols },
      (_, j) => new Counts(classes, sums.slice(offsets[j] * classes, offsets[j + 1] * classes), dictionaries?.[j]),
    ),
  );
}

/** Checks the codes, and returns how many each column needs room for. */
function measure(batch: DenseBatch, strata: Strata, extent: "first block" | "all rows"): number[] {
  const { matrix } = batch;
  const sizes = new Array<number>(matrix.cols).fill(0);
  forEachWeightedBlock(batch, strata, (block) => {
    forEachCell(block, (code, row, j) => {
      checkCode(code, matrix, row, j);
      if (code >= MAX_CATEGORIES) failCell(matrix, row, j, code, `is too large a code. ${RECODE}`);
      if (code >= sizes[j]) sizes[j] = code + 1;
    });
    return extent === "all rows";
  });
  return sizes;
}

/** Each group's counts, or nothing if some code does not fit `sizes`. */
function countCodes(batch: DenseBatch, strata: Strata, sizes: readonly number[]): Counts[][] | undefined {
  const kernels = columnsKernels();
  const { scratch } = engine();
  const { cols } = batch.matrix;
  const offsets = offsetsOf(sizes);
  return scratch.frame(() => {
    const bounds = scratch.resident(offsets);
    const capacity = Math.min(blockRows(batch.width), batch.rows);
    const slots = unitBlock(capacity, cols);
    const picks = scratch.ints(capacity);
    picks.array.set(range(capacity));
    const stage = (rows: Int32Array): SparseBlock | undefined => {
      const outcome = kernels.locateCodes(batch.stage(rows).values, cols, picks, rows.length, bounds, slots.indices);
      return outcome === ALL_SEEN ? slots : undefined;
    };
    return countSlots({ ...batch, stage }, strata, offsets);
  });
}
