// Tells a column of text from one of categories, for files and for records alike.

import { EMOJI } from "../../parameters/tokens.js";

const WORD_OR_EMOJI = /* @__PURE__ */ new RegExp(`[${EMOJI}]|\\p{L}[^\\s${EMOJI}]*`, "gu");

/** With this many cells, values that nearly all differ are no categories. */
export const ENOUGH = 20;

/** Whether nearly all of enough cells differ. */
export function areVaried(distinct: number, cells: number): boolean {
  return cells >= ENOUGH && distinct >= 0.95 * cells;
}

/** `length` is the mean number of words in the `distinct` values that fill some `cells`. */
export function readsAsText(length: number, distinct: number, cells: number): boolean {
  return (
    length >= 6 ||
    (length >= 3 && (2 * distinct > cells || distinct > 50)) ||
    (length >= 1.5 && areVaried(distinct, cells))
  );
}

/** In scripts written without spaces, two characters make about one word. */
export function roughWordCount(text: string): number {
  const start = text.slice(0, 200);
  if (!/[ \u0e00-\uffff]/.test(start)) return 1;
  const unspaced = start.match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]/gu)?.length ?? 0;
  return Math.max(unspaced / 2, start.match(WORD_OR_EMOJI)?.length ?? 0);
}
