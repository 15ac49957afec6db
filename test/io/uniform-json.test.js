// The kernel takes over from the second megabyte of a file, and JSON.parse is the authority on what it should give.

import { expect, test } from "vitest";
import { splitUniform } from "../../src/engine/uniform-json/split.js";
import { setBackend } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { generator, times } from "../support/data.js";

const NUMBERS = "0 -0 7 -12 0.5 -3.25 1e5 1E-3 2.5e+10 123456789012345 0.30000000000000004 1234567890123456".split(" ");
const WORDS = [...'null true false "" "a" "}" "\\"" "\\\\" "\\u00e9" "é,:{[" 1e999'.split(" "), '"a b"'];
const FAULTS = [
  ...'01 -01 1. .5 +1 - 1.e5 1e 1.2.3 1x tru "a "\\x" [1] {} 1] 1" , ,1 0x10'.split(" "),
  "",
  '"\n"',
  "1 2",
];

function recordsOf(random, rows, values) {
  const space = () => random.pick(["", "", "", " ", "\t", "\r\n"]);
  const keys = times(1 + random.below(4), (j) => `"${"k".repeat(random.below(40))}${j}"`);
  const value = () => (random.below(6) ? random.pick(values) : `"${"w".repeat(random.below(40))}"`);
  return times(rows, () => `{${keys.map((key) => [space(), key, space(), ":", space(), value(), space()].join(""))}}`);
}

function split(text, inArray) {
  setBackend("wasm");
  const block = splitUniform(new TextEncoder().encode(text), inArray, JSON.parse);
  const valueAt = (column, r) => (column.codes ? column.words[column.codes[r]] : column[r]);
  const cellAt = (j, r) => (Number.isNaN(valueAt(block.columns[j], r)) ? null : valueAt(block.columns[j], r));
  return (
    block && Array.from(block.lines, (_, r) => Object.fromEntries(block.keys.map((key, j) => [key, cellAt(j, r)])))
  );
}

test("flat records with the same keys are split as JSON.parse reads them", () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = generator(seed);
    const records = recordsOf(random, 1 + random.below(5), [NUMBERS, WORDS, [...NUMBERS, ...WORDS]][seed % 3]);
    const expected = records.map((record) => JSON.parse(record));
    expect([split(records.join("\n"), false), split(`,${records.join(" ,")}`, true)]).toEqual([expected, expected]);
  }
});

test.each(FAULTS)("a block with the value %j is declined", (fault) => {
  expect(split(`{"a":1,"b":2}\n{"a":${fault},"b":2}`, false)).toBeUndefined();
});

test("a changed byte makes a block that is declined, or read as JSON.parse reads it", () => {
  let accepted = 0;
  for (let seed = 0; seed < 3000; seed++) {
    const random = generator(seed);
    const characters = [...`,${recordsOf(random, 3, [...NUMBERS, ...WORDS])}`];
    characters.splice(random.below(characters.length), random.below(2), random.pick(["", ...'{}[]",:\\0.e- \0']));
    const text = characters.join("");
    const rows = split(text, true);
    if (!rows) continue;
    accepted++;
    expect(rows).toEqual(JSON.parse(`[0${text}]`).slice(1));
  }
  expect(accepted).toBeGreaterThan(300);
});

test.each([
  ["nothing odd", '{"n":1,"tag":"c","pad":""}', /^20000 /],
  [
    "Python's NaN and a long whole number",
    '{"n":NaN,"tag":12345678901234567890,"pad":""}',
    /^20000 .*12345678901234567890/,
  ],
  ["a new key", '{"n":1,"tag":"a","pad":"","more":2}', /^20000 .*more/],
  ["a word among numbers", '{"n":"many","tag":"a","pad":""}', /line 30001, column "n"/],
  ["broken JSON", '{"n":1.,"tag":"a","pad":""}', /line 30001: The record is not valid/],
])("a long file with %s reads alike on both backends", async (_, odd, pattern) => {
  const record = (r) => JSON.stringify({ n: r % 9 ? r / 4 : null, tag: "ab"[r % 2], pad: "p".repeat(150) });
  const records = times(20000, record).with(15000, odd);
  for (const text of [records.join("\n\n"), `[${records.join(",\n\n")}]`]) {
    const outcomes = [];
    for (const backend of ["wasm", "reference"]) {
      setBackend(backend);
      const describe = (table) =>
        `${table.rows} ${table.where(19999)} ${JSON.stringify(times(table.rows, (r) => table.row(r)))}`;
      outcomes.push(await readTable(new Blob([text])).then(describe, (error) => error.message));
    }
    expect(outcomes[0] === outcomes[1]).toBe(true);
    expect(outcomes[0]).toMatch(pattern);
  }
});
