// A training row is left out together with its copies, or the model would still know it.

import { roughWordCount } from "../../data/text/recognition.js";
import { once } from "../../once.js";
import type { Label } from "../../parameters/shapes.js";
import type { TrainingRows } from "../training-rows.js";
import type { KeptRow } from "./kept-rows.js";
import { hashRows } from "./row-hashes.js";

/** Copies matter in small tables, so counting stops at this many distinct rows. */
const MOST_DISTINCT = 2 ** 18;
const CHUNK_ROWS = 4096;
/** Copies of a row that is expected this often by chance are left in, since a new row would have them too. */
const CHANCE = 0.1;
/** A text is taken to be as likely as this to the power of its words. */
const WORD_FREQUENCY = 0.01;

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
    this.#table = new Float64Array(2 ** Math.ceil(Math.log2(4 * size)));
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

/**
 * The weight to leave out with each sampled row. That is its own, where chance would repeat it among `rows` rows: where
 * their number times the product of its values' frequencies in the sample reaches CHANCE.
 */
export function weightsToLeaveOut(
  sample: readonly Copied[],
  rows: number,
  isText: (key: string | number) => boolean,
): Float64Array {
  const frequencies = once(() => countValues(sample));
  return Float64Array.from(sample, ({ keys, cells, weight, copies }) => {
    if (copies <= weight) return weight;
    const expected = cells.reduce<number>((product, cell, e) => {
      if (typeof cell === "string" && isText(keys[e])) return product * WORD_FREQUENCY ** roughWordCount(cell);
      return (product * (frequencies().get(keys[e])?.get(cell) as number)) / sample.length;
    }, rows);
    return expected < CHANCE ? copies : weight;
  });
}

function countValues(sample: readonly KeptRow[]): Map<string | number, Map<Label | null, number>> {
  const byKey = new Map<string | number, Map<Label | null, number>>();
  for (const { keys, cells } of sample) {
    for (let e = 0; e < cells.length; e++) {
      const counts = byKey.get(keys[e]) ?? new Map<Label | null, number>();
      byKey.set(keys[e], counts.set(cells[e], (counts.get(cells[e]) ?? 0) + 1));
    }
  }
  return byKey;
}
