// Documents, as counts of their words. An n-gram is a word too.

import { cellAt } from "../../data/column.js";
import type { Label } from "../../data/labels.js";
import { isMissing } from "../../data/records.js";
import type { Table } from "../../data/table.js";
import { withRoom } from "../../data/take.js";
import { Vocabulary } from "../../data/text/vocabulary.js";
import { engine } from "../../engine/backend.js";
import { fail, show } from "../../errors.js";
import type { Tokenizing } from "../../parameters/shapes.js";
import { countDocument, stopSpellings } from "../../parameters/tokens.js";
import type { Encoder } from "../batches/batch.js";
import { type SparseBatch, stageSparse } from "../batches/sparse.js";
import { WordCounter } from "./word-counter.js";

export type Document = string | null;

export function documentOf(cell: Label | null): Document {
  return cell === null ? null : String(cell);
}

export interface WordBatch extends SparseBatch {
  /** The words that the indices stand for. It may have grown past `features` since. */
  readonly vocabulary: Vocabulary;
  /** The index of `NO_DOCUMENT`, or -1. */
  readonly gap: number;
}

/** The word that counts missing documents. No other is empty. */
export const NO_DOCUMENT = "";

export interface Counting {
  /** Missing documents are counted too. */
  readonly countsGaps?: boolean;
  /** What to do about too many words. */
  readonly remedy?: string;
}

export function wordEncoder(
  options: Tokenizing,
  { countsGaps, remedy }: Counting = {},
): Encoder<readonly Document[], WordBatch> {
  const stop = new Vocabulary();
  for (const word of stopSpellings(options)) stop.codeOf(word, true);

  /** Sparse rows of counts. */
  function tokenize(documents: readonly Document[]) {
    const counter = new WordCounter(remedy, stop);
    const indptr = new Int32Array(documents.length + 1);
    // Growing costs copies, whereas the room that is never written costs nothing.
    const expected = documents.reduce((length, document) => length + (document ?? "").length, 0) / 5;
    let indices = new Int32Array(Math.min(expected, 2 ** 24));
    let data = new Int32Array(indices.length);
    let gap = -1;
    for (const [r, document] of documents.entries()) {
      if (document !== null) countDocument(counter, document, options);
      else if (countsGaps) {
        counter.setWords([NO_DOCUMENT]);
        counter.count(1);
      }
      const { codes, counts } = counter.takeRow();
      if (document === null && countsGaps) gap = codes[0];
      indptr[r + 1] = indptr[r] + codes.length;
      indices = withRoom(indices, indptr[r + 1]);
      data = withRoom(data, indptr[r + 1]);
      indices.set(codes, indptr[r]);
      data.set(options.binary ? counts.fill(1) : counts, indptr[r]);
    }
    return { indptr, indices, data, gap, vocabulary: counter.vocabulary() };
  }

  return (documents) => {
    const { vocabulary, gap, indptr, indices, data } = engine().scratch.frame(() => tokenize(documents));
    const stored = indptr[documents.length];
    // Staging converts any typed array.
    const sparse = { indptr, indices, data: data as ArrayLike<number> as Float64Array };
    return {
      vocabulary,
      gap,
      features: vocabulary.size,
      stored,
      rows: documents.length,
      width: 2 + (2 * stored) / Math.max(1, documents.length),
      stage: (rows) => stageSparse(sparse, rows),
    };
  };
}

export function documentsIn(table: Table, name: string): Document[] {
  const column = table.require(name);
  return Array.from({ length: table.rows }, (_, row) => documentOf(cellAt(column, row)));
}

export function checkedDocument(document: unknown, row: number): Document {
  if (typeof document === "string") return document;
  return isMissing(document) ? null : fail("INVALID_DATA", `Row ${row} is ${show(document)}, but must be a string.`);
}
