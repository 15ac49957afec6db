// Validation takes rows out of totals to save refitting. These are the rows for which that would lose the answer.

import { describe, expect, test } from "vitest";
import { crossValidate, GaussianNB, kFold, leaveOneOut, MultinomialNB, TextNB } from "../../src/index.js";
import { at, generator, sparse, times } from "../support/data.js";

/** `present` turns some of the rows into what the model is given. */
function expectRefit(create, X, y, { cv, sampleWeight, tolerance, present = (rows) => rows }) {
  const expected = [];
  for (const { train, test: tested } of cv.split(y)) {
    const options = { sampleWeight: sampleWeight && at(sampleWeight, train) };
    const model = create().fit(present(at(X, train)), at(y, train), options);
    const probabilities = model.predictProba(present(at(X, tested)));
    for (const [i, r] of tested.entries()) expected[r] = probabilities.row(i);
  }
  const { outOfFold } = crossValidate(create(), present(X), y, { cv, sampleWeight });
  expect(outOfFold.probabilities.toArray()).toBeNear(expected, tolerance);
}

const y = times(20, (r) => r % 2);
const random = generator(1);
const counts = y.map((c) => times(3, (j) => 1 + random.below(3 + 2 * c * j)));

describe("leave-one-out equals a refit", () => {
  const cv = leaveOneOut();

  test("for an outlier that is nearly all of its column's variance", () => {
    // The classes share their first column, so that the outlier's probabilities are neither 0 nor 1.
    const X = [...y.map((c, r) => [Math.sin(r >> 1), c + Math.cos(r)]), [3e4, 0.5]];
    expectRefit(() => new GaussianNB(), X, [...y, 0], { cv, tolerance: 1e-5 });
  });

  test("for a row that is nearly all of its class's counts", () => {
    const X = counts.map((row) => row.map((count) => count / 3));
    // The classes are alike in the last column and in their totals, for the same reason.
    const mirrored = X.flatMap(([a, b, c]) => [
      [a, b, c],
      [b, a, c],
    ]);
    const labels = mirrored.map((_, r) => r % 2);
    expectRefit(() => new MultinomialNB(), [...mirrored, [2, 1, 2 ** 27 + 0.1]], [...labels, 0], {
      cv,
      tolerance: 1e-5,
    });
  });

  test.each([GaussianNB, MultinomialNB])("for a row that is nearly all of its class's weight, in $name", (Model) => {
    expectRefit(() => new Model(), counts, y, { cv, sampleWeight: y.map((_, r) => (r === 0 ? 1e11 : 1 / 3)) });
  });

  test("for a word whose only other row is too light to show in its count", () => {
    const texts = ["rare red", "blue", "rare", "blue red", "red red", "blue green"];
    expectRefit(() => new TextNB(), texts, y.slice(0, 6), { cv, sampleWeight: [1, 1, 1e-20, 1, 1, 1] });
  });
});

describe("folds too large to hold together equal a refit", () => {
  const options = { cv: kFold(5), present: (rows) => ({ ...sparse(rows), cols: 2 ** 19 }) };
  const create = () => new MultinomialNB({ alpha: 1e-12 });
  const withFirst = (X, count) => X.with(0, X[0].with(0, count));

  test.each([
    ["whole counts", counts],
    ["a count so large that the others round away", withFirst(counts, 2 ** 60)],
    [
      "small fractions beside a large count",
      withFirst(counts.map((row) => row.with(0, row[0] * 1e-6)).with(1, [1, 0, 0]), 1e9),
    ],
  ])("with %s", (_, X) => expectRefit(create, X, y, options));
});
