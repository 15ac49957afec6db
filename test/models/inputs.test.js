// Weights and sparse rows, in the forms that are easiest to get wrong.

import { describe, expect, test } from "vitest";
import { BernoulliNB, ComplementNB, crossValidate, GaussianNB, leaveOneOut, MultinomialNB } from "../../src/index.js";
import { generator, sparse, times } from "../support/data.js";

test("score is the weighted share of rows that are right", () => {
  const X = [[1], [2], [8], [9]];
  const model = new GaussianNB().fit(X, ["low", "low", "high", "high"]);
  const y = ["low", "high", "high", "high"];
  expect(model.score(X, y)).toBe(3 / 4);
  expect(model.score(X, y, { sampleWeight: [1, 5, 2, 0] })).toBe(3 / 8);
});

describe.each([
  ["GaussianNB", () => new GaussianNB()],
  ["MultinomialNB", () => new MultinomialNB()],
  ["ComplementNB", () => new ComplementNB()],
  ["BernoulliNB", () => new BernoulliNB({ binarize: 1.5 })],
])("%s", (_, create) => {
  const COLS = 4;
  const random = generator(1);
  const y = times(20, (r) => r % 2);
  const draws = y.map(() => times(6, () => random.below(COLS)));
  const dense = draws.map((row) => times(COLS, (j) => row.filter((index) => index === j).length));

  test.each([
    ["in any order", draws],
    ["side by side", draws.map((row) => row.toSorted())],
  ])("sums the entries of a sparse row that share an index, %s", (_, rows) => {
    const indices = rows.flat();
    const X = {
      data: indices.map(() => 1),
      indices,
      indptr: times(y.length + 1, (r) => 6 * r),
      rows: y.length,
      cols: COLS,
    };
    const leftOut = (data) => crossValidate(create(), data, y, { cv: leaveOneOut() }).outOfFold.probabilities.data;
    const model = create().fit(dense, y);
    const expected = model.predictJointLogProba(dense).data;
    expect(create().fit(X, y).predictJointLogProba(dense).data).toBeNear(expected);
    expect(model.predictJointLogProba(X).data).toBeNear(expected);
    expect(leftOut(X)).toBeNear(leftOut(dense));
  });

  test.each([2 ** 32, 0.5, -1, COLS])("refuses the sparse index %d", (index) => {
    const X = sparse(dense);
    expect(() => create().fit({ ...X, indices: X.indices.with(0, index) }, y)).toFailWith("INVALID_DATA", /index/);
  });
});
