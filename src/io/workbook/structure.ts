// Makes a sheet's rows a plain table, in place. No row moves, so that messages give the sheet's own row numbers.

import { counted, fail, show } from "../../errors.js";
import type { ReadOptions } from "../options.js";
import { checkCells, type Range, type Rows, type SheetCell, UNCALCULATED } from "./cells.js";
import type { Sheet } from "./sheets.js";

/** The most rows of groups above a header's names. */
const MOST_LEVELS = 4;

export function filledCells(row: readonly SheetCell[]): number {
  return row.filter((cell) => cell !== undefined).length;
}

/** Returns a warning for each change that loses something. */
export function flatten({ rows, merges, totals }: Sheet, file: string, options: ReadOptions): string[] {
  const warnings = dropTotals(rows, totals, file);
  if (options.header !== false) warnings.push(...joinHeader(rows, merges, options.skipLines ?? 0, file));
  fillDown(rows, merges, file);
  return [...warnings, ...emptyErrors(rows, file)];
}

function dropTotals(rows: Rows, totals: readonly Range[], file: string): string[] {
  return totals.map(({ top, left, right }) => {
    rows[top]?.fill(undefined, left, right + 1);
    return `${file} row ${top + 1} is a table's totals row, and is left out.`;
  });
}

/** A row with no cell of its own stays blank, as under a title that is merged over two rows. */
function fillDown(rows: Rows, merges: readonly Range[], file: string): void {
  const isFilled = rows.map((row) => filledCells(row) > 0);
  let cells = 0;
  for (const { top, left, bottom } of merges) {
    const value = rows[top]?.[left];
    if (value === undefined) continue;
    const last = Math.min(bottom, rows.length - 1);
    cells += Math.max(last - top, 0);
    checkCells(cells, file);
    for (let r = top + 1; r <= last; r++) if (isFilled[r]) rows[r][left] = value;
  }
}

/** Brings a header of several rows down into its last. A name takes its group's only if names would otherwise repeat. */
function joinHeader(rows: Rows, merges: readonly Range[], skipped: number, file: string): string[] {
  const first = rows.findIndex((row, r) => r >= skipped && filledCells(row) > 1);
  const levels: SheetCell[][] = [];
  let last = first;
  for (; first >= 0 && levels.length < MOST_LEVELS; last++) {
    const groups = merges.filter(({ top, left, right }) => top === last && right > left);
    if (!groups.some((group) => namesColumns(rows, group))) break;
    const level = [...rows[last]];
    for (const { left, right } of groups) for (let j = left; j <= right; j++) level[j] = level[left];
    levels.push(level);
  }
  if (levels.length === 0) return [];
  levels.push(rows[last]);
  const paths = Array.from({ length: Math.max(...levels.map(({ length }) => length)) }, (_, j) =>
    levels.map((level) => level[j]).filter((cell) => typeof cell === "string" || typeof cell === "number"),
  );
  const ends = paths.map((path) => path.at(-1));
  const repeat = new Set(ends.filter((end) => end !== undefined)).size < filledCells(ends);
  rows.fill([], first, last);
  rows[last] = repeat ? paths.map((path) => path.join(" ") || undefined) : ends;
  return [
    `${file} rows ${first + 1} to ${last + 1} are read as one header, since cells are merged across its columns.`,
  ];
}

/** Whether the row under a merged cell names columns: it has only text, and none that comes again below. */
function namesColumns(rows: Rows, { top, left, right }: Range): boolean {
  const below = rows[top + 1] ?? [];
  if (filledCells(below.slice(left, right + 1)) < 2) return false;
  const body = rows.slice(top + 2, top + 102);
  return below.every((name, j) => typeof name === "string" && !body.some((row) => row[j] === name));
}

/** Errors such as #N/A become gaps. A formula with no result is refused, since its value may be anything. */
function emptyErrors(rows: Rows, file: string): string[] {
  let count = 0;
  let first: string | undefined;
  for (const [r, row] of rows.entries()) {
    row.forEach((cell, j) => {
      if (cell === UNCALCULATED) {
        const problem = `${file} row ${r + 1}, column ${j + 1}: The formula was saved with no result`;
        fail("INVALID_FILE", `${problem}. Open the workbook in a spreadsheet program, and save it again.`);
      }
      if (typeof cell !== "object" || cell instanceof Date) return;
      first ??= `${show(cell.error)} in row ${r + 1}, column ${j + 1}`;
      row[j] = undefined;
      count++;
    });
  }
  return first ? [`${file} has ${counted(count, "cell")} with an error, read as gaps. The first is ${first}.`] : [];
}
