import { describe, expect, test } from "vitest";
import {
  crossValidate,
  crossValScore,
  GaussianNB,
  groupKFold,
  kFold,
  leaveOneOut,
  NaiveBayes,
  stratifiedKFold,
  tune,
} from "../../src/index.js";
import { at, example, golden, times } from "../support/data.js";
import { ZOO } from "../support/zoo.js";

const answers = golden("validation");
const iris = example("iris");
const cancer = example("breast-cancer");

test.each(answers.cases)(
  "metrics on $data, weighted: $weighted, equal scikit-learn's",
  ({ data, weighted, folds, metrics, perClass }) => {
    const { X, y } = example(data);
    const options = {
      cv: stratifiedKFold(5, { seed: 3 }),
      sampleWeight: weighted ? y.map((_, r) => 1 + (r % 3)) : undefined,
    };
    const result = crossValidate(new GaussianNB(), X, y, options);
    expect(result).toBeNear(metrics);
    expect(["precision", "recall", "f1", "support"].map((key) => result.perClass.map((each) => each[key]))).toBeNear(
      perClass,
    );
    expect(crossValScore(new GaussianNB(), X, y, options)).toBeNear(folds);
  },
);

test("leave-one-out equals scikit-learn's", () => {
  expect(crossValScore(new GaussianNB(), cancer.X, cancer.y, { cv: leaveOneOut() })).toEqual(answers.leaveOneOut);
});

test.each([2, 10, 50])("%i folds read each row twice", (k) => {
  let reads = 0;
  const watched = new Proxy(iris.X, {
    get(rows, key) {
      if (key === "77") reads++;
      return rows[key];
    },
  });
  crossValScore(new GaussianNB(), watched, iris.y, { cv: k });
  expect(reads).toBe(2);
});

test("listed splits, with repeated rows, equal a refit", () => {
  const split = { train: times(200, (i) => (7 * i) % 140), test: [141, 145, 145, 149] };
  const refit = new GaussianNB().fit(at(iris.X, split.train), at(iris.y, split.train));
  const result = crossValidate(new GaussianNB(), iris.X, iris.y, { cv: [split] });
  expect(result.folds).toMatchObject([
    { trainSize: 200, testSize: 4, accuracy: refit.score(at(iris.X, split.test), at(iris.y, split.test)) },
  ]);
  expect(result.outOfFold.probabilities).toBeNear(refit.predictProba(at(iris.X, [141, 145, 149])));
});

test("the model is left untouched, and the baseline is the commonest class", () => {
  const model = new GaussianNB();
  expect(crossValidate(model, cancer.X, cancer.y).baseline).toEqual({ label: "benign", accuracy: 357 / 569 });
  expect(() => model.classes).toFailWith("NOT_FITTED");
});

test("an undefined metric is null, never NaN", () => {
  const result = crossValidate(new GaussianNB(), iris.X.slice(0, 50), iris.y.slice(0, 50));
  expect(result).toMatchObject({ rocAuc: null, mcc: null });
});

describe("warns about", () => {
  const warnings = (X, y, cv, model = new GaussianNB()) => crossValidate(model, X, y, { cv }).warnings.join("\n");
  test.each([
    ["nothing on iris", () => warnings(iris.X, iris.y), /^$/],
    [
      "overlapping lists",
      () => warnings(iris.X, iris.y, [{ train: times(150, (r) => r), test: [3] }]),
      /also training rows/,
    ],
    ["a class that a fold lacks", () => warnings(iris.X, iris.y, kFold(3)), /absent.*"setosa"/],
    [
      "a rare class",
      () => warnings(iris.X.slice(0, 104), iris.y.slice(0, 104)),
      /fewer rows than the 10 folds: "virginica"/,
    ],
    ["pooled ROC AUC", () => warnings(iris.X, iris.y, leaveOneOut()), /biases it low/],
    [
      "a leaking number",
      () =>
        warnings(
          iris.X.map((row, r) => [...row, r]),
          iris.y,
        ),
      /column 4 alone/,
    ],
    [
      "a leaking category",
      () =>
        warnings(
          iris.y.map((y) => ({ tag: y[1] + y[2] })),
          iris.y,
          10,
          new NaiveBayes(),
        ),
      /"tag" alone/,
    ],
  ])("%s", (_, run, pattern) => {
    expect(run()).toMatch(pattern);
  });
});

describe("tune", () => {
  test("equals GridSearchCV, nested too", () => {
    const { grid, scores, nested } = answers.tuning;
    const tuning = tune(new GaussianNB(), cancer.X, cancer.y, { cv: 5, grid: { varSmoothing: grid }, nested: true });
    expect(grid.map((value) => tuning.results.find(({ params }) => params.varSmoothing === value).score)).toBeNear(
      scores,
    );
    expect(tuning.nestedScore).toBeNear(nested);
    expect(tuning.bestModel.toJSON()).toEqual(new GaussianNB(tuning.bestParams).fit(cancer.X, cancer.y).toJSON());
  });

  test.each(ZOO.map((each) => [each.name, each]))(
    "scores each default candidate of %s as crossValidate does",
    (_, { create, sample }) => {
      const { X, y } = sample(5, 60);
      const options = { cv: groupKFold(3), groups: times(60, (r) => r % 7) };
      const model = create();
      const { results } = tune(model, X, y, { ...options, scoring: "logLoss" });
      const expected = results.map(
        ({ params }) => crossValidate(new model.constructor({ ...model.options, ...params }), X, y, options).logLoss,
      );
      expect(results.map(({ score }) => score)).toBeNear(expected.toSorted((a, b) => a - b));
    },
  );

  test("refuses a grid over an option that the model lacks", () => {
    expect(() => tune(new GaussianNB(), iris.X, iris.y, { grid: { alpha: [1] } })).toFailWith(
      "INVALID_OPTION",
      /alpha/,
    );
  });
});
