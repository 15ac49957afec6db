import { type CellReader, looksNumeric } from "../columns/cells.js";
import type { ModelHints } from "../columns/names.js";

/** Whether the first row names the columns. Each column votes on whether its first cell is like the others. */
export function hasHeader(rows: readonly (readonly string[])[], reader: CellReader, hints: ModelHints): boolean {
  if (rows.length === 0) return false;
  const [top] = rows;
  if (hints.header && top.some((cell) => !looksNumeric(cell) && hints.knows(cell))) return true;
  // Files that were joined end to end repeat their header.
  const body = rows.filter((row) => row.some((cell, j) => cell !== top[j]));
  if (body.length < 2 && hints.header === false && !top.some(looksNumeric) && !body[0]?.some(looksNumeric))
    return false;

  // Years, wavelengths and positions make names too.
  const numbers = top.filter(looksNumeric).map(Number);
  const ascending = numbers.length > 1 && numbers.every((value, i) => i === 0 || value > numbers[i - 1]);
  let votes = 0;
  for (const [j, first] of top.entries()) {
    const cells = body.map((row) => row[j] ?? "").filter((cell) => !reader.isGap(cell));
    if (reader.isGap(first) || cells.length === 0) continue;
    if (cells.includes(first) && !looksNumeric(first)) votes--;
    else if (2 * cells.filter(looksNumeric).length > cells.length)
      votes += looksNumeric(first) ? -Number(!ascending) : 1;
    else if (2 * new Set(cells).size <= cells.length) votes += cells.includes(first) ? -1 : 1;
  }
  if (votes !== 0) return votes > 0;
  if (numbers.length > 0) return top.length > 2 && top.every((cell, j) => cell === String(j));
  return hints.header ?? new Set(top).size === top.length;
}
