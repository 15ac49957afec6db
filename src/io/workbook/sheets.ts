// An .xlsx file to its sheets. Each is unpacked only if it is asked for.

import { BayesfoldError, fail } from "../../errors.js";
import { Archive } from "./archive.js";
import { type Range, type Rows, rangeOf, readCells, type Shared, sharedStrings } from "./cells.js";
import { formatsOf } from "./formats.js";
import { elementsOf } from "./xml.js";

export interface Sheet {
  readonly name: string;
  readonly rows: Rows;
  readonly merges: readonly Range[];
  /** The rows that its tables declare as totals. */
  readonly totals: readonly Range[];
}

export interface SheetEntry {
  readonly name: string;
  readonly hidden: boolean;
  read(): Sheet;
}

export function listSheets(zip: Uint8Array, file: string): SheetEntry[] {
  return refusingDamage(file, () => {
    const archive = new Archive(zip, file);
    const path = workbookPath(archive, file);
    const workbook = archive.text(path);
    const sheets = elementsOf(workbook, "sheet");
    if (sheets.length === 0) refuseArchive(file);
    const related = archive.relationships(path);
    const [strings, styles] = ["sharedStrings", "styles"].map((wanted) => {
      const part = related.find(({ kind }) => kind === wanted);
      return part && archive.has(part.path) ? archive.text(part.path) : "<none/>";
    });
    const from1904 = elementsOf(workbook, "workbookPr").some(({ date1904 }) => date1904 === "1" || date1904 === "true");
    const shared = { file, strings: sharedStrings(strings), formats: formatsOf(styles, from1904) };
    const paths = new Map(related.map((part) => [part.id, part.path]));
    return sheets.map(({ name = "", state = "visible", id }) => ({
      name,
      hidden: state !== "visible",
      read: () => refusingDamage(file, () => ({ name, ...readSheet(archive, paths.get(id) ?? "", shared) })),
    }));
  });
}

function workbookPath(archive: Archive, file: string): string {
  const path = archive.relationships("").find(({ kind }) => kind === "officeDocument")?.path ?? "xl/workbook.xml";
  if (archive.has("content.xml")) fail("INVALID_FILE", `${file} is an OpenDocument file. Save it as .xlsx or CSV.`);
  if (archive.has("xl/workbook.bin")) fail("INVALID_FILE", `${file} is an .xlsb workbook. Save it as .xlsx or CSV.`);
  return archive.has(path) ? path : refuseArchive(file);
}

function refuseArchive(file: string): never {
  return fail("INVALID_FILE", `${file} is a zip archive, and no Excel workbook. Unzip it, or compress it with gzip.`);
}

function readSheet(archive: Archive, path: string, shared: Shared): Omit<Sheet, "name"> {
  const totals = archive
    .relationships(path)
    .filter(({ kind }) => kind === "table")
    .flatMap((part) => elementsOf(archive.text(part.path), "table"))
    .filter(({ totalsRowCount }) => Number(totalsRowCount) > 0)
    .map(({ ref }) => rangeOf(ref))
    .map((table) => ({ ...table, top: table.bottom }));
  return { ...readCells(archive.text(path), shared), totals };
}

function refusingDamage<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof BayesfoldError) throw cause;
    const problem = `${file} is a workbook or a zip archive that is cut off, damaged or unsupported`;
    return fail("INVALID_FILE", `${problem} (${(cause as Error).message}). Save it again, as .xlsx or CSV.`, cause);
  }
}
