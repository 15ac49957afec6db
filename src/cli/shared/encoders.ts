// Rows as CSV or JSON Lines.

import { stringify } from "csv-stringify/sync";
import type { Label } from "../../data/labels.js";
import { counted, fail } from "../../errors.js";
import { inert, plainJson } from "../../report/escape.js";

type Row = readonly (Label | null)[];

/** Rows that are asked for a few at a time. */
export interface Rows {
  readonly header: Row;
  readonly count: number;
  /** The first column holds ids, which another table is to be joined on. */
  readonly hasIds?: boolean;
  rowAt(index: number): Row;
}

/** Turns one file's batches into pieces of text. No rows give no text. */
export interface Encoder {
  encode(rows: Rows): Iterable<string>;
  warnings(): string[];
}

const CELLS_AT_ONCE = 2 ** 13;
/** With no brackets, bars or quotes, a formula can call nothing. */
const HARMLESS_ID = /^[\p{L}\p{M}\p{N}@+_.-]+$/u;

function* piecesOf({ header, count, rowAt }: Rows): Generator<Row[]> {
  const atOnce = Math.ceil(CELLS_AT_ONCE / header.length);
  for (let first = 0; first < count; first += atOnce) {
    yield Array.from({ length: Math.min(atOnce, count - first) }, (_, i) => rowAt(first + i));
  }
}

/** The header goes with the first rows. `shown` has the last word on each cell's text. */
export function csvEncoder(shown = (text: string): string => text): Encoder {
  let started = false;
  let changed = 0;
  function textOf(cell: Label | null, isId?: boolean): string {
    const text = isId && typeof cell === "string" && HARMLESS_ID.test(cell) ? cell : inert(cell);
    if (typeof cell === "string" && text !== cell) changed++;
    return shown(text);
  }
  return {
    *encode(rows) {
      for (const piece of piecesOf(rows)) {
        if (!started) piece.unshift(rows.header);
        started = true;
        const cells = piece.map((row) => row.map((cell, j) => textOf(cell, rows.hasIds && j === 0)));
        // A lone empty cell would be a blank line, which readers skip.
        yield stringify(cells, { quoted_match: /[;\t\r\n]/, quoted_empty: rows.header.length === 1 || undefined });
      }
    },
    warnings() {
      const change = `Put an apostrophe before ${counted(changed, "cell")} that a spreadsheet would run as a formula`;
      return changed > 0 ? [`${change}. For exact cells, use predict --json.`] : [];
    },
  };
}

export const jsonLinesEncoder: Encoder = {
  *encode(rows) {
    const keys = rows.header.map((name) => plainJson(String(name)));
    const twice = keys.find((key, j) => keys.indexOf(key) !== j);
    if (twice) fail("INVALID_OPTION", `--json cannot write two columns named ${twice}. Keep another, or rename it.`);
    const lineOf = (row: Row): string => `{${row.map((cell, j) => `${keys[j]}:${plainJson(cell)}`).join(",")}}\n`;
    for (const piece of piecesOf(rows)) yield piece.map(lineOf).join("");
  },
  warnings: () => [],
};
