// Documents, as counts of their words. An n-gram is a word too.

import { cellAt } from "../../data/column.js";
import type { Label } from "../../data/labels.js";
import { isMissing } from "../../data/records.js";
import type { Table } from "../../data/table.js";
import type { Vocabulary } from "../../data/text/vocabulary.js";
import { engine } from "../../engine/backend.js";
import { fail, show } from "../../errors.js";
import type { Tokenizing } from "../../parameters/shapes.js";
import { countDocument } from "../../parameters/tokens.js";
import type { Encoder } from "../batches/batch.js";
import { type SparseBatch, stageSparse } from "../batches/sparse.js";
import { WordCounter } from "./word-counter.js";
import { WordRows } from "./word-rows.js";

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
  /** Sparse rows of counts. */
  function tokenize(documents: readonly Document[]) {
    const rows = new WordRows(documents.length, expectedEntries(documents, options));
    const counter = new WordCounter(rows, options, remedy);
    for (const document of documents) {
      if (document !== null) countDocument(counter.ngrams, document, options);
      else if (countsGaps) {
        counter.ngrams.setWords([NO_DOCUMENT]);
        counter.ngrams.count(1);
      }
      counter.endRow();
    }
    const vocabulary = counter.finish();
    const { indptr, indices, data } = rows;
    if (options.binary) data.fill(1, 0, indptr[documents.length]);
    const missing = countsGaps ? documents.indexOf(null) : -1;
    return { indptr, indices, data, gap: missing < 0 ? -1 : indices[indptr[missing]], vocabulary };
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

/** A guess that is seldom too low, as a word and its space take five characters or more. */
function expectedEntries(
  documents: readonly Document[],
  { analyzer = "word", ngramRange: [least, most] = [1, 1] }: Tokenizing,
): number {
  const characters = documents.reduce((length, document) => length + (document ?? "").length, 0);
  return Math.min(((most - least + 1) * characters) / (analyzer === "word" ? 5 : 1), 2 ** 24);
}

export function documentsIn(table: Table, name: string): Document[] {
  const column = table.require(name);
  return Array.from({ length: table.rows }, (_, row) => documentOf(cellAt(column, row)));
}

export function checkedDocument(document: unknown, row: number): Document {
  if (typeof document === "string") return document;
  return isMissing(document) ? null : fail("INVALID_DATA", `Row ${row} is ${show(document)}, but must be a string.`);
}
