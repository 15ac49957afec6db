// A workbook's sheet, written out as CSV for the delimited reader, so that the two follow one set of rules.
// This module is loaded only when a file needs it.

import { fail, show, showSome } from "../../errors.js";
import { checkLimit, MAX_WORKBOOK_BYTES } from "../../limits.js";
import { advice, type Message, option } from "../../messages.js";
import { type ModelHints, nameFinder } from "../columns/names.js";
import type { OpenFile } from "../columns/schema.js";
import { openDelimited } from "../delimited/reader.js";
import type { ReadOptions } from "../options.js";
import { ByteWindow } from "../window.js";
import { SAVE_SHEET } from "./archive.js";
import { checkCells, type Rows, type SheetCell } from "./cells.js";
import { listSheets, type Sheet, type SheetEntry } from "./sheets.js";
import { filledCells, flatten } from "./structure.js";

export async function openWorkbook(
  zip: Blob,
  file: string,
  options: ReadOptions,
  hints: ModelHints,
): Promise<OpenFile> {
  checkLimit(zip.size, MAX_WORKBOOK_BYTES, `bytes in ${file}`, SAVE_SHEET);
  const sheets = listSheets(new Uint8Array(await zip.arrayBuffer()), file);
  const doubts: Message[] = [];
  const sheet = options.sheet === undefined ? onlyTable(sheets, file, doubts) : find(sheets, options.sheet, file);
  doubts.push(...flatten(sheet, file, options));
  // Cells that are numbers must be read as they are written, whatever notation the cells of text suggest.
  const hasFractions = sheet.rows.some((row) => row.some((cell) => typeof cell === "number" && cell % 1 !== 0));
  const decimal = options.decimal ?? (options.thousands === "." ? "," : hasFractions ? "." : undefined);
  const text = new ByteWindow(csvOf(sheet.rows, decimal ?? ".", file, options.signal));
  const opened = await openDelimited(text, file, { ...options, separator: ",", quotes: true, decimal }, hints);
  const { separator: _, quotes: __, ...source } = opened.source;
  // The reader adds to this list as it goes, so it cannot be copied.
  opened.warnings.push(...doubts);
  return { ...opened, source: { ...source, format: "xlsx", sheet: sheet.name } };
}

const isFilled = ({ rows }: Sheet): boolean => rows.length > 0;
const namesOf = (sheets: readonly { name: string }[]): string[] => sheets.map(({ name }) => name);

/** The first sheet is often a cover, so none is preferred. But one with never two cells in a row passes for notes. */
function onlyTable(sheets: readonly SheetEntry[], file: string, warnings: Message[]): Sheet {
  const filled = readShown(sheets, file).filter(isFilled);
  const tables = filled.filter(({ rows }) => rows.some((row) => filledCells(row) > 1));
  const hidden = namesOf(sheets.filter((sheet) => sheet.hidden));
  if (tables.length === 0 && hidden.length > 0) {
    const problem = `${file} shows no table, and has the hidden sheets ${showSome(hidden, 12)}`;
    fail("INVALID_OPTION", advice`${problem}. Choose a sheet with ${option("sheet")}.`);
  }
  if (filled.length <= 1) return filled[0] ?? fail("INVALID_FILE", `${file} is empty.`);
  const problem = `${file} has the sheets ${showSome(namesOf(filled), 12)}`;
  if (tables.length !== 1) fail("INVALID_OPTION", advice`${problem}. Choose one with ${option("sheet")}.`);
  warnings.push(advice`${problem}. Only ${show(tables[0].name)} is read; choose with ${option("sheet")}.`);
  return tables[0];
}

/** The sheets are held together, so they share the limit on cells. */
function readShown(sheets: readonly SheetEntry[], file: string): Sheet[] {
  let cells = 0;
  return sheets
    .filter(({ hidden }) => !hidden)
    .map(({ read }) => {
      const sheet = read();
      cells += sheet.rows.reduce((sum, { length }) => sum + Math.max(length, 8), 0);
      checkCells(cells, file);
      return sheet;
    });
}

/** By name, or else by number from 1. */
function find(sheets: readonly SheetEntry[], wanted: string | number, file: string): Sheet {
  const names = namesOf(sheets);
  const name = typeof wanted === "string" ? nameFinder(names)(wanted) : undefined;
  const entry = sheets[name === undefined ? Number(wanted) - 1 : names.indexOf(name)];
  if (!entry) {
    const shown = showSome(namesOf(sheets.filter(({ hidden }) => !hidden)), 12);
    fail("INVALID_OPTION", advice`${option("sheet")}: ${file} has no sheet ${show(wanted)}. It shows ${shown}.`);
  }
  const sheet = entry.read();
  return isFilled(sheet) ? sheet : fail("INVALID_FILE", `The sheet ${show(sheet.name)} of ${file} is empty.`);
}

async function* csvOf(rows: Rows, decimal: string, file: string, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  // Empty columns to the left of a table are only its margin.
  let margin = 0;
  while (margin < width && rows.every((row) => row[margin] === undefined)) margin++;
  // Any number of cells may share one long string, so the text can be far larger than the workbook.
  let length = 0;
  for (const row of rows) {
    signal?.throwIfAborted();
    const cells = Array.from({ length: width - margin }, (_, j) => textOf(row[margin + j], decimal));
    length += cells.reduce((sum, cell) => sum + cell.length, 0);
    checkLimit(length, MAX_WORKBOOK_BYTES, `characters in the cells of ${file}`, SAVE_SHEET);
    yield encoder.encode(`${cells.map(quoted).join(",")}\n`);
  }
}

function quoted(text: string): string {
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A date is ISO 8601 with a space, and has no time at midnight. */
function textOf(cell: SheetCell, decimal: string): string {
  if (typeof cell === "number") return String(cell).replace(".", decimal);
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  if (cell instanceof Date) return cell.toISOString().slice(0, -5).replace("T00:00:00", "").replace("T", " ");
  return typeof cell === "string" ? cell : "";
}
