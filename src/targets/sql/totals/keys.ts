// Counts of categories, of codes and of words: a row for each that some stratum has.

import { compareLabels } from "../../../data/labels.js";
import { checkModelSize } from "../../../limits.js";
import { listOf } from "../../../terms/saved.js";
import { numberIn, type Row } from "../source/query.js";
import type { Feature } from "./counter.js";
import type { Scanner } from "./scanner.js";

export type KeyTable<Key> = { readonly keys: Key[]; readonly counts: number[] };

/** One column's counts in one fold. */
export class KeyCounts<Key extends string | number> {
  readonly #classes: number;
  /** For each key, a class and a weight in turn. */
  readonly #entries = new Map<Key, number[]>();

  constructor(classes: number) {
    this.#classes = classes;
  }

  add(key: Key, c: number, weight: number): void {
    if (!this.#entries.get(key)?.push(c, weight)) this.#entries.set(key, [c, weight]);
  }

  visit(use: (key: Key, c: number, weight: number) => void): void {
    for (const [key, entries] of this.#entries) {
      for (let at = 0; at < entries.length; at += 2) use(key, entries[at], entries[at + 1]);
    }
  }

  /** Sorted, so that a model does not depend on the order of a result. */
  keys(): Key[] {
    return [...this.#entries.keys()].sort(compareLabels);
  }

  /** The counts of these keys, class by class within each. */
  table(keys = this.keys()): KeyTable<Key> {
    checkModelSize(keys.length * this.#classes);
    const counts = new Float64Array(keys.length * this.#classes);
    for (const [index, key] of keys.entries()) {
      const entries = this.#entries.get(key) ?? [];
      for (let at = 0; at < entries.length; at += 2) counts[index * this.#classes + entries[at]] += entries[at + 1];
    }
    return { keys, counts: listOf(counts) };
  }
}

export interface KeyQuery<Key> {
  /** Gives `label`, `fold`, `j`, `n` and `weight`, for each key. */
  readonly sql: string;
  /** A row's key, or `null` for the missing cells. */
  keyIn(row: Row, j: number): Key | null;
  /** Each row of the source has one key in each column, so their number can be checked. */
  readonly isExhaustive: boolean;
}

/** One scan, for each column's counts in each fold. */
export async function countKeys<Key extends string | number>(
  scanner: Scanner,
  features: readonly Feature[],
  { sql, keyIn, isExhaustive }: KeyQuery<Key>,
): Promise<KeyCounts<Key>[][]> {
  const strata = await scanner.strata();
  const { folds, classes } = strata;
  const counts = features.map(() => Array.from({ length: folds }, () => new KeyCounts<Key>(classes)));
  const seen = features.map(() => new Float64Array(strata.size));
  await scanner.collect(sql, features, (row, j, stratum) => {
    const key = keyIn(row, j);
    if (key !== null) counts[j][Math.floor(stratum / classes)].add(key, stratum % classes, numberIn(row, "weight"));
    seen[j][stratum] += numberIn(row, "n");
  });
  if (isExhaustive) strata.checkRows(seen);
  return counts;
}
