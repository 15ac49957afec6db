import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { withFlags } from "../../src/cli/remedies.js";
import { NaiveBayes } from "../../src/index.js";
import { advice, option, worded } from "../../src/messages.js";
import { DOUBTS, FAULTS } from "../support/faulty-files.js";
import { caught, read } from "../support/files.js";

test.each([
  [option("skipLines"), "`skipLines`", "--skip-lines"],
  [option("skipLines", 0), "`skipLines: 0`", "--skip-lines 0"],
  [option("header", false), "`header: false`", "--no-header"],
  [option("quotes", true), "`quotes: true`", "--quotes"],
  [option("thousands", "."), '`thousands: "."`', '--thousands "."'],
  [option("ignore", ["a", "b c"]), '`ignore: ["a","b c"]`', '--ignore a,"b c"'],
  [
    option("types", { a: "text", "b c": "number" }),
    '`types: { a: "text", "b c": "number" }`',
    '--type a=text --type "b c"=number',
  ],
])("%j is worded as an option and as a flag", (remedy, asOption, asFlag) => {
  const message = advice`Line ${0}: ${advice`pass ${remedy}`}.`;
  expect(worded(message)).toBe(`Line 0: pass ${asOption}.`);
  expect(withFlags(structuredClone(message))).toBe(`Line 0: pass ${asFlag}.`);
});

describe.each(FAULTS)("$name", ({ content, remedies, cure }) => {
  test("names options, and no flag", async () => {
    const error = await caught(read(content));
    expect(structuredClone(error.remedies)).toStrictEqual(remedies);
    for (const remedy of remedies) expect(error.message).toContain(`\`${remedy.option}`);
    expect(error.message).not.toMatch(/--|\[object/);
  });

  test("is cured by each of them", async () => {
    const complete = remedies
      .filter((remedy) => "value" in remedy)
      .map((remedy) => ({ [remedy.option]: remedy.value }));
    for (const options of cure ? [...complete, cure] : complete) {
      expect((await read(content, options)).rows).toBeGreaterThan(0);
    }
  });
});

test.each(DOUBTS)("the note on $name names an option", async ({ content, options }) => {
  expect((await read(content)).source.notes).toEqual([expect.stringContaining(options)]);
});

test("a file too narrow for its model suggests a separator", async () => {
  const model = new NaiveBayes().fit([{ 1: 1, 2: 2 }], ["a"]);
  model.source = { target: "3", columns: ["1", "2", "3"], header: false };
  expect((await caught(read("1:2\n3:4\n", { model }))).remedies).toEqual([{ option: "separator" }]);
  expect((await read("1:2\n3:4\n", { model, separator: ":" })).names).toEqual(["1", "2"]);
});

test("readTable, which cannot ignore a column, does not suggest it", async () => {
  const error = await caught(read(readFileSync("test/fixtures/files/lists.parquet")));
  expect(error).toFailWith("INVALID_FILE", /column "tags": .* Flatten the column, or remove it/);
  expect(error.remedies).toEqual([]);
});

test("a user's text that looks like an option or a flag stays as it is", async () => {
  const error = await caught(read("`na`,y\n1,a\n2,b\n3,a\n4,b\n--na,a\n", { name: "--type" }));
  const start = '--type line 6, column "`na`": "--na" is not a number';
  expect(error.message).toContain(start);
  expect(withFlags(error.parts)).toContain(start);
});

test("no file of the reader spells a flag", () => {
  const files = readdirSync("src/io", { recursive: true }).filter((name) => name.endsWith(".ts"));
  expect(files.length).toBeGreaterThan(0);
  expect(files.filter((name) => /--(?!this)[a-z]/.test(readFileSync(`src/io/${name}`, "utf8")))).toEqual([]);
});
