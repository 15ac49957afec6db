// How a model's saved rules read a cell that no file's reader has tidied.

import type { Label } from "./shapes.js";

export const DEFAULT_NA = ["NA", "N/A", "NaN", "null", "?"];

/** The rules of one column. */
export interface CellReading {
  readonly name: string;
  /** Its text is read as `tidyCategory` gives it. */
  readonly tidies: boolean;
  /** The numbers, or the trimmed texts, that stand for a gap. */
  readonly gaps: readonly Label[];
}

/** Text as a category. A column of codes turns into 1.0, 2.0 as soon as pandas meets a gap in it. */
export function tidyCategory(text: string): string {
  return text
    .trim()
    .normalize()
    .replace(/^(-?\d+)\.0+$/, "$1");
}

/** A record with its cells read by the rules. It is copied only if one changes. Any other row is left as it is. */
export function tidyRecord(row: unknown, readings: readonly CellReading[]): unknown {
  let cells = row as Record<string, unknown>;
  for (const { name, tidies, gaps } of readings) {
    if (!Object.hasOwn(Object(row), name) || Array.isArray(row)) continue;
    const cell = cells[name];
    const isText = typeof cell === "string";
    const read = gaps.includes(isText ? cell.trim() : (cell as Label))
      ? null
      : isText && tidies
        ? tidyCategory(cell)
        : cell;
    if (read !== cell) cells = { ...cells, [name]: read };
  }
  return cells;
}
