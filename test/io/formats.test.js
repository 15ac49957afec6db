import { readFileSync } from "node:fs";
import { gzipSync, inflateRawSync } from "node:zlib";
import { tableFromArrays } from "apache-arrow";
import { expect, test } from "vitest";
import { readTable } from "../../src/io/index.js";
import { times } from "../support/data.js";
import { caught, chunked, contentsOf, read } from "../support/files.js";

const csv = readFileSync("examples/data/penguins.csv");
const penguins = await readTable(csv);
const records = times(penguins.rows, (r) => penguins.row(r));
const lines = records.map((record) => JSON.stringify(record)).join("\n");
const parquet = (name) => readFileSync(`test/fixtures/files/${name}.parquet`);

test.each([
  ["a Blob", () => new Blob([csv])],
  ["a Response", () => new Response(csv)],
  ["a web stream", () => new Blob([csv]).stream()],
  ["a JSON array", () => chunked(JSON.stringify(records, null, 1), 100)],
  ["gzipped JSON Lines", () => gzipSync(lines)],
  ["pandas' Parquet", () => new Blob([parquet("pandas")])],
  ["polars' Parquet", () => parquet("polars")],
  ["gzip-compressed Parquet, streamed", () => chunked(parquet("gzip"), 500)],
  [
    "an Arrow table",
    () => tableFromArrays(Object.fromEntries(penguins.names.map((name) => [name, penguins.column(name)]))),
  ],
])("%s gives the same table as the CSV", async (_, source) => {
  expect(contentsOf(await readTable(source()))).toEqual(contentsOf(penguins));
});

test("a gzip page of a Parquet file is refused if its checksum is wrong", async () => {
  const bytes = parquet("gzip");
  const start = bytes.indexOf("\x1f\x8b\x08", 0, "latin1");
  const { buffer: page, engine } = inflateRawSync(bytes.subarray(start + 10), { info: true });
  const trailer = start + 10 + engine.bytesWritten;
  expect(bytes.readUInt32LE(trailer + 4)).toBe(page.length);
  bytes[trailer] ^= 1;
  expect(await caught(read(bytes))).toFailWith("INVALID_FILE", /damaged.*data check/);
});

test("JSON's nested values become columns, and absent keys are gaps", async () => {
  const table = await read('{"a":{"b":1},"t":[true]}\n{"c":"x"}\n');
  expect([table.row(0), table.row(1)]).toEqual([
    { "a.b": 1, "t.1": true, c: null },
    { "a.b": null, "t.1": null, c: "x" },
  ]);
});

test.each([
  ["cut-off JSON", JSON.stringify(records).slice(0, -9), "INVALID_FILE", /cut off/],
  ["a broken record", `${lines}\n{"a":}`, "INVALID_FILE", /line 345/],
  ["a word among JSON numbers", `${lines}\n{"body_mass_g":"heavy"}`, "INVALID_FILE", /line 345, column "body_mass_g"/],
  ["one JSON object", JSON.stringify({ data: records }), "INVALID_FILE", /array of records/],
  ["deep JSON", `${'{"a":'.repeat(99)}1`, "LIMIT_EXCEEDED", /nested/],
  ["cut-off Parquet", parquet("pandas").subarray(0, 999), "INVALID_FILE", /Parquet/],
])("refuses %s", async (_, content, code, pattern) => {
  expect(await caught(read(content))).toFailWith(code, pattern);
});

test("refuses a failed response, and a path", async () => {
  expect(await caught(readTable(new Response("", { status: 404 })))).toFailWith("INVALID_FILE", /404/);
  expect(await caught(readTable("data.csv"))).toFailWith("INVALID_DATA", /Blob/);
});

test("a table selects, drops and takes without changing", () => {
  const part = penguins.select("species", "sex", "island").drop("island").take([343, 3]);
  expect(contentsOf(part).columns).toEqual([
    ["Gentoo", "Adelie"],
    ["male", null],
  ]);
  expect(() => penguins.column("nope")).toFailWith("INVALID_DATA", /"island"/);
  expect(() => penguins.take([344])).toFailWith("INVALID_DATA", /344/);
});
