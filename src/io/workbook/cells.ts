// A sheet's XML to its cells. Anything malformed here throws a plain Error.

import { checkLimit, MAX_WORKBOOK_CELLS } from "../../limits.js";
import { SAVE_SHEET } from "./archive.js";
import type { Format } from "./formats.js";
import { type Attributes, walk } from "./xml.js";

/** Stands in a cell whose formula was saved with no result. */
export const UNCALCULATED = Symbol("uncalculated");

/** `error` is a value such as #N/A. An empty cell is `undefined`. */
export type SheetCell = string | number | boolean | Date | { readonly error: string } | typeof UNCALCULATED | undefined;

/** From cell A1. A row may be of any length, and have holes. */
export type Rows = SheetCell[][];

/** Rows and columns count from 0, and the last of each is included. */
export interface Range {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

/** What the sheets of one workbook share. */
export interface Shared {
  readonly file: string;
  readonly strings: readonly string[];
  readonly formats: readonly (Format | undefined)[];
}

/** From an address such as "B2:D9". */
export function rangeOf(address = ""): Range {
  const [first, last = first] = address.split(":");
  const [[top, left], [bottom, right]] = [placeOf(first), placeOf(last)];
  return { top, left, bottom, right };
}

function placeOf(address: string): [row: number, column: number] {
  const [, letters, digits] = /^([A-Z]{1,3})([1-9]\d*)$/.exec(address) ?? [];
  if (!letters) throw new Error("a cell has no valid address");
  let column = 0;
  for (let i = 0; i < letters.length; i++) column = 26 * column + letters.charCodeAt(i) - 64;
  return [Number(digits) - 1, column - 1];
}

export function checkCells(count: number, file: string): void {
  if (count <= MAX_WORKBOOK_CELLS) return;
  const remedy = `Clear any stray cell far from the table. ${SAVE_SHEET}`;
  checkLimit(count, MAX_WORKBOOK_CELLS, `cells in ${file}, counting the empty ones between`, remedy);
}

/** A string is the text of its runs, each a `t`. A phonetic guide, `rPh`, ends with one that is no part of it. */
class Runs {
  #texts: string[] = [];

  close(name: string, text: string): void {
    if (name === "t") this.#texts.push(text);
    else if (name === "rPh") this.#texts.pop();
  }

  take(): string {
    return unescaped(this.#texts.splice(0).join(""));
  }
}

/** A character that XML cannot hold is written as _x000D_. */
function unescaped(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))).trim();
}

export function sharedStrings(xml: string): string[] {
  const strings: string[] = [];
  const runs = new Runs();
  walk(xml, { close: (name, text) => (name === "si" ? strings.push(runs.take()) : runs.close(name, text)) });
  return strings;
}

export function readCells(xml: string, shared: Shared): { rows: Rows; merges: Range[] } {
  const rows: Rows = [];
  const merges: Range[] = [];
  const runs = new Runs();
  let [row, column, width] = [-1, -1, 0];
  let cell: Attributes = {};
  let stored = "";
  let hasFormula = false;

  function put(value: SheetCell): void {
    if (value === undefined || value === "") return;
    width = Math.max(width, column + 1);
    // A row costs as much as several cells, even if it is empty.
    checkCells(Math.max(rows.length, row + 1) * Math.max(width, 8), shared.file);
    while (rows.length <= row) rows.push([]);
    rows[row][column] = value;
  }

  walk(xml, {
    open(name, attributes) {
      // A row or a cell with no address follows the last.
      if (name === "c") {
        [cell, stored, hasFormula] = [attributes(), "", false];
        [row, column] = cell.r ? placeOf(cell.r) : [row, column + 1];
      } else if (name === "row") [row, column] = [Number(attributes().r ?? row + 2) - 1, -1];
      else if (name === "mergeCell") merges.push(rangeOf(attributes().ref));
    },
    close(name, text) {
      if (name === "v") stored = text;
      else if (name === "f") hasFormula = true;
      else if (name === "is") stored = runs.take();
      else if (name !== "c") runs.close(name, text);
      else if (stored.trim() !== "") put(storedValue(stored, cell, shared));
      // A formula that gives text may well have given the empty string.
      else if (hasFormula && cell.t !== "str") put(UNCALCULATED);
    },
  });
  return { rows, merges };
}

function storedValue(stored: string, { t: type = "n", s: style = "0" }: Attributes, shared: Shared): SheetCell {
  if (type === "inlineStr") return stored;
  if (type === "str") return unescaped(stored);
  if (type === "b") return stored === "1" || stored === "true";
  if (type === "e") return { error: stored };
  // An ISO date with no offset is read as it is written.
  if (type === "d") return checkedDate(new Date(/T[\d:.]+$/.test(stored) ? `${stored}Z` : stored), stored);
  const number = Number(stored);
  const value = type === "s" ? shared.strings[number] : (shared.formats[Number(style)]?.(number) ?? number);
  if (value === undefined || Number.isNaN(number)) throw new Error("a cell has no valid value");
  return value instanceof Date ? checkedDate(value, { error: "#NUM!" }) : value;
}

function checkedDate(date: Date, otherwise: SheetCell): SheetCell {
  return Number.isNaN(date.getTime()) ? otherwise : date;
}
