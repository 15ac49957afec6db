import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { NaiveBayes } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { times } from "../support/data.js";
import { caught, chunked, contentsOf, read } from "../support/files.js";

const rows = times(40, (r) => [(r * 1.25 - 7).toFixed(2), ["café", "red", "green"][r % 3], String(r % 7), "ab"[r % 2]]);
const lines = [["size", "colour", "count", "label"], ...rows];
const write = (separator = ",", end = "\n", cell = (text) => text) =>
  lines.map((line) => line.map(cell).join(separator) + end).join("");
const clean = write();
const expected = {
  names: lines[0],
  types: ["number", "categorical", "number", "categorical"],
  columns: times(4, (j) => rows.map((row) => (j % 2 ? row[j] : Number(row[j])))),
};

test.each([
  ["a clean file", clean],
  ["a byte-order mark and CRLF", `\ufeff${write(",", "\r\n")}`],
  ["CR alone", write(",", "\r")],
  ["mixed line ends", clean.replaceAll("a\n", "a\r\n")],
  ["no last line end", clean.trimEnd()],
  ["blank and separator-only rows", `\n${clean.replaceAll("b\n", "b\n\n,,,\n  \n")}`],
  ["a trailing separator", write(",", ",\n")],
  ["spaces around cells", write(" , ", " \n")],
  ["quoted cells", write(",", "\n", (text) => `"${text}"`)],
  ["exponents", clean.replace(/-?\d+\.\d+/g, (text) => Number(text).toExponential())],
  ["decomposed accents", clean.replace("café", "cafe\u0301")],
  ["semicolons and decimal commas", write(";").replaceAll(".", ",")],
  ["tabs", write("\t")],
  ["bars", write("|")],
  ["runs of blanks", write("  \t ")],
  ["title lines", `Survey of 2020\n# exported, unchanged\n\n${clean}`],
  ["Excel's sep= line", `sep=;\n${write(";")}`],
  ["NumPy's commented header", `# ${write(" ")}`],
  ["gzip", gzipSync(clean)],
])("reads %s", async (_, content) => {
  expect(contentsOf(await read(content))).toEqual(expected);
  expect(contentsOf(await readTable(chunked(content, 3)))).toEqual(expected);
});

test.each([
  ["windows-1252", "latin1"],
  ["utf-16le", "utf16le"],
])("needs to be told of %s", async (encoding, nodeName) => {
  const bytes = Buffer.from(clean, nodeName);
  expect(await caught(read(bytes))).toFailWith("INVALID_FILE", /`encoding/);
  expect(contentsOf(await read(bytes, { encoding }))).toEqual(expected);
});

const SPECTRUM = "node_modules/csv-spectrum";
// The package's expected answer for this one does not match its own CSV.
const spectrum = readdirSync(`${SPECTRUM}/csvs`).filter((name) => name !== "location_coordinates.csv");
test.each(spectrum)("reads csv-spectrum's %s", async (name) => {
  const table = await readTable(readFileSync(`${SPECTRUM}/csvs/${name}`));
  const asText = (row) => Object.fromEntries(Object.entries(row).map(([key, cell]) => [key, String(cell ?? "")]));
  const answer = JSON.parse(readFileSync(`${SPECTRUM}/json/${name.replace(".csv", ".json")}`, "utf8"));
  expect(times(table.rows, (r) => asText(table.row(r)))).toEqual(answer);
});

describe("decides", () => {
  const column = (cells, name = "x") => `${name},y\n${cells.map((cell, r) => `${cell},${"ab"[r % 2]}\n`).join("")}`;
  test.each([
    ["numbers with gaps", column(["1", "NA", "", "?", "2.5", "null", "nan"]), "number"],
    ["numbers among categories", column(times(40, (r) => ["2", "3", "4", "5more"][r % 4])), "categorical"],
    ["postcodes", column(times(40, (r) => `0123${r % 4}`)), "categorical"],
    ["free text", column(times(40, (r) => `this is note number ${r} of many`)), "text"],
    ["unique codes", column(times(40, (r) => `k${r}`)), "identifier"],
    [
      "numbers called id",
      column(
        times(40, (r) => r),
        "id",
      ),
      "identifier",
    ],
    [
      "pandas' row numbers",
      column(
        times(40, (r) => r),
        "",
      ),
      "identifier",
    ],
    ["a column that is empty at first", column(times(2e5, (r) => (r < 19e4 ? "" : "red"))), "categorical"],
  ])("the type of %s", async (_, content, type) => {
    expect((await read(content)).types[0]).toBe(type);
  });

  test.each([" ", "\t", ","])(
    "that R's rows have numbers that its header does not name, with %j",
    async (separator) => {
      const table = await read(lines.map((line, r) => (r > 0 ? [`"${r}"`, ...line] : line).join(separator)).join("\n"));
      expect(table.types[0]).toBe("identifier");
      expect(contentsOf(table.drop("1"))).toEqual(expected);
    },
  );

  test("whether categories have a header", async () => {
    const body = times(30, (r) => `${"xyz"[r % 3]},${["yes", "no"][r % 2]}\n`).join("");
    expect((await read(body)).names).toEqual(["1", "2"]);
    expect((await read(`kind,answer\n${body}`)).names).toEqual(["kind", "answer"]);
  });

  test("that quotes in tab-separated text are only text", async () => {
    const table = await read('ham\t"Hi" she said\nspam\t"Win now\nham\tok then"\n', { header: false });
    expect(table.column("2")).toEqual(['"Hi" she said', '"Win now', 'ok then"']);
  });

  test("as the options say", async () => {
    const options = {
      skipLines: 1,
      separator: ":",
      header: false,
      thousands: ",",
      na: ["-999"],
      types: { 2: "categorical" },
    };
    expect(contentsOf(await read("x\n1,234:1:NA\n-999.0:2:b\n", options)).columns).toEqual([
      [1234, null],
      ["1", "2"],
      ["NA", "b"],
    ]);
  });

  test("as a model says, even for one row in another letter case", async () => {
    const model = new NaiveBayes().fit(
      [
        { doors: "2", size: 1 },
        { doors: "5more", size: 2 },
      ],
      ["a", "b"],
    );
    expect((await read("SIZE,Doors\n1,2\n", { model })).row(0)).toEqual({ size: 1, doors: "2" });
  });
});

test("notes categories that differ only by case or a final dot", async () => {
  const { notes } = (await read(`${clean}1,Red,1,a.\n`)).source;
  expect(notes).toEqual([expect.stringContaining('"red" and "Red"'), expect.stringContaining('"a" and "a."')]);
});

test.each([
  ["dots that may mark thousands", "n\ty\n567\ta\n1.200\tb\n8.997\ta\n", /"1.200".*`thousands: /],
  [
    "numbers that come late among words",
    `x,y\n${"none,a\n".repeat(5e4)}${times(300, (r) => `${r}.5,b\n`).join("")}`,
    /"x".*many are numbers/,
  ],
])("notes %s", async (_, content, pattern) => {
  expect((await read(content)).source.notes.join()).toMatch(pattern);
});

const long = clean + clean.slice(clean.indexOf("\n") + 1).repeat(2000);
test.each([
  ["a stray word", `${clean}n/k,red,1,a\n`, /data.csv line 42, column "size": "n\/k" is not a number.*`na`/],
  ["a stray word far down", `${long}1,red,few,a\n`, /line 80042, column "count"/],
  ["a row of units", clean.replace("\n", "\ncm,,n,\n"), /line 2, column "size"/],
  ["a short row", `${clean}1,red\n`, /line 42: The row has 2 cells/],
  ["a long row", `${clean}1,red,1,a,b\n`, /line 42: The row has 5 cells/],
  ["an unclosed quote", `${clean}1,"red,1,a\n2,red,1,a\n`, /line 42: A quote/],
  ["an ambiguous number", `${clean}"1,234",red,1,a\n`.replaceAll(/\.\d\d/g, ""), /"1,234" is ambiguous.*`thousands: /],
  ["a second unit", `${clean.replace(/\.\d+/g, "$& kg")}3 g,red,1,a\n`, /"3 g" is in "g", but the column is in "kg"/],
  ["an infinity", `${clean}inf,red,1,a\n`, /not finite/],
  ["a repeated header", "a,b\nx,y\nx,z\nw,y\nx,y\nw,y\na,b\nx,y\n", /line 7 repeats the header/],
  ["a header alone", "a,b\n", /no data rows/],
  ["nothing", "", /empty/],
  ["a cut-off archive", gzipSync(long).subarray(0, 2000), /cut off/],
  ["a workbook", "PK\x03\x04....", /workbook/],
  ["ARFF", "% notes\n@relation iris\n", /ARFF/],
])("refuses %s", async (_, content, pattern) => {
  expect(await caught(read(content))).toFailWith("INVALID_FILE", pattern);
});

test("refuses an endless row without reading it all", async () => {
  async function* endless() {
    for (const chunk = new Uint8Array(2 ** 20).fill(120); ; ) yield chunk;
  }
  expect(await caught(readTable(endless()))).toFailWith("LIMIT_EXCEEDED", /longer than/);
});

test("reports progress, and stops when told to", async () => {
  const controller = new AbortController();
  const seen = [];
  const onProgress = (progress) => seen.push(progress) && controller.abort("enough");
  expect(await caught(read(long, { onProgress, signal: controller.signal }))).toBe("enough");
  expect(seen).toEqual([{ bytes: 2 ** 20, total: Buffer.byteLength(long) }]);
});
