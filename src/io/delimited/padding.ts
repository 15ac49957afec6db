// The blanks that a file writes round its cells. The reader drops them, but an export that cannot trim must know them.

import { type Punctuation, splitRows } from "./records.js";

/** What stands before a cell. After it stand some blanks, or as many spaces as fill a width. */
export interface Padding {
  readonly before: string;
  readonly after: string | number;
}

/** The rows in this many bytes are looked at. */
export const PADDING_BYTES = 2 ** 13;

/** By column, its padding, if it has any. `text` is the start of some rows, and may end within one. */
export function paddingsIn(text: Uint8Array, punctuation: Punctuation): (Padding | undefined)[] {
  const rows = splitRows(text, 0, { ...punctuation, trims: false }).rows.slice(0, -1);
  return (rows[0]?.cells ?? []).map((_, j) => {
    const cells = rows.map((row) => row.cells[j] ?? "").filter((cell) => cell.trim() !== "");
    const padded = cells.find((cell) => cell !== cell.trim());
    if (padded === undefined) return undefined;
    const [before, after] = padded.split(padded.trim());
    return { before, after: after && cells.every(({ length }) => length === padded.length) ? padded.length : after };
  });
}

export function pad(text: string, { before, after }: Padding): string {
  return typeof after === "number" ? (before + text).padEnd(after) : before + text + after;
}
