// What each feature's counts add up to in each class. Features are the columns of a matrix, or the words of a text.

import { Dictionary, type Key, type KnownKeys } from "../data/dictionary.js";
import { indicesWhere, range } from "../data/take.js";
import { checkModelSize, MAX_WORDS } from "../limits.js";
import { Counts, countsByKey, countsByPosition, keyLimit, sumEntries } from "./counts.js";
import { type SparseBatch, type SparseBlock, sumRepeats } from "./encoders/sparse.js";
import { FEWER_WORDS, NO_DOCUMENT } from "./encoders/words.js";
import type { Algebra, HeldRows, Statistic, Strata } from "./statistic.js";

/** Counts, and what their indices mean. */
export interface FeatureCounts {
  readonly totals: Counts;
  /** The indices that are features: every column, or the words seen. */
  readonly features: Int32Array;
  /** Of words. */
  readonly keys?: KnownKeys;
  /** Where only presence counts: the index that counts the rows in which a feature is missing. It may be past the last. */
  gapOf(feature: number): number;
}

/** A training row that is to be taken out again. */
export interface HeldFeatures {
  /** Indices of the totals, each once. */
  readonly indices: number[];
  readonly counts: number[];
  /** Words that no other row has, which leave the vocabulary with it. They are not among `indices`. */
  readonly gone: number[];
  /** The sum of all its counts. */
  length: number;
}

type FeatureStatistic = Statistic<SparseBatch, Counts, HeldFeatures>;

/** Of entries with indices below `size`. */
export function columnCounts(size: number): FeatureStatistic {
  checkModelSize(size);
  return statisticOf(countsByPosition(size));
}

export function wordCounts(): FeatureStatistic {
  return { ...statisticOf(countsByKey), limit: keyLimit(MAX_WORDS, () => "different words", FEWER_WORDS) };
}

export function columnFeatures(totals: Counts, cols: number): FeatureCounts {
  return { totals, features: range(cols), gapOf: (j) => cols + j };
}

export function wordFeatures(totals: Counts): FeatureCounts {
  const keys = totals.knownKeys();
  const found = totals.find(NO_DOCUMENT);
  const gap = found < 0 ? totals.size : found;
  const features = indicesWhere(totals.size, (index) => keys.known[index] > 0 && index !== gap);
  return { totals, features, keys, gapOf: () => gap };
}

function statisticOf(algebra: Algebra<Counts>): FeatureStatistic {
  return {
    ...algebra,
    length: 1,
    footprint: ({ features }) => features,
    accumulate: (batch, strata) => accumulate(strata.patch ? narrowed(batch) : batch, strata),
    heldRows: (batch, [totals]) => heldRows(batch, totals),
  };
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
  if (batch.keys || 8 * batch.stored > batch.features) return batch;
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

function heldRows({ keys, features }: SparseBatch, totals: Counts): HeldRows<SparseBlock, HeldFeatures> {
  const indexOfWord = keys && range(features).map((code) => totals.find(keys.keys[code]));
  let latest: SparseBlock | undefined;
  return (block, i, own, weight) => {
    if (!keys && block !== latest) sumRepeats(block);
    latest = block;
    const starts = block.starts.array;
    const indices = block.indices.array;
    const values = block.values.array;
    const row: HeldFeatures = { indices: [], counts: [], gone: [], length: 0 };
    for (let e = starts[i]; e < starts[i + 1]; e++) {
      const index = indexOfWord ? indexOfWord[indices[e]] : indices[e];
      row.length += values[e];
      if (keys && totals.isLone(index, own, weight * values[e])) row.gone.push(index);
      else {
        row.indices.push(index);
        row.counts.push(values[e]);
      }
    }
    return row;
  };
}
