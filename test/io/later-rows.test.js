// What the start of a file decided, held against rows that come after the sample.

import { describe, expect, test } from "vitest";
import { evaluate, train } from "../../src/workflows/index.js";
import { times } from "../support/data.js";
import { bytesOf, caught, read } from "../support/files.js";

const ROWS = 1500;
const TURN = 1000;
/** Wide enough that the sample ends before `TURN`. */
const PADDING = "p".repeat(300);
const label = (r) => "ab"[r % 2];
const sentence = (r) => times(7, (i) => `word${r * 7 + i}`).join(" ");

const cellsOf = (early, late) => times(ROWS, (r) => (r < TURN ? early(r) : late(r)));
const csvOf = (cells, separator = ",") =>
  [["pad", "x", "y"], ...cells.map((cell, r) => [PADDING, cell, label(r)])]
    .map((row) => row.join(separator))
    .join("\n");
const jsonOf = (cells) => cells.map((x, r) => JSON.stringify({ pad: PADDING.repeat(4), x, y: label(r) })).join("\n");

const TURNS = [
  ["categories into text", () => "none", sentence, "text"],
  ["identifiers into text", (r) => `u${r}`, sentence, "text"],
  ["identifiers into categories", (r) => `u${r}`, (r) => `kind${r % 9}`, "categorical"],
  ["numbers into codes", (r) => `${r % 9}`, (r) => `0${r % 9}`, "categorical"],
  ["numbers into long codes", (r) => `${r % 9}`, (r) => `${2n ** 60n + BigInt(r % 9)}`, "categorical"],
];

describe.each([
  ["CSV", csvOf, TURN + 2],
  ["JSON Lines", jsonOf, TURN + 1],
])("in %s", (_, write, line) => {
  test.each(TURNS)("a turn from %s stops, and either type that it names reads", async (_, early, late, type) => {
    const content = write(cellsOf(early, late));
    const error = await caught(read(content));
    expect(error).toFailWith("INVALID_FILE", new RegExp(`line ${line}, column "x"`));
    expect(error.remedies[0]).toEqual({ option: "types", value: { x: type } });
    expect((await caught(train(bytesOf(content), { name: "data.csv", target: "y" }))).message).toBe(error.message);
    for (const { value: types } of error.remedies) expect((await read(content, { types })).types[1]).toBe(types.x);
  });
});

test("a word that gives way to measurements stops, and reads as a gap", async () => {
  const content = csvOf(
    cellsOf(
      () => "none",
      (r) => r * 3,
    ),
  );
  expect(await caught(read(content))).toFailWith("INVALID_FILE", /line 1002, column "x": "3000" is a number/);
  expect((await read(content, { types: { x: "number" }, na: ["none"] })).column("x").slice(999, 1001)).toEqual([
    null,
    3000,
  ]);
});

test.each([
  ["a few duplicates", (r) => `u${r}`, (r) => `u${r % 40 ? r : 7 + (r % 3)}`, "identifier"],
  ["identifiers that start again", (r) => `u${r}`, (r) => `u${r - TURN}`, "identifier"],
  ["a stand-in and gaps", (r) => `u${r}`, (r) => ["guest", "NA", ""][r % 3], "identifier"],
  ["new categories of several words", () => "north", (r) => `far north of region r${r % 60}`, "categorical"],
  ["a few remarks", () => "none", (r) => (r % 20 ? "none" : sentence(r)), "categorical"],
  ["zeros and fractions", (r) => r % 9, (r) => ["0", "0.5", "05"][r % 3], "number"],
])("%s change nothing", async (_, early, late, type) => {
  expect((await read(csvOf(cellsOf(early, late)))).types[1]).toBe(type);
});

test("a model's types are not doubted", async () => {
  const { model } = await train(bytesOf(csvOf(times(20, (r) => r % 9))));
  const padded = csvOf(
    cellsOf(
      (r) => r % 9,
      (r) => `0${r % 9}`,
    ),
  );
  expect((await read(padded, { model })).column("x")[TURN]).toBe(TURN % 9);
});

test.runIf(process.env.BACKEND === "wasm")(
  "identifiers that are left out are still watched, far down a long file",
  async () => {
    const rows = times(
      120_000,
      (r) => `${r < 80_000 ? `u${r}` : `kind${r % 9}`},${r % 7}.0000000000000001,${label(r)}\n`,
    );
    const { message } = await caught(train(bytesOf(`who,x,y\n${rows.join("")}`)));
    const [, line, value] = /line (\d+), column "who": "(kind\d)" recurs/.exec(message);
    expect(rows[line - 2].split(",")[0]).toBe(value);
  },
);

describe("in tab-separated text", () => {
  const tsv = (changes) => csvOf(Object.assign(times(ROWS, sentence), changes), "\t");

  test("two stray quotes do not swallow the rows between them", async () => {
    const content = tsv({ 3: '"quoted"', 1100: '"open', 1200: 'a 12"' });
    expect(await caught(read(content))).toFailWith("INVALID_FILE", /line 1102, column "x": .* 101 lines/);
    expect((await read(content, { quotes: false })).rows).toBe(ROWS);
    expect((await read(content, { quotes: true })).rows).toBe(ROWS - 100);
  });

  test.each([
    ['"two\nlines, ""quoted"""', 'two\nlines, "quoted"', true],
    ['"hello" she said', '"hello" she said', false],
  ])("the first quotes, as in %j, are judged where they come", async (written, cell, quotes) => {
    const table = await read(tsv({ 1100: written }));
    expect([table.rows, table.column("x")[1100], table.source.quotes]).toEqual([ROWS, cell, quotes]);
  });
});

describe("unnamed columns after the last name", () => {
  const sms = (at, spill = "and,so,") =>
    `v1,v2,,,\n${times(ROWS, (r) => `${label(r)},${sentence(r % 50)} ${PADDING},${r === at ? spill : ",,"}\n`).join("")}`;

  test.each([5, 200, 1200])("read when they are first filled in row %i", async (at) => {
    const table = await read(sms(at));
    expect(table.names).toEqual(["v1", "v2", "3", "4"]);
    expect(table.column("4")).toEqual(times(ROWS, (r) => (r === at ? "so" : null)));
  });

  test.each(["auto", "naive", "multinomial"])("leave the %s model able to read its own file", async (name) => {
    const content = bytesOf(sms(1200));
    const { model } = await train(content, { target: "v1", model: name });
    expect((await evaluate(model, content)).dataset.rows).toBe(ROWS);
  });

  test("do not take in a row that has a separator too many", async () => {
    expect(await caught(read(sms(1200, "stray,,,")))).toFailWith("INVALID_FILE", /line 1202: The row has 6 cells/);
  });
});

test("a first row whose cells come back as categories was no header", async () => {
  const content = times(ROWS, (r) => `${sentence(r)} ${PADDING},${r % 1200 ? "ham" : "spam"}\n`).join("");
  expect(await caught(read(content))).toFailWith("INVALID_FILE", /line 1201, column "spam"/);
  expect((await read(content, { header: false })).rows).toBe(ROWS);
  expect((await read(content, { header: true })).rows).toBe(ROWS - 1);
});

test("a first dot that may mark thousands gets its warning", async () => {
  const content = csvOf(
    cellsOf(
      (r) => 100 + (r % 800),
      () => "1.200",
    ),
    ";",
  );
  expect((await read(content)).source.notes).toEqual([expect.stringContaining('`thousands: "."`')]);
  expect((await read(content, { thousands: "." })).column("x")[TURN]).toBe(1200);
});
