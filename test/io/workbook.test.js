import { readFileSync } from "node:fs";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { caught, contentsOf, read } from "../support/files.js";
import { survivesDamage } from "../support/fuzz.js";

const workbook = readFileSync("test/fixtures/files/openpyxl.xlsx");

/** The fixture with these rows on its first sheet, and nothing on the others. */
function withRows(...rows) {
  const sheet = (xml) => strToU8(`<worksheet><sheetData>${xml}</sheetData></worksheet>`);
  const parts = unzipSync(workbook);
  for (const n of [1, 2, 3]) parts[`xl/worksheets/sheet${n}.xml`] = sheet(n === 1 ? rows.join("") : "");
  return zipSync(parts);
}
const row = (r, value, type = "n", column = "A") => `<row r="${r}"><c r="${column}${r}" t="${type}">${value}</c></row>`;
const numbers = [row(1, "<v>x</v>", "str"), ...[2, 3, 4].map((r) => row(r, `<f>ROW()+0.5</f><v>${r}.5</v>`))];

test.each(["penguins", "1"])("sheet %j, with a title and a margin, reads as its CSV", async (sheet) => {
  const table = await read(workbook, { sheet });
  expect(contentsOf(table)).toEqual(contentsOf(await read(readFileSync("examples/data/penguins.csv"))));
  expect(table.source).toMatchObject({ format: "xlsx", sheet: "Penguins", skipLines: 2 });
});

test("a sheet of notes beside one table is skipped, with a warning", async () => {
  const parts = unzipSync(withRows(row(1, "<v>Read me</v>", "str")));
  parts["xl/worksheets/sheet2.xml"] = unzipSync(workbook)["xl/worksheets/sheet2.xml"];
  const { source } = await read(zipSync(parts));
  expect([source.sheet, source.notes]).toEqual(["Dates", [expect.stringMatching(/Only "Dates" is read.*`sheet`/)]]);
});

test("dates are dates", async () => {
  const table = await read(workbook, { sheet: "Dates", header: true });
  expect(table.column("when")).toEqual(["2020-02-29", "2021-03-04T05:06:07.000Z"]);
});

test("formulas give their results, whatever the decimal mark of text", async () => {
  const table = await read(withRows(...numbers, row(5, "<v>1,25</v>", "str")), { decimal: "," });
  expect(table.column("x")).toEqual([2.5, 3.5, 4.5, 1.25]);
});

test.each([
  ["only stored", zipSync(unzipSync(workbook), { level: 0 })],
  // The same parts, written by Python's zipfile with its ZIP64_LIMIT at 0.
  ["in Zip64's form", readFileSync("test/fixtures/files/zip64.xlsx")],
])("a workbook whose parts are %s reads the same", async (_, content) => {
  expect(contentsOf(await read(content, { sheet: 1 }))).toEqual(contentsOf(await read(workbook, { sheet: 1 })));
});

/** A workbook with a 32-bit field of its first sheet's directory entry changed. */
function misdeclared(field, change, level) {
  const zip = Buffer.from(zipSync(unzipSync(withRows(...numbers)), { level }));
  const at = zip.lastIndexOf("xl/worksheets/sheet1.xml") - 46 + field;
  zip.writeUInt32LE(change(zip.readUInt32LE(at)) >>> 0, at);
  return zip;
}

/** Its directory says that 3 MB are 10 bytes. */
function understating() {
  const zip = Buffer.from(zipSync({ "xl/workbook.xml": new Uint8Array(3e6) }));
  zip.writeUInt32LE(10, zip.indexOf("PK\x01\x02") + 24);
  return zip;
}

/** Its directory says that 3 MB inflate to 3 GB. */
function claimingGigabytes() {
  const zip = Buffer.from(zipSync({ "xl/workbook.xml": [new Uint8Array(3e6), { level: 0 }] }));
  zip.writeUInt16LE(8, zip.indexOf("PK\x01\x02") + 10);
  zip.writeUInt32LE(3e9, zip.indexOf("PK\x01\x02") + 24);
  return zip;
}

test.each([
  ["several sheets", workbook, {}, "INVALID_OPTION", /"Penguins", "Dates", "Sums".*`sheet`/],
  ["an unknown sheet", workbook, { sheet: 4 }, "INVALID_OPTION", /no sheet 4.*"Dates"/],
  ["a sheet of a CSV", "a,b\n1,2\n", { sheet: 1 }, "INVALID_OPTION", /for a workbook/],
  ["a formula with no result", workbook, { sheet: "Sums" }, "INVALID_FILE", /row 2, column 2: The formula/],
  ["no cells", withRows(), {}, "INVALID_FILE", /empty/],
  ["another zip", zipSync({ "a.csv": strToU8("a\n1\n") }), {}, "INVALID_FILE", /Unzip/],
  ["OpenDocument", zipSync({ "content.xml": strToU8("") }), {}, "INVALID_FILE", /OpenDocument/],
  ["a cut-off file", workbook.subarray(0, 5000), {}, "INVALID_FILE", /cut off/],
  ["a wrong checksum", misdeclared(16, (sum) => sum ^ 1, 6), {}, "INVALID_FILE", /damaged.*data check/],
  ["a stored part's wrong checksum", misdeclared(16, (sum) => sum ^ 1, 0), {}, "INVALID_FILE", /damaged.*data check/],
  ["a part that is cut off", misdeclared(20, (size) => size - 9, 6), {}, "INVALID_FILE", /damaged/],
  ["a part past its size", misdeclared(24, (size) => size - 1, 6), {}, "INVALID_FILE", /length check/],
  ["a part far past its size", understating(), {}, "INVALID_FILE", /larger than it declares/],
  ["gigabytes", claimingGigabytes(), {}, "LIMIT_EXCEEDED", /unpacked/],
  ["a far cell", withRows(...numbers, row(1e6, "<v>1</v>", "n", "XFD")), {}, "LIMIT_EXCEEDED", /stray cell/],
  ["a far row", withRows(...numbers, row(4e9, "<v>1</v>")), {}, "LIMIT_EXCEEDED", /cells/],
])("refuses %s", async (_, content, options, code, pattern) => {
  expect(await caught(read(content, options))).toFailWith(code, pattern);
});

test("a damaged file is read or refused", () => survivesDamage(withRows(...numbers), "\0\x7f"));
