// Documents, as counts of their words. An n-gram is a word too.

import { Dictionary, type Key } from "../../data/dictionary.js";
import type { Label } from "../../data/labels.js";
import { analyzerFor, type TokenOptions } from "../../data/tokenizer.js";
import { checkLimit, MAX_WORDS } from "../../limits.js";
import type { Encoder } from "./batch.js";
import { type SparseBatch, stageSparse } from "./sparse.js";

export type Document = string | null;

export function documentOf(cell: Label | null): Document {
  return cell === null ? null : String(cell);
}

export interface WordRow {
  readonly document: Document;
  readonly words: ReadonlyMap<string, number>;
}

/** The key that counts missing documents. No word is empty. */
export const NO_DOCUMENT = "";

export const FEWER_WORDS = "Use shorter n-grams, or leave the column out.";

/** With `presence`, a word counts once in a document, and missing documents are counted too. */
export function wordEncoder(
  options: TokenOptions,
  presence: boolean,
): Encoder<readonly Document[], Document, SparseBatch, WordRow> {
  const analyze = analyzerFor(options);

  function encode(documents: readonly Document[]): SparseBatch {
    const keys = new Dictionary<Key>();
    const indptr = new Int32Array(documents.length + 1);
    const indices: number[] = [];
    const counts: number[] = [];
    /** Per word, its latest entry. */
    const latest: number[] = [];
    for (const [r, document] of documents.entries()) {
      for (const word of document !== null ? analyze(document) : presence ? [NO_DOCUMENT] : []) {
        const code = keys.add(word);
        if (code === latest.length || latest[code] < indptr[r]) {
          latest[code] = indices.push(code) - 1;
          counts.push(1);
        } else if (!presence) counts[latest[code]]++;
      }
      indptr[r + 1] = indices.length;
      checkLimit(keys.size, MAX_WORDS, "different words", FEWER_WORDS);
    }
    const sparse = { indptr, indices: new Int32Array(indices), data: new Float64Array(counts) };
    return {
      keys,
      features: keys.size,
      stored: indices.length,
      rows: documents.length,
      width: 2 + (2 * indices.length) / Math.max(1, documents.length),
      stage: (rows) => stageSparse(sparse, rows),
    };
  }

  function encodeRow(document: Document): WordRow {
    const words = new Map<string, number>();
    for (const word of document === null ? [] : analyze(document)) {
      words.set(word, presence ? 1 : (words.get(word) ?? 0) + 1);
    }
    return { document, words };
  }

  return { encode, encodeRow };
}
