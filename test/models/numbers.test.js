import { describe, expect, test } from "vitest";
import {
  BernoulliNB,
  CategoricalNB,
  crossValidate,
  crossValScore,
  GaussianNB,
  kFold,
  leaveOneOut,
  MultinomialNB,
  PatternNB,
  setBackend,
} from "../../src/index.js";
import { at, example, flat, generator, sparse, times } from "../support/data.js";

const { X, y } = example("iris");

describe("precision", () => {
  test("an offset of 1e9 costs no accuracy", () => {
    const shifted = X.map((row) => row.map((x) => x + 1e9));
    expect(new GaussianNB().fit(shifted, y).predictProba(shifted)).toBeNear(
      new GaussianNB().fit(X, y).predictProba(X),
      1e-5,
    );
    expect(crossValScore(new GaussianNB(), shifted, y)).toEqual(crossValScore(new GaussianNB(), X, y));
  });

  test.each([
    ["folds", kFold(5, { seed: 0 })],
    ["leave-one-out", leaveOneOut()],
  ])("a huge outlier does not spoil %s", (_, cv) => {
    const wild = X.with(7, [1e15, 3, 1, 0.2]);
    const { train, test: rows } = [...cv.split(y)].find((split) => split.test.includes(7));
    const { probabilities } = crossValidate(new GaussianNB(), wild, y, { cv }).outOfFold;
    const refit = new GaussianNB().fit(at(wild, train), at(y, train));
    expect(rows.map((r) => probabilities.row(r))).toBeNear(refit.predictProba(at(wild, rows)));
  });

  test("batches of very different scale equal one fit", () => {
    const large = X.map((row) => row.map((x) => x * 1e8));
    const whole = new GaussianNB().fit([...X, ...large], [...y, ...y]);
    const batched = new GaussianNB().partialFit(X, y).partialFit(large, y);
    expect([batched.theta, batched.var]).toBeNear([whole.theta, whole.var], 1e-12);
  });

  test("probabilities sum to 1 over thousands of columns", () => {
    const random = generator(1);
    const wide = times(20, () => times(5000, random.normal));
    for (const row of new GaussianNB()
      .fit(
        wide,
        times(20, (r) => r % 3),
      )
      .predictProba(wide)) {
      expect(row[0] + row[1] + row[2]).toBeNear(1);
    }
  });

  test("many blocks of any typed array equal rows scored one by one", () => {
    const random = generator(2);
    const many = times(9001, () => times(7, () => random.below(50)));
    const model = new GaussianNB().fit(
      flat(many, Uint8Array),
      times(9001, () => random.below(3)),
    );
    expect(model.predictProba(flat(many, Float32Array))).toBeNear(many.map((row) => model.predictProbaOne(row)));
  });

  test("more folds than fit in memory at once equal a refit", () => {
    const random = generator(3);
    const [rows, cols] = [120, 150_000];
    const matrix = (list) => ({
      data: list.flat().map(() => 1),
      indices: list.flat(),
      indptr: times(list.length + 1, (r) => 3 * r),
      rows: list.length,
      cols,
    });
    const documents = times(rows, () => times(3, () => 1000 * random.below(30)));
    const labels = times(rows, (r) => r % 6);
    const { probabilities } = crossValidate(new MultinomialNB(), matrix(documents), labels, { cv: kFold(7) }).outOfFold;
    for (const { train, test: held } of kFold(7).split(labels)) {
      const refit = new MultinomialNB().fit(matrix(at(documents, train)), at(labels, train));
      expect(held.map((r) => probabilities.row(r))).toBeNear(refit.predictProba(matrix(at(documents, held))));
    }
  });
});

describe("where scikit-learn has no sound answer", () => {
  test("a constant column is skipped", () => {
    const padded = X.map((row) => [0.1, ...row]);
    const model = new GaussianNB({ varSmoothing: 0 }).fit(padded, y);
    expect(model.predictProba(X.map((row) => [99, ...row]))).toBeNear(
      new GaussianNB({ varSmoothing: 0 }).fit(X, y).predictProba(X),
    );
  });

  test("a missing cell is as if the column were absent", () => {
    const without = X.map((row) => row.slice(1));
    const proba = new GaussianNB().fit(X, y).predictProba(without.map((row) => [null, ...row]));
    expect(proba).toBeNear(new GaussianNB().fit(without, y).predictProba(without));
  });

  test("a class with no value in a column takes the column's moments", () => {
    const model = new GaussianNB({ varSmoothing: 0 }).fit([[1], [3], [5], [7], [null]], ["a", "a", "b", "b", "c"]);
    expect([model.theta[2], model.var[2]]).toBeNear([[4], [5]]);
  });

  test("with alpha 0 an impossible class gets 0, and if all are, the priors", () => {
    const model = new MultinomialNB({ alpha: 0 }).fit(
      [
        [1, 0],
        [2, 0],
        [0, 1],
      ],
      ["a", "a", "b"],
    );
    expect(
      model.predictProba([
        [3, 0],
        [1, 1],
      ]),
    ).toBeNear([
      [1, 0],
      [2 / 3, 1 / 3],
    ]);
  });

  test("equal scores go to the first class", () => {
    expect(new BernoulliNB().fit([[1], [1]], [10, 9]).predict([[1], [0]])).toEqual([9, 9]);
  });

  test("patterns round halves away from zero, and an unseen one gets the priors", () => {
    const model = new PatternNB().fit([[0.5], [1.4], [-0.5], [-0.4], [0.4]], ["a", "a", "b", "b", "b"]);
    expect(model.patterns).toBe(3);
    expect(model.predictProba([[9], [null], [1]])).toBeNear([
      [0.4, 0.6],
      [0.4, 0.6],
      [0.24 / 0.34, 0.1 / 0.34],
    ]);
  });
});

const two = ["a", "b"];
test.each([
  ["a ragged row", () => new GaussianNB().fit([[1, 2], [3]], two), "INVALID_DATA", /Row 1 has 1 value/],
  ["a word", () => new GaussianNB().fit([[1], ["2"]], two), "INVALID_DATA", /Row 1, column 0/],
  [
    "an infinity",
    () =>
      new GaussianNB().fit(
        [
          [1, 2],
          [3, Infinity],
        ],
        two,
      ),
    "INVALID_DATA",
    /Row 1, column 1/,
  ],
  [
    "an infinity to predict",
    () => new GaussianNB().fit(X, y).predict([X[0], [1, 1, -Infinity, 1]]),
    "INVALID_DATA",
    /Row 1, column 2/,
  ],
  ["an overflow", () => new GaussianNB().fit(X, y).predictOne([1e200, 1, 1, 1]), "INVALID_DATA", /column 0/],
  ["the wrong width", () => new GaussianNB().fit(X, y).predict([[1]]), "INVALID_DATA", /1 column, but the model has 4/],
  [
    "no spread",
    () => new GaussianNB({ varSmoothing: 0 }).fit([[1], [2]], two),
    "INVALID_DATA",
    /class "a", column 0.*varSmoothing/,
  ],
  ["a missing label", () => new GaussianNB().fit([[1], [2]], ["a", null]), "INVALID_DATA", /Row 1/],
  ["labels of two types", () => new GaussianNB().fit([[1], [2]], ["1", 2]), "INVALID_DATA", /one type/],
  [
    "a negative weight",
    () => new GaussianNB().fit([[1], [2]], two, { sampleWeight: [1, -1] }),
    "INVALID_DATA",
    /Row 1/,
  ],
  ["a negative count", () => new MultinomialNB().fit([[1], [-1]], two), "INVALID_DATA", /Row 1, column 0.*negative/],
  ["a code of 1e9", () => new CategoricalNB().fit([[1], [1e9]], two), "INVALID_DATA", /Row 1.*too large/],
  ["a fractional code", () => new CategoricalNB().fit([[1], [0.5]], two), "INVALID_DATA", /Row 1/],
  [
    "a sparse index too high",
    () => new MultinomialNB().fit({ ...sparse([[1], [1]]), indices: [0, 1] }, two),
    "INVALID_DATA",
    /Row 1.*index 1/,
  ],
  [
    "a sparse index that wraps",
    () => new GaussianNB().fit({ ...sparse([[1], [1]]), indices: [0, 2 ** 32] }, two),
    "INVALID_DATA",
    /indices/,
  ],
  ["a misspelt option", () => new GaussianNB({ var_smoothing: 1 }), "INVALID_OPTION", /varSmoothing/],
  ["a negative option", () => new MultinomialNB({ alpha: -1 }), "INVALID_OPTION", /alpha/],
  ["too few priors", () => new GaussianNB({ priors: [0.5, 0.5] }).fit(X, y), "INVALID_OPTION", /2 priors.*3 classes/],
  ["an unknown backend", () => setBackend("gpu"), "INVALID_OPTION", /backend/],
  [
    "a merge across settings",
    () => new GaussianNB().fit(X, y).merge(new GaussianNB({ varSmoothing: 1 }).fit(X, y)),
    "INCOMPATIBLE_MODELS",
    /varSmoothing/,
  ],
])("refuses %s", (_, act, code, pattern) => {
  expect(act).toFailWith(code, pattern);
});
