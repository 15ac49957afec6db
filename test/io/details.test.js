// Small rules of reading, each of which would misread a file in silence if it broke.

import { tableFromArrays } from "apache-arrow";
import { expect, test } from "vitest";
import { NaiveBayes } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { bytesOf, caught, read } from "../support/files.js";

test("a code that pandas wrote as 2.0 is the category 2, but text keeps its spelling", async () => {
  const table = await read("code,note\n2,2.0\n2.0,2\n-3.00,x\n2.5,y\n", {
    types: { code: "categorical", note: "text" },
  });
  expect(table.column("code")).toEqual(["2", "2", "-3", "2.5"]);
  expect(table.column("note")).toEqual(["2.0", "2", "x", "y"]);
});

test("64-bit identifiers keep every digit", async () => {
  const arrow = tableFromArrays({ key: BigInt64Array.of(9007199254740992n, 9007199254740993n, 7n) });
  const table = await readTable(arrow, { types: { key: "identifier" } });
  expect(table.column("key")).toEqual(["9007199254740992", "9007199254740993", "7"]);
});

test.each([
  ["given", { skipLines: 2 }],
  ["found", {}],
])("line numbers count title lines, when those are %s", async (_, options) => {
  const error = await caught(read("Prices\nof 2020\nx,y\n1,a\n2,b\n3,a\n4,b\nfew,a\n", options));
  expect(error).toFailWith("INVALID_FILE", /line 8, column "x"/);
});

test("escaped quotes and backslashes do not end a JSON record", async () => {
  const notes = ['a 5" disk}', "C:\\", '\\"{['];
  const table = await read(JSON.stringify(notes.map((note) => ({ note }))));
  expect(table.column("note")).toEqual(notes);
});

test("a name in another letter case matches only if one column fits", async () => {
  const options = { types: { SIZE: "categorical" } };
  expect((await read("size,count\n1,2\n", options)).types).toEqual(["categorical", "number"]);
  expect(await caught(read("size,Size\n1,2\n", options))).toFailWith("INVALID_OPTION", /no column "SIZE"/);
});

test("a model's notation settles a number that the file leaves open", async () => {
  const model = new NaiveBayes().fit([{ price: 1 }, { price: 2 }], ["a", "b"]);
  model.source = { target: "label", columns: ["price", "label"], header: true, decimal: ",", thousands: "." };
  expect((await read("price;label\n1.200;a\n", { model })).column("price")).toEqual([1200]);
  expect((await read("price;label\n1.25;a\n", { model })).column("price")).toEqual([1.25]);
});

test.each([
  ["at its start", "ARROW1"],
  ["far down", `x,y\n${"1,a\n".repeat(1e5)}few,a\n`],
])("a stream that is refused %s is cancelled", async (_, start) => {
  let cancelled = false;
  const stream = new ReadableStream({
    start: (controller) => controller.enqueue(bytesOf(start)),
    pull: (controller) => controller.enqueue(bytesOf("1,a\n".repeat(1e4))),
    cancel() {
      cancelled = true;
    },
  });
  expect(await caught(readTable(stream))).toFailWith("INVALID_FILE", /Arrow|"few"/);
  expect(cancelled).toBe(true);
});
