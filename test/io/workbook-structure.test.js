// Workbooks that are written here part by part, with no part where Excel would put it.

import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { BayesfoldError, NaiveBayes } from "../../src/index.js";
import { caught, contentsOf, read } from "../support/files.js";

const FORMATS = [14, 20, 46, "[h]:mm", "d/m/yy h:mm", "mm:ss.0", "0.0%", '0 "days"', "[Red]0\\h", "mmm", "General"];
const styled = (format, value) => ({ attributes: `s="${FORMATS.indexOf(format) + 1}"`, xml: `<v>${value}</v>` });
const error = { attributes: 't="e"', xml: "<f>NA()</f><v>#N/A</v>" };

function cellXml(cell) {
  if (cell === null) return "<c/>";
  if (typeof cell === "string") return `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
  return typeof cell === "number" ? `<c><v>${cell}</v></c>` : `<c ${cell.attributes}>${cell.xml}</c>`;
}

function sheetXml({ rows, merges = [] }) {
  const data = rows.map((row) => `<row>${row.map(cellXml).join("")}</row>`).join("");
  const merged = merges.map((ref) => `<mergeCell ref="${ref}"/>`).join("");
  return `<x:worksheet><x:sheetData>${data}</x:sheetData><mergeCells>${merged}</mergeCells></x:worksheet>`;
}

function relationships(...pairs) {
  const each = pairs.map(([kind, path], i) => `<Relationship Id="r${i}" Type="urn:any/${kind}" Target="${path}"/>`);
  return `<Relationships>${each.join("")}</Relationships>`;
}

function partsOf(sheets, { date1904 = 0, strings = "" } = {}) {
  const listed = sheets.map(({ state = "visible" }, i) => `<sheet name="S${i}" state="${state}" r:id="r${i}"/>`);
  const codes = FORMATS.map((code, i) => `<numFmt numFmtId="${164 + i}" formatCode='${code}'/>`).join("");
  const styles = FORMATS.map((code, i) => `<xf numFmtId="${typeof code === "number" ? code : 164 + i}"/>`).join("");
  const parts = {
    "_rels/.rels": relationships(["officeDocument", "/a/book.xml"]),
    "a/book.xml": `<workbook><workbookPr date1904="${date1904}"/><sheets>${listed.join("")}</sheets></workbook>`,
    "a/_rels/book.xml.rels": relationships(
      ...sheets.map((_, i) => ["worksheet", `../S${i}.xml`]),
      ["styles", "styles.xml"],
      ["sharedStrings", "strings.xml"],
    ),
    "a/styles.xml": `<s><numFmts>${codes}</numFmts><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/>${styles}</cellXfs></s>`,
    "a/strings.xml": `<sst>${strings}</sst>`,
  };
  for (const [i, sheet] of sheets.entries()) {
    parts[`s${i}.xml`] = sheetXml(sheet);
    parts[`_rels/s${i}.xml.rels`] = relationships(["table", `t${i}.xml`]);
    parts[`t${i}.xml`] = `<table ${sheet.table ?? ""}/>`;
  }
  return parts;
}

const zipped = (parts) => zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
const book = (sheets, options) => zipped(partsOf(sheets, options));
/** From lines of cells between commas. */
const rowsOf = (text) => text.split("\n").map((line) => line.split(",").map((cell) => Number(cell) || cell || null));

async function expectAsCsv(sheets, csv, ...notes) {
  const table = await read(book(sheets));
  expect(contentsOf(table)).toEqual(contentsOf(await read(csv)));
  expect(table.source.notes).toEqual(notes.map((note) => expect.stringMatching(note)));
}

const PLAIN = "kind,size\nfig,1\nfig,2\npear,4";

test("a cell merged downwards fills its own rows and no more", () =>
  expectAsCsv(
    [{ rows: rowsOf("kind,size\nfig,1\n,2\n,3\n,4\npear,5\n,6"), merges: ["A2:A4", "A6:A7"] }],
    "kind,size\nfig,1\nfig,2\nfig,3\n,4\npear,5\npear,6",
  ));

test("a merged title, and names merged over two rows, are not repeated", () =>
  expectAsCsv(
    [{ rows: rowsOf("Fruit\n\nkind,size\n\nfig,1\nfig,2\npear,4"), merges: ["A1:B2", "A3:A4", "B3:B4"] }],
    PLAIN,
  ));

test.each([
  ["kind,size,\n,low,high", ["A1:A2", "B1:C1"], "kind,low,high", "fig,1,2\nfig,3,4"],
  ["in,,out,\nlow,high,low,high", ["A1:B1", "C1:D1"], "in low,in high,out low,out high", "1,2,3,4\n5,6,7,9"],
])("the header %j is joined", (header, merges, names, body) =>
  expectAsCsv([{ rows: rowsOf(`${header}\n${body}`), merges }], `${names}\n${body}`, /rows 1 to 2 .* one header/),
);

test.each(["a,b,1\nc,d,2\ne,f,3", "a,b,x\na,c,x\nd,b,y"])("data under a merged name stay data: %j", async (body) => {
  const table = await read(book([{ rows: rowsOf(`name,,kind\n${body}`), merges: ["A1:B1"] }]), { header: true });
  expect(table.rows).toBe(3);
});

test("a totals row is left out only if its table declares it", async () => {
  const rows = [...rowsOf(PLAIN), ["Total", { attributes: "", xml: "<f>SUM(B2:B4)</f>" }]];
  await expectAsCsv([{ rows, table: 'ref="A1:B5" totalsRowCount="1"' }], PLAIN, /row 5 is a table's totals row/);
  await expectAsCsv([{ rows: rowsOf(PLAIN), table: 'ref="A1:B4" totalsRowCount="0"' }], PLAIN);
});

test("errors are gaps, and are counted", () =>
  expectAsCsv(
    [{ rows: [...rowsOf(PLAIN), [error, 5], ["fig", error]] }],
    `${PLAIN}\n,5\nfig,`,
    /2 cells with an error.*"#N\/A" in row 5, column 1/,
  ));

test("a hidden sheet is read only when it is chosen", async () => {
  const hidden = { rows: rowsOf("code,rate\n1,2\n3,5"), state: "veryHidden" };
  await expectAsCsv([hidden, { rows: rowsOf(PLAIN) }], PLAIN);
  const covered = book([{ rows: [["Notes"]] }, hidden]);
  expect(await caught(read(covered))).toFailWith("INVALID_OPTION", /hidden sheets "S1"/);
  expect((await read(covered, { sheet: "S1" })).column("rate")).toEqual([2, 5]);
});

test.each([
  [14, 43890, 0, "2020-02-29"],
  [14, 42428, 1, "2020-02-29"],
  [14, 59, 0, "1900-02-28"],
  [14, 61, 0, "1900-03-01"],
  ["mmm", 43890, 0, "2020-02-29"],
  ["d/m/yy h:mm", 43890.3749999999, 0, "2020-02-29 09:00:00"],
  [20, 0.375, 0, "32400"],
  [20, 0.375, 1, "32400"],
  [46, 1.375, 0, "118800"],
  ["[h]:mm", -1.375, 1, "-118800"],
  ["mm:ss.0", 61.5 / 86400, 0, "61.5"],
  ["0.0%", 0.0804, 0, "0.0804"],
  ['0 "days"', 3, 0, "3"],
  ["[Red]0\\h", 3, 0, "3"],
  ["General", 3, 0, "3"],
])("under the format %j, %d with date1904=%d is %s", async (format, stored, date1904, text) => {
  const table = await read(book([{ rows: [["x"], [styled(format, stored)]] }], { date1904 }), { header: true });
  expect(contentsOf(table)).toEqual(contentsOf(await read(`x\n${text}`, { header: true })));
});

test("a model that learned times as categories still gets them", async () => {
  const model = new NaiveBayes({ columns: { x: "categorical" } }).fit(
    [{ x: "09:00:00" }, { x: "18:00:00" }],
    [..."ab"],
  );
  const table = await read(book([{ rows: [["x"], [styled(20, 0.75)], [styled(20, 0.375)]] }]), { model });
  expect(model.predict(table)).toEqual(["b", "a"]);
});

test("a string is its runs, with entities and escapes, and without its phonetic guide", async () => {
  const strings = "<si><r><t>a &amp;lt; </t></r><r><t>&#128512;&#x41;_x0042_</t></r><rPh><t>guide</t></rPh></si>";
  const rows = [["x"], [{ attributes: 't="s"', xml: "<v>0</v>" }]];
  expect((await read(book([{ rows }], { strings }), { header: true })).column("x")).toEqual(["a &lt; 😀AB"]);
});

test("damaged XML under a true checksum is read, or refused in words", () => {
  const rows = [...rowsOf("kind,size,\n,low,high\nfig,1,2"), [null, styled(14, 9), error], ["Total", 1, 2]];
  const parts = partsOf([{ rows, merges: ["B1:C1", "A3:A4"], table: 'ref="A2:C5" totalsRowCount="1"' }]);
  const mark = fc.constantFrom(...'<>/"&%:-.09AZe ', "", "999999999");
  const edit = fc.tuple(fc.constantFrom("s0.xml", "s0.xml", ...Object.keys(parts)), fc.nat(), mark);
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), async (edits) => {
    const damaged = { ...parts };
    for (const [path, place, text] of edits) {
      const at = place % damaged[path].length;
      damaged[path] = damaged[path].slice(0, at) + text + damaged[path].slice(at + 1);
    }
    const outcome = await caught(read(zipped(damaged)));
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(BayesfoldError);
    else expect(outcome.rows).toBeGreaterThan(0);
  });
  return fc.assert(property, { numRuns: 5 * fc.readConfigureGlobal().numRuns });
});
