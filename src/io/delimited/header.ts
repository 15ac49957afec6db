import { type CodedColumn, cellAt } from "../../data/column.js";
import type { Table } from "../../data/table.js";
import { fail, show } from "../../errors.js";
import { advice, option } from "../../messages.js";
import { type CellReader, looksNumeric } from "../columns/cells.js";
import type { ModelHints } from "../columns/names.js";

/** pandas writes `,0,1,2` above a frame with no names: nothing for its index, and then each column's number. */
function numbersColumnsAfterIndex([[corner, ...names], ...body]: readonly (readonly string[])[]): boolean {
  if (corner !== "" || names.length === 0 || body.length === 0 || !body.every(([index]) => index)) return false;
  return names.every((name, j) => name === String(j)) || body.every(([index], row) => index === String(row));
}

/** Whether the first row names the columns. Each column votes on whether its first cell is like the others. */
export function hasHeader(rows: readonly (readonly string[])[], reader: CellReader, hints: ModelHints): boolean {
  if (rows.length === 0) return false;
  const [top] = rows;
  if (hints.header && top.some((cell) => !looksNumeric(cell) && hints.knows(cell))) return true;
  if (numbersColumnsAfterIndex(rows)) return true;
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

/** Among numbers a second header is a stray word, but among categories it would pass for a row. */
export function refuseRepeatedHeader(batch: Table): void {
  const { columns, rows } = batch;
  if (
    columns.length < 2 ||
    !columns.every((column) => column.type !== "number" && column.dictionary.includes(column.name))
  )
    return;
  for (let row = 0; row < rows; row++) {
    if (columns.every((column) => cellAt(column, row) === column.name)) {
      fail("INVALID_FILE", `${batch.where(row)} repeats the header. Remove the line.`);
    }
  }
}

/** In a table of words, a first row whose cells come back as categories was no header after all. */
export function refuseHeaderOfValues(batch: Table): void {
  const categorical = batch.columns.filter((column): column is CodedColumn => column.type === "categorical");
  const recurring = categorical.filter(({ name, dictionary }) => dictionary.includes(name));
  if (2 * recurring.length <= categorical.length) return;
  const [{ name, codes, dictionary }] = recurring;
  const place = `${batch.where(codes.indexOf(dictionary.indexOf(name)))}, column ${show(name)}`;
  const remedy = advice`Pass ${option("header", false)} if the first row is data, or ${option("header", true)}.`;
  fail("INVALID_FILE", advice`${place}: The cell is the same as the column's name. ${remedy}`);
}
