// A training row is left out together with its copies, or the model would still know it.

import type { Columns } from "../columns/columns.js";
import { CHANCE, copiesByChance } from "../rows/chance.js";
import type { KeptRow } from "../rows/kept-rows.js";
import { hashRows } from "../rows/row-hashes.js";
import type { ModelSpec } from "../spec.js";
import type { TrainingRows } from "../training-rows.js";

/** Copies matter in small tables, so counting stops at this many distinct rows. */
const MOST_DISTINCT = 2 ** 18;
const CHUNK_ROWS = 4096;

/** The total weight of the rows that have each hash, in an open-addressed table. */
export class CopyCounts {
  /** A hash, or 0, and then its weight, for each place. */
  #table = new Float64Array(2 * 64);
  #size = 0;

  get isFull(): boolean {
    return this.#size >= MOST_DISTINCT;
  }

  weightOf(hash: number): number {
    return this.#table[this.#find(hash) + 1];
  }

  /** `rows` are those of the batch that have a class. */
  add(training: TrainingRows, rows: Int32Array): void {
    this.#reserve(Math.min(this.#size + rows.length, MOST_DISTINCT));
    for (let first = 0; first < rows.length && !this.isFull; first += CHUNK_ROWS) {
      const hashes = hashRows(training, rows.subarray(first, first + CHUNK_ROWS));
      for (let i = 0; i < hashes.length && !this.isFull; i++)
        this.#add(hashes[i], training.weights?.[rows[first + i]] ?? 1);
    }
  }

  /** Returns whether such a row had been counted. */
  remove(hash: number, weight: number): boolean {
    const at = this.#find(hash) + 1;
    const before = this.#table[at];
    this.#table[at] = Math.max(before - weight, 0);
    return before > 0;
  }

  #add(hash: number, weight: number): void {
    const at = this.#find(hash);
    const table = this.#table;
    if (table[at] === 0) this.#size++;
    table[at] = hash;
    table[at + 1] += weight;
  }

  /** Makes room for `size` hashes in a table that is at most half full. */
  #reserve(size: number): void {
    const table = this.#table;
    if (4 * size <= table.length) return;
    // Reading a page that was never written, and then writing it, faults twice.
    this.#table = new Float64Array(2 ** Math.ceil(Math.log2(4 * size))).fill(0);
    this.#size = 0;
    for (let from = 0; from < table.length; from += 2) if (table[from] !== 0) this.#add(table[from], table[from + 1]);
  }

  #find(hash: number): number {
    const table = this.#table;
    const mask = table.length - 2;
    let at = hash & mask;
    while (table[at] !== 0 && table[at] !== hash) at = (at + 2) & mask;
    return at;
  }
}

/** A sampled row, with the weight of it and its copies together. */
export interface Copied extends KeptRow {
  readonly weight: number;
  readonly copies: number;
}

/** The weight to leave out with each sampled row. That is its own, where chance would repeat it among `rows` rows. */
export function weightsToLeaveOut(
  sample: readonly Copied[],
  rows: number,
  spec: ModelSpec,
  columns: Columns,
): Float64Array {
  const expected = copiesByChance(sample, rows, spec, columns);
  return new Float64Array(
    sample.map((row) => (row.copies > row.weight && expected(row) < CHANCE ? row.copies : row.weight)),
  );
}
