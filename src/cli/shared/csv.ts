// Rows as CSV text.

import { stringify } from "csv-stringify/sync";
import type { Label } from "../../data/labels.js";
import { inert } from "../../report/escape.js";

type Row = readonly (Label | null)[];

/** Rows that are asked for a few at a time. */
export interface Rows {
  readonly header: Row;
  readonly count: number;
  rowAt(index: number): Row;
}

const CELLS_AT_ONCE = 2 ** 13;

/** Turns one file's batches into pieces of text. The header goes with the first rows, so no rows give no text. */
export function csvEncoder(cellOf: (cell: Label | null) => string = inert): (rows: Rows) => Iterable<string> {
  let started = false;
  return function* ({ header, count, rowAt }) {
    const atOnce = Math.ceil(CELLS_AT_ONCE / header.length);
    for (let first = 0; first < count; first += atOnce) {
      const rows = started ? [] : [header];
      started = true;
      for (let i = first; i < Math.min(count, first + atOnce); i++) rows.push(rowAt(i));
      const cells = rows.map((row) => row.map(cellOf));
      // A lone empty cell would be a blank line, which readers skip.
      yield stringify(cells, { quoted_match: /[;\t\r\n]/, quoted_empty: header.length === 1 || undefined });
    }
  };
}
