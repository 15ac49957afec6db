// Tells whether a source gave the same rows when it was read again.

import type { Label, Target } from "../../data/labels.js";
import type { SparseRows } from "../../data/sparse.js";
import { BayesfoldError, fail } from "../../errors.js";
import { advice } from "../../messages.js";
import type { Dataset, Examples } from "./dataset.js";

/**
 * A sum of hashes, one for each filled cell with its column and row. It does not depend on how the rows were batched,
 * and misses a change about once in four billion times.
 */
export class Fingerprint {
  #hash = 0;

  /** A batch's features. */
  addFeatures({ X, offset }: Pick<Examples, "X" | "offset">): void {
    if (X.sparseRows) this.#add(sumEntries(X.sparseRows, offset));
    for (const column of X.columns) {
      const seed = hashOf(column.name) + offset;
      const { type } = column;
      this.#add(type === "number" ? sumNumbers(column.values, seed) : sumCodes(column.codes, column.dictionary, seed));
    }
  }

  /** The rest of a batch. */
  addLabels({ target, groups, weights, offset }: Omit<Examples, "X">): void {
    const sumLabels = ({ codes, classes }: Target, role: string): number =>
      sumCodes(codes, classes, hashOf(role) + offset);
    this.#add(sumLabels(target, "\0label"));
    if (groups) this.#add(sumLabels(groups, "\0group"));
    if (weights) this.#add(sumNumbers(weights, hashOf("\0weight") + offset));
  }

  #add(sum: number): void {
    this.#hash = (this.#hash + sum) | 0;
  }

  /** Reads again the rows of `first`, which this has been given, and fails by their end if they have changed. */
  async *reread(first: Dataset, reopen: () => Promise<Dataset>): AsyncGenerator<Examples, void, undefined> {
    const changed = `${first.file.name} changed while it was being read. Run again.`;
    const again = new Fingerprint();
    let rows = 0;
    try {
      for await (const batch of (await reopen()).batches()) {
        rows += batch.X.rows;
        if (rows > first.rows) break;
        again.addFeatures(batch);
        again.addLabels(batch);
        yield batch;
      }
    } catch (error) {
      // It was read without fault the first time.
      if (error instanceof BayesfoldError) fail("INVALID_FILE", advice`${changed} ${error.parts}`, error);
      throw error;
    }
    if (rows !== first.rows || again.#hash !== this.#hash) fail("INVALID_FILE", changed);
  }
}

function mix(hash: number, word: number): number {
  const once = Math.imul(hash ^ word, 0x9e3779b1);
  const twice = Math.imul(once ^ (once >>> 16), 0x85ebca6b);
  return twice ^ (twice >>> 13);
}

function hashOf(value: Label): number {
  const text = String(value);
  let hash = text.length;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

function sumNumbers(values: Float64Array, seed: number): number {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  let sum = 0;
  for (let r = 0; r < values.length; r++) {
    if (!Number.isNaN(values[r])) sum = (sum + mix(mix(mix(seed + r, 0), words[2 * r]), words[2 * r + 1])) | 0;
  }
  return sum;
}

function sumEntries({ rows, data, indices, indptr }: SparseRows, seed: number): number {
  const words = new Int32Array(data.buffer, data.byteOffset, 2 * data.length);
  let sum = 0;
  for (let r = 0; r < rows; r++) {
    for (let e = indptr[r]; e < indptr[r + 1]; e++) {
      sum = (sum + mix(mix(mix(mix(seed + r, 0), indices[e]), words[2 * e]), words[2 * e + 1])) | 0;
    }
  }
  return sum;
}

function sumCodes(codes: Int32Array, dictionary: readonly Label[], seed: number): number {
  const hashes = Int32Array.from(dictionary, hashOf);
  let sum = 0;
  for (let r = 0; r < codes.length; r++) if (codes[r] >= 0) sum = (sum + mix(mix(seed + r, 0), hashes[codes[r]])) | 0;
  return sum;
}
