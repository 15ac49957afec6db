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
import { readSheets, SAVE_SHEET, type Sheet, type SheetCell, UNCALCULATED } from "./sheets.js";

export async function openWorkbook(
  zip: Blob,
  file: string,
  options: ReadOptions,
  hints: ModelHints,
): Promise<OpenFile> {
  checkLimit(zip.size, MAX_WORKBOOK_BYTES, `bytes in ${file}`, SAVE_SHEET);
  const sheets = await readSheets(new Uint8Array(await zip.arrayBuffer()), file);
  const doubts: Message[] = [];
  const sheet = options.sheet === undefined ? onlyTable(sheets, file, doubts) : find(sheets, options.sheet, file);
  // Cells that are numbers must be read as they are written, whatever notation the cells of text suggest.
  const hasFractions = sheet.rows.some((row) => row.some((cell) => typeof cell === "number" && cell % 1 !== 0));
  const decimal = options.decimal ?? (options.thousands === "." ? "," : hasFractions ? "." : undefined);
  const text = new ByteWindow(csvOf(sheet, decimal ?? ".", file, options.signal));
  const opened = await openDelimited(text, file, { ...options, separator: ",", quotes: true, decimal }, hints);
  const { separator: _, quotes: __, ...source } = opened.source;
  // The reader adds to this list as it goes, so it cannot be copied.
  (opened.warnings as Message[]).push(...doubts);
  return { ...opened, source: { ...source, format: "xlsx", sheet: sheet.name } };
}

const isFilled = ({ rows }: Sheet): boolean => rows.some((row) => row.some((cell) => cell !== null));
const namesOf = (sheets: readonly Sheet[]): string[] => sheets.map(({ name }) => name);

/** The first sheet is often a cover, so none is preferred. But one with never two cells in a row passes for notes. */
function onlyTable(sheets: readonly Sheet[], file: string, warnings: Message[]): Sheet {
  const filled = sheets.filter(isFilled);
  if (filled.length <= 1) return filled[0] ?? fail("INVALID_FILE", `${file} is empty.`);
  const tables = filled.filter(({ rows }) => rows.some((row) => row.filter((cell) => cell !== null).length > 1));
  const problem = `${file} has the sheets ${showSome(namesOf(filled), 12)}`;
  if (tables.length !== 1) fail("INVALID_OPTION", advice`${problem}. Choose one with ${option("sheet")}.`);
  warnings.push(advice`${problem}. Only ${show(tables[0].name)} is read; choose with ${option("sheet")}.`);
  return tables[0];
}

/** By name, or else by number from 1. */
function find(sheets: readonly Sheet[], wanted: string | number, file: string): Sheet {
  const names = namesOf(sheets);
  const name = typeof wanted === "string" ? nameFinder(names)(wanted) : undefined;
  const sheet =
    sheets[name === undefined ? Number(wanted) - 1 : names.indexOf(name)] ??
    fail(
      "INVALID_OPTION",
      advice`${option("sheet")}: ${file} has no sheet ${show(wanted)}. It has ${showSome(names, 12)}.`,
    );
  return isFilled(sheet) ? sheet : fail("INVALID_FILE", `The sheet ${show(sheet.name)} of ${file} is empty.`);
}

async function* csvOf(
  { rows }: Sheet,
  decimal: string,
  file: string,
  signal?: AbortSignal,
): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  // Empty columns to the left of a table are only its margin.
  const margin = rows[0].findIndex((_, j) => rows.some((row) => row[j] !== null));
  // Any number of cells may share one long string, so the text can be far larger than the workbook.
  let length = 0;
  for (const [r, row] of rows.entries()) {
    signal?.throwIfAborted();
    const formula = row.indexOf(UNCALCULATED);
    if (formula >= 0) {
      const problem = `${file} row ${r + 1}, column ${formula + 1}: The formula was saved with no result`;
      fail("INVALID_FILE", `${problem}. Open the workbook in a spreadsheet program, and save it again.`);
    }
    const cells = row.slice(margin).map((cell) => textOf(cell, decimal));
    length += cells.reduce((sum, cell) => sum + cell.length, 0);
    checkLimit(length, MAX_WORKBOOK_BYTES, `characters in the cells of ${file}`, SAVE_SHEET);
    yield encoder.encode(`${cells.map(quoted).join(",")}\n`);
  }
}

function quoted(text: string): string {
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function textOf(cell: SheetCell, decimal: string): string {
  if (typeof cell === "number") return String(cell).replace(".", decimal);
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  return cell instanceof Date ? dateText(cell) : (cell ?? "");
}

/** To the second, as ISO 8601 with a space. A time of day alone falls on the day before a workbook's calendar begins. */
function dateText(date: Date): string {
  const [day, time] = new Date(Math.round(date.getTime() / 1000) * 1000).toJSON()?.split(/[T.]/) ?? [];
  if (day === undefined) return "#NUM!";
  if (day === "1899-12-30") return time;
  return time === "00:00:00" ? day : `${day} ${time}`;
}
