// What each feature's counts add up to in each class. Features are the columns of a matrix, or the words of a text.

import { Dictionary, type Key } from "../../data/dictionary.js";
import { range } from "../../data/take.js";
import { checkModelSize } from "../../limits.js";
import type { Strata } from "../batches/batch.js";
import { type SparseBatch, type SparseBlock, sumRepeats } from "../batches/sparse.js";
import type { HeldRows, Statistic } from "../statistic.js";
import { Counts, countsByPosition, remainder, sumEntries } from "./counts.js";
import type { RowCounts } from "./removal.js";

/** Counts, and what their indices mean. */
export interface FeatureCounts {
  readonly totals: Counts;
  /** How many features there are: the columns, or the words seen. */
  readonly features: number;
  /** Each class's count over them, if they are only some of what `totals` counts. */
  readonly classTotals?: Float64Array;
  /** Their indices. */
  list(): Int32Array;
  /** Words share one gap, which is a missing document. */
  readonly areWords?: boolean;
  /** Where only presence counts: the index that counts the rows in which a feature is missing. It may be past the last. */
  gapOf(feature: number): number;
}

/** A training row that is to be taken out again. */
export interface HeldFeatures {
  /** Indices of the totals, each once. */
  readonly indices: number[];
  readonly counts: number[];
  /** Words that leave the vocabulary with it, such as those that no other row has. They are not among `indices`. */
  readonly gone: number[];
  /** Where the vocabulary is chosen again without the row: the words that enter it. Other rows may have those `gone`. */
  readonly joined?: number[];
  /** The sum of its counts, over the features that `classTotalsFor` adds up. */
  length: number;
}

/** How many features there are without a held row. */
export function featuresWithout({ gone, joined }: HeldFeatures, features: number): number {
  return features - gone.length + (joined?.length ?? 0);
}

/** The classes' totals that a held row is to be taken from, with NaN for one that has cancelled. */
export function classTotalsFor({ gone, joined }: HeldFeatures, all: Counts, totals: Float64Array): Float64Array {
  if (!joined) return totals;
  const { classes, counts } = all;
  const sumOf = (words: number[], c: number): number => words.reduce((sum, j) => sum + counts[j * classes + c], 0);
  return totals.map((total, c) => remainder(total + sumOf(joined, c), sumOf(gone, c)));
}

/** Of entries with indices below `size`. */
export function columnCounts(size: number, row: RowCounts): Statistic<SparseBatch, Counts, HeldFeatures> {
  checkModelSize(size);
  return {
    ...countsByPosition(size, row),
    kind: "features",
    length: 1,
    footprint: ({ features }) => features,
    accumulate: (batch, strata) => accumulate(strata.patch ? narrowed(batch) : batch, strata),
    heldRows: (_, [totals]) => heldFeatures(totals),
  };
}

export function columnFeatures(totals: Counts, cols: number): FeatureCounts {
  return { totals, features: cols, list: () => range(cols), gapOf: (j) => cols + j };
}

function accumulate(batch: SparseBatch, strata: Strata): Counts[][] {
  const { classes } = strata;
  const { keys, features } = batch;
  return sumEntries(batch, strata, features, (sums) => [
    new Counts(classes, sums.slice(0, Math.min(keys?.size ?? Infinity, features) * classes), keys),
  ]) as Counts[][];
}

/** A few sparse rows, renumbered to the columns that they use, so that counting them never walks all the columns. */
function narrowed(batch: SparseBatch): SparseBatch {
  if (8 * batch.stored > batch.features) return batch;
  const keys = new Dictionary<Key>();
  return {
    ...batch,
    keys,
    features: batch.stored,
    stage(rows) {
      const block = batch.stage(rows);
      const indices = block.indices.array;
      for (let e = block.starts.array[rows.length] - 1; e >= 0; e--) indices[e] = keys.add(indices[e]);
      return block;
    },
  };
}

/** Reads rows of columns or, given where the batch's words stand in `totals`, of words. */
export function heldFeatures(totals: Counts, indexOfWord?: Int32Array): HeldRows<SparseBlock, HeldFeatures> {
  let latest: SparseBlock | undefined;
  return (block, i, own, weight) => {
    if (!indexOfWord && block !== latest) sumRepeats(block);
    latest = block;
    const starts = block.starts.array;
    const indices = block.indices.array;
    const values = block.values.array;
    const row: HeldFeatures = { indices: [], counts: [], gone: [], length: 0 };
    for (let e = starts[i]; e < starts[i + 1]; e++) {
      const index = indexOfWord ? indexOfWord[indices[e]] : indices[e];
      row.length += values[e];
      if (indexOfWord && totals.isLone(index, own, weight * values[e])) row.gone.push(index);
      else {
        row.indices.push(index);
        row.counts.push(values[e]);
      }
    }
    return row;
  };
}
