// An .xlsx file to sheets of cells. The library does the reading; we bound its work, and keep what it would drop.

import { strFromU8, strToU8, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { BayesfoldError, fail } from "../../errors.js";
import { checkLimit, MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS } from "../../limits.js";
import { partsOf } from "./zip.js";

export type SheetCell = string | number | boolean | Date | null;

export interface Sheet {
  readonly name: string;
  /** From cell A1, and all of one length. */
  readonly rows: readonly (readonly SheetCell[])[];
}

/** Stands in a cell whose formula was saved with no result. No workbook's own text has this noncharacter. */
export const UNCALCULATED = "\uffff";
export const SAVE_SHEET = "Save the sheet as CSV.";

export async function readSheets(zip: Uint8Array, file: string): Promise<Sheet[]> {
  try {
    const parts = unpack(zip, file);
    let cells = 0;
    for (const path of Object.keys(parts)) {
      const xml = strFromU8(parts[path]);
      if (!/<(?:\w+:)?sheetData\b/.test(xml)) continue;
      cells += areaOf(xml);
      const remedy = `Clear any stray cell far from the table. ${SAVE_SHEET}`;
      checkLimit(cells, MAX_WORKBOOK_CELLS, `cells in ${file}, counting the empty ones between`, remedy);
      parts[path] = strToU8(withFaultsAsText(xml));
    }
    // Parts that are only stored give the library nothing to inflate, which it would start workers for.
    const sheets = await readWorkbook(zipSync(parts, { level: 0 }).buffer as ArrayBuffer);
    // A chart's sheet has no data.
    return sheets.map(({ sheet, data = [] }) => ({ name: sheet, rows: data as SheetCell[][] }));
  } catch (cause) {
    if (cause instanceof BayesfoldError) throw cause;
    const problem = `${file} is a workbook or a zip archive that is cut off, damaged or unsupported`;
    return fail("INVALID_FILE", `${problem} (${(cause as Error).message}). Save it again, as .xlsx or CSV.`, cause);
  }
}

/** The workbook's XML. No part is given more room than it declares, so its size is known before any is inflated. */
function unpack(zip: Uint8Array, file: string): Record<string, Uint8Array> {
  const parts = partsOf(zip);
  const paths = new Set(parts.map(({ path }) => path));
  if (!paths.has("xl/workbook.xml")) {
    if (paths.has("content.xml")) fail("INVALID_FILE", `${file} is an OpenDocument file. Save it as .xlsx or CSV.`);
    if (paths.has("xl/workbook.bin")) fail("INVALID_FILE", `${file} is an .xlsb workbook. Save it as .xlsx or CSV.`);
    fail("INVALID_FILE", `${file} is a zip archive, and no Excel workbook. Unzip it, or compress it with gzip.`);
  }
  const wanted = parts.filter(({ path }) => /^xl\/(?!pivotCache|calcChain).*\.(?:xml|rels)$/.test(path));
  const bytes = wanted.reduce((sum, { size }) => sum + size, 0);
  checkLimit(bytes, MAX_WORKBOOK_BYTES, `bytes in ${file} once it is unpacked`, SAVE_SHEET);
  return Object.fromEntries(wanted.map((part) => [part.path, part.unpack()]));
}

/** The start of a row, or of a cell that is not empty, with its address. */
const ADDRESS = /<(?:\w+:)?(?:c|row)(?=\s)(?=[^<>]*\sr=["']([A-Z]*)(\d+))(?:(?<=row)|[^<>]*[^<>/]>)/g;

/** The cells of the rectangle from A1 that holds all of a sheet, which the library fills. */
function areaOf(xml: string): number {
  let [rows, filledRows, columns] = [0, 0, 0];
  for (const [, letters, digits] of xml.matchAll(ADDRESS)) {
    rows = Math.max(rows, Number(digits));
    if (letters === "") continue;
    let column = 0;
    for (const letter of letters) column = 26 * column + letter.charCodeAt(0) - 64;
    columns = Math.max(columns, column);
    filledRows = Math.max(filledRows, Number(digits));
  }
  // A row costs as much as several cells, even if it is empty.
  return Math.max(filledRows * columns, 8 * rows);
}

const ERROR_TYPE = /(<(?:\w+:)?c\s[^<>]*\bt=["'])e(?=["'])/g;
/** A formula with nothing after it. One of type `str` may well have given the empty string. */
const NO_RESULT =
  /<c\s(?![^<>]*\bt="str")(?=[^<>]*\b(r="\w+"))[^<>]*><f\b[^<>]*>(?:[^<>]*<\/f>)?(?:<v ?\/>|<v><\/v>)?<\/c>/g;

/** The library reads both errors, such as #DIV/0!, and formulas with no result as empty cells. */
function withFaultsAsText(xml: string): string {
  return xml.replace(ERROR_TYPE, "$1str").replace(NO_RESULT, `<c $1 t="str"><v>${UNCALCULATED}</v></c>`);
}
