// Text is searched 16 bytes at a time, words are compared 8 at a time, and a short number has up to 15 characters.

import { describe, expect, test } from "vitest";
import { CURSOR, KIND, UNIT, WORD_SLOTS } from "../../src/engine/delimited/contract.js";
import { delimitedKernels } from "../../src/engine/delimited/kernels.js";
import { times } from "../support/data.js";
import { call, floats, ints, shapes } from "../support/kernels.js";

const bytesOf = (text) => new TextEncoder().encode(text);

test("countLines counts LF, CRLF and CR, and notices a byte that is not ASCII", () => {
  const countLines = (text) =>
    call(delimitedKernels().countLines, { text: bytesOf(text + "\0".repeat(32)), length: bytesOf(text).length }).result;
  for (const { length, random } of shapes({ length: times(50, (i) => i) })) {
    const text = times(length, () => random.pick("a\r\n")).join("");
    const count = text.split(/\r\n|\r|\n/).length - 1;
    expect([countLines(text), countLines(`${text}é`)]).toEqual([count, ~count]);
    expect(countLines(`${"a".repeat(length)}\r\n`)).toBe(1);
  }
});

function split(records, kinds, { separator = ",", decimal = ".", capacity = records.length } = {}) {
  const body = `${records.join("\n")}\n`;
  const size = kinds.length * capacity;
  const { result, cells, lines, spans, odd, cursor } = call(delimitedKernels().splitRecords, {
    text: bytesOf(`${body}\n`),
    length: body.length,
    separator: separator.charCodeAt(0),
    decimal: decimal.charCodeAt(0),
    escapeByte: 34,
    kinds: ints(kinds),
    cols: kinds.length,
    capacity,
    cells: { out: new Float64Array(size) },
    lines: { out: new Int32Array(capacity) },
    spans: { out: new Int32Array(2 * size) },
    slots: { out: new Int32Array(WORD_SLOTS).fill(-1) },
    odd: { out: new Int32Array(2 * size) },
    cursor: { out: new Int32Array(Object.keys(CURSOR).length).with(CURSOR.blank, -1) },
    units: new Uint8Array(UNIT.bytes * kinds.length),
  });
  const wordOf = (index) => body.slice(spans[2 * index], spans[2 * index + 1]);
  return {
    unclosed: result,
    cells,
    lines: Array.from(lines.subarray(0, cursor[CURSOR.rows])),
    words: times(cursor[CURSOR.words], wordOf),
    declined: times(cursor[CURSOR.odd], (i) => [odd[2 * i], wordOf(odd[2 * i + 1])]),
    rest: body.slice(cursor[CURSOR.position]),
  };
}

test.runIf(process.env.BACKEND === "reference")("the reference leaves every record to the CSV library", () => {
  expect(split(["1"], [KIND.number])).toMatchObject({ unclosed: 0, lines: [], rest: "1\n" });
});

describe.runIf(process.env.BACKEND === "wasm")("splitRecords", () => {
  test.each([".", ","])("reads numbers of every length as Number does, with the mark %j in every place", (decimal) => {
    const texts = shapes({ length: times(17, (i) => i + 1), sign: ["", "-"] }).flatMap(({ length, sign, random }) => {
      // The whole parts stay under 2^53, past which a number may lie halfway between two floats.
      const digits = times(length, (i) => random.below(i === 0 ? 9 : 10)).join("");
      const marked = times(Math.min(length, 12) + 1, (at) => `${digits.slice(0, at)}.${digits.slice(at)}`);
      return (length < 17 ? [...marked, digits, `${digits}.`, `${digits}e-30`] : marked).map((text) => sign + text);
    });
    const records = texts.map((text) => `${text};${text}`.replaceAll(".", decimal));
    const { cells } = split(records, [KIND.number, KIND.number], { separator: ";", decimal });
    expect(cells).toEqual(floats([...texts, ...texts].map(Number)));
  });

  test("declines what is not a number, or lies halfway between two", () => {
    const texts = ["-", ".", "1.2.3", "1e", "12a", "9007199254740993"];
    const { cells, declined } = split(texts, [KIND.number]);
    expect(cells).toEqual(floats(texts.map(() => Number.NaN)));
    expect(declined).toEqual([...texts.entries()]);
  });

  test("numbers words of every length, quoted or not, that differ in their last byte", () => {
    const words = times(34, (length) => ["a", "b"].map((last) => "w".repeat(length) + last)).flat();
    const records = words.map((word) => `${word},skipped,"${word}"`);
    const found = split(records, [KIND.word, KIND.skip, KIND.word]);
    expect(found.words).toEqual(words);
    expect(found.cells).toEqual(floats([...words.keys(), ...words.map(() => 0), ...words.keys()]));
  });

  test.each([
    ["is too short", "5", 0],
    ["is too long", "5,6,7", 0],
    ["has a stray quote", '5,6"', 0],
    ["has a quote that never closes", '5,"6', 1],
  ])("skips blank lines, and stops at a record that %s", (_, record, unclosed) => {
    const found = split(["1,2", "", "3,4\r", record], [KIND.number, KIND.number]);
    expect(found).toMatchObject({ unclosed, lines: [0, 2], rest: `${record}\n` });
  });

  test("stops when its columns are full", () => {
    expect(split(["1", "2", "3"], [KIND.number], { capacity: 2 })).toMatchObject({
      cells: floats([1, 2]),
      rest: "3\n",
    });
  });
});
