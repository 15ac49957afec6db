import { readFileSync } from "node:fs";
import { tableFromArrays, tableFromIPC } from "apache-arrow";
import { describe, expect, test } from "vitest";
import { times } from "../support/data.js";
import { caught, contentsOf, read } from "../support/files.js";

const fixture = (name) => readFileSync(`test/fixtures/files/${name}`);
const LONG = ["9007199254740993", "9007199254740992", "-18446744073709551617"];

describe("whole numbers past 2^53", () => {
  test.each([
    ["CSV", `user\n${LONG.join("\n")}\n`],
    ["JSON Lines", LONG.map((user) => `{"user":${user}}`).join("\n")],
    ["a JSON array", `[${LONG.map((user) => `{"user":\n${user}}`)}]`],
  ])("are categories in %s", async (_, content) => {
    expect(contentsOf(await read(content))).toEqual({ names: ["user"], types: ["categorical"], columns: [LONG] });
  });

  test("identify the rows if they all differ", async () => {
    const users = times(30, (r) => String(2n ** 60n + BigInt(r)));
    expect(contentsOf(await read(`user\n${users.join("\n")}`))).toMatchObject({
      types: ["identifier"],
      columns: [users],
    });
  });

  test("leave JSON's strings, fractions and floats alone", async () => {
    const table = await read(
      String.raw`{"a":"\\","b":"\" 9007199254740993","c":0.12345678901234567,"d":100000000000000000000}`,
    );
    expect(table.row(0)).toEqual({ a: "\\", b: '" 9007199254740993', c: 0.12345678901234566, d: 1e20 });
  });

  test("do not make categories of many smaller numbers", async () => {
    const table = await read(`bytes\n${[...times(50, (r) => r * r), LONG[0]].join("\n")}`);
    expect(table.types).toEqual(["number"]);
    expect(table.source.notes).toEqual([expect.stringMatching(/"bytes" has whole numbers past 2\^53/)]);
  });
});

test.each([
  ["Parquet", () => fixture("values.parquet")],
  ["Arrow", () => tableFromIPC(fixture("values.arrows"))],
])("%s gives decimals, long numbers, dates and timestamps exactly", async (_, source) => {
  const table = await read(source());
  expect(Object.fromEntries(table.names.map((name) => [name, table.column(name)]))).toEqual({
    price: [12.34, -0.05, null],
    fine: [0.1, -123456.789012345, null],
    account: ["9007199254740993", "-9007199254740995", null],
    user: ["9223372036854775809", "9223372036854775810", null],
    day: ["2024-02-29", "1969-12-31", null],
    day64: ["2024-02-29", "1969-12-31", null],
    second: ["2024-02-29T12:00:00.000Z", "1969-12-31T23:59:59.000Z", null],
    nano: ["2024-02-29T23:59:59.999Z", "1969-12-31T23:59:59.999Z", null],
    coded: ["2024-02-29", "2024-02-29", null],
    country: ["NA", "ZA", null],
  });
});

describe("NA, in a format that has nulls", () => {
  const records = '{"country":"NA","size":"NA","only":"NA"}\n{"country":"ZA","size":2,"only":null}';

  test("is a gap only among numbers", async () => {
    expect(contentsOf(await read(records)).columns).toEqual([
      ["NA", "ZA"],
      [null, 2],
      ["NA", null],
    ]);
    expect((await read(tableFromArrays({ country: ["?", "ZA"] }))).column("country")).toEqual(["?", "ZA"]);
  });

  test("is a gap anywhere once it is listed", async () => {
    expect(contentsOf(await read(records, { na: ["NA"] })).columns).toEqual([
      [null, "ZA"],
      [null, 2],
      [null, null],
    ]);
  });
});

test("JSON may have Python's NaN, and its Infinity once that is listed", async () => {
  const records = '{"x": 1.5, "note": "a NaN"}\n{"x": NaN, "note": NaN}\n{"x": -Infinity}\n{"x": 2}\n{"x": 3}';
  expect(await caught(read(records))).toFailWith("INVALID_FILE", /line 3, column "x": "-Infinity" is not finite/);
  expect(contentsOf(await read(records, { na: ["-Infinity"] })).columns).toEqual([
    [1.5, null, null, 2, 3],
    ["a NaN", null, null, null, null],
  ]);
});

test.each(["```json\n[\n", "// exported\n// today\n"])("JSON under %j is not taken for delimited text", async (top) => {
  expect(await caught(read(`${top}{"a":1,"b":2}\n{"a":3,"b":4}\n`))).toFailWith(
    "INVALID_FILE",
    /comment or a Markdown/,
  );
});

test("1.000 is not the category 1 where dots mark thousands", async () => {
  const table = await read("a;b\n1;x\n1.000;y\n", { thousands: ".", types: { a: "categorical" } });
  expect(table.column("a")).toEqual(["1", "1.000"]);
});

test("pandas' index only identifies the rows, though it repeats", async () => {
  expect(contentsOf(await read(fixture("index.parquet")))).toMatchObject({
    names: ["size", "kind", "shop", "__index_level_1__"],
    types: ["number", "categorical", "identifier", "identifier"],
  });
});

test("Parquet may have Hadoop's LZ4 framing", async () => {
  expect((await read(fixture("hadoop-lz4.parquet"))).column("x")).toEqual([1.5, 1.5, 1.5, 1.5]);
});

test("a list of another length is refused at the start of a block too", async () => {
  const rows = 2 ** 20 / "[1,2,3]\n".length;
  expect(await caught(read(`${"[1,2,3]\n".repeat(rows)}[1,2]\n`))).toFailWith(
    "INVALID_FILE",
    new RegExp(`line ${rows + 1}: The row has 2 cells, unlike line 1\\.`),
  );
});
