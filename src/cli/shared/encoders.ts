// Rows as CSV or JSON Lines.

import type { Label } from "../../data/labels.js";
import { countTo } from "../../data/take.js";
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
/** RFC 4180's, and the other marks that a spreadsheet may split a cell at. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

function* piecesOf({ header, count, rowAt }: Rows): Generator<Row[]> {
  const atOnce = Math.ceil(CELLS_AT_ONCE / header.length);
  for (let first = 0; first < count; first += atOnce) {
    yield countTo(Math.min(atOnce, count - first)).map((i) => rowAt(first + i));
  }
}

/** The header goes with the first rows. `shown` has the last word on each cell's text. */
export function csvEncoder(shown = (text: string): string => text): Encoder {
  let started = false;
  let changed = 0;
  function fieldOf(cell: Label | null, isId?: boolean): string {
    if (typeof cell !== "string") return inert(cell);
    const harmless = isId && HARMLESS_ID.test(cell) ? cell : inert(cell);
    if (harmless !== cell) changed++;
    const text = shown(harmless);
    return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  function lineOf(row: Row, hasIds?: boolean): string {
    let line = fieldOf(row[0], hasIds);
    for (let j = 1; j < row.length; j++) line += `,${fieldOf(row[j])}`;
    // A lone empty cell would be a blank line, which readers skip.
    return `${line || '""'}\n`;
  }
  return {
    *encode(rows) {
      for (const piece of piecesOf(rows)) {
        if (!started) piece.unshift(rows.header);
        started = true;
        yield piece.map((row) => lineOf(row, rows.hasIds)).join("");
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
