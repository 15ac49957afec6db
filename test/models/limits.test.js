// The limits that are cheap to reach: each allows its own figure, as docs/data-files.md gives it, and refuses one more.

import { expect, test } from "vitest";
import { CategoricalNB, crossValidate, GaussianNB, loadModel, MultinomialNB } from "../../src/index.js";
import { times } from "../support/data.js";
import { caught, read } from "../support/files.js";

const rowsOf = (rows, classes) => [times(rows, (r) => [r % 7]), times(rows, (r) => r % classes)];
const nested = (depth) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;
const wide = (columns) => `${times(columns, (j) => `c${j}`)}\n${times(columns, () => 1)}\n`;

test.each([
  ["classes", 10_000, (n) => loadModel(new GaussianNB().fit(...rowsOf(n, n)).toJSON())],
  [
    "classes to score",
    2_000,
    (n) => crossValidate(new GaussianNB(), ...rowsOf(n, n), { cv: [{ train: [0, 1], test: [2] }] }),
  ],
  ["columns", 100_000, (n) => read(wide(n))],
  ["deep", 32, (n) => read(`[${nested(n)}]`)],
  ["column", 2 ** 24, (n) => read(`1 1:1\n2 ${n}:1\n`)],
])("the limit on %s is %d", async (things, limit, run) => {
  const outcome = (n) => caught(Promise.resolve(n).then(run));
  expect(await outcome(limit)).not.toBeInstanceOf(Error);
  expect(await outcome(limit + 1)).toFailWith("LIMIT_EXCEEDED", new RegExp(`${limit.toLocaleString("en")} ${things}`));
});

const past = (x) => x * (1 + Number.EPSILON);

test.each([
  ["weight", 1e100, past(1e100), (w) => new GaussianNB().fit([[1], [2]], [0, 1], { sampleWeight: [1, w] }), /weight/],
  ["count", 1e150, past(1e150), (x) => new MultinomialNB().fit([[1], [x]], [0, 1]), /too large/],
  ["code", 999_999, 1_000_000, (code) => new CategoricalNB().fit([[0], [code]], [0, 1]), /too large a code/],
])("the largest %s is %d", (_, largest, next, learn, pattern) => {
  expect(learn(largest).classes).toEqual([0, 1]);
  expect(() => learn(next)).toFailWith("INVALID_DATA", pattern);
});

test("the largest count is scored alone as it is in a batch", () => {
  const model = new MultinomialNB().fit(
    [
      [1, 0],
      [0, 1],
    ],
    [0, 1],
  );
  expect(model.predictOne([0, 1e150])).toBe(1);
  expect(() => model.predictOne([0, past(1e150)])).toFailWith("INVALID_DATA", /is not from 0 to 1e\+150/);
});
