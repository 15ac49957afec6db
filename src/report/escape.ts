// Keeps users' text from acting on a terminal or a spreadsheet.

import type { Label } from "../data/labels.js";

/** Control characters, and the marks that reorder or break a line. */
const ACTIVE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

export function plain(text: string): string {
  return text.replace(/[\t\r\n]+/g, " ").replace(ACTIVE, "");
}

/** JSON escapes only the first 32 control characters by itself. */
export function plainJson(value: unknown): string {
  const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, 2).replace(ACTIVE, (mark) => (mark === "\n" ? mark : escaped(mark)));
}

/** Puts an apostrophe before text that a spreadsheet would run as a formula. A number such as -1 is left alone. */
export function inert(cell: Label | null): string {
  if (typeof cell !== "string") return cell === null ? "" : String(cell);
  const formula = /^\s*[-=+@＝＋－＠].|^[\t\r]/s.test(cell) && !/^[-+](?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i.test(cell);
  return formula ? `'${cell}` : cell;
}
