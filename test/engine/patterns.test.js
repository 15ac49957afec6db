import { expect, test } from "vitest";
import { spelledBytes } from "../../src/engine/patterns/contract.js";
import { patternsKernels } from "../../src/engine/patterns/kernels.js";
import { PatternNB } from "../../src/index.js";
import { call, floats, matrix, shapes } from "../support/kernels.js";

function spell(X, width) {
  const [rows, cols] = [X.length, X[0].length];
  const out = new Uint8Array(spelledBytes(rows, cols));
  const { result, text } = call(patternsKernels().spellPatterns, {
    block: floats(X.flat()),
    rows,
    cols,
    width,
    text: { out },
  });
  return JSON.parse(Buffer.from(text.subarray(0, result)).toString());
}

test("spellPatterns writes steps of every length and sign", () => {
  for (const { rows, cols, width, random } of shapes({ rows: [1, 2, 30], cols: [1, 2, 7], width: [0.25, 3] })) {
    const steps = matrix(rows, cols, () => random.pick([-1, 1]) * Math.floor(2 ** (32 * random.uniform()) - 1));
    const X = steps.map((row) => row.map((step) => (step + 0.8 * (random.uniform() - 0.5)) * width));
    expect(spell(X, width)).toEqual(steps.map((row) => row.join()));
  }
});

test.each([
  ["halves", [1, -1, 3, -5], "1,-1,2,-3"],
  ["zeros", [-0, -0.9, 0.9, 0], "0,0,0,0"],
  ["powers of ten", [18, 20, -198, 200], "9,10,-99,100"],
  ["the longest steps", [2 - 2 ** 33, 2 - 2 ** 33], "-4294967295,-4294967295"],
  ["a gap", [1, Number.NaN], null],
  ["a step too large", [2 ** 33, 1], 0],
  ["an infinity after a gap", [Number.NaN, -Infinity], 0],
])("spellPatterns with %s", (_, row, pattern) => {
  expect(spell([row, row], 2)).toEqual([pattern, pattern]);
});

test("a row that the kernel declines is spelt all the same", () => {
  const X = [
    [2 ** 32, 1],
    [-1e21, 2],
    [1, 23],
    [12, 3],
    [1e21, null],
  ];
  const [{ keys }] = new PatternNB({ width: 1 }).fit(X, [0, 1, 0, 1, 0]).toJSON().statistics;
  expect(keys).toEqual(["4294967296,1", "-1e+21,2", "1,23", "12,3"]);
});
