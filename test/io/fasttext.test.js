import { expect, test } from "vitest";
import { caught, read } from "../support/files.js";
import { survivesDamage } from "../support/fuzz.js";

const LINES = '__label__NA ripe, "sweet"\r\n\r\nsour __label__pear\nno label\n__label__fig\tsoft __label__fig\n';

test("a label may stand anywhere in its line, or be missing", async () => {
  const table = await read(LINES);
  expect([table.source.format, table.require("text").type]).toEqual(["fasttext", "text"]);
  expect(table.column("text")).toEqual(['ripe, "sweet"', "sour", "no label", "soft"]);
  expect(table.column("label")).toEqual(["NA", "pear", null, "fig"]);
});

test.each([
  ["sour, hard __label__pear\n", "fasttext"],
  ["__label__a,x y\n__label__b,z\n", "delimited"],
  ["x y, __label__a\nz, __label__b\n", "delimited"],
])("%j is %s", async (content, format) => {
  expect((await read(content, { header: false })).source.format).toBe(format);
});

test("several labels on a line are refused by name", async () => {
  const refusal = await caught(read(`${LINES}__label__a __label__b text\n`));
  expect(refusal).toFailWith("INVALID_FILE", /line 6: .*several fastText labels, "a", "b"/);
});

test("a damaged file is read or refused", () => survivesDamage(LINES, "_ \n\t"));
