import { describe, expect, test } from "vitest";
import { crossValidate, crossValScore, GaussianNB, leaveOneOut, stratifiedKFold, tune } from "../../src/index.js";
import { example, golden } from "../support/data.js";

const { cases, threshold } = golden("decisions");
const cv = stratifiedKFold(5, { seed: 3 });

function twoColumns(name) {
  const { X, y } = example(name);
  return [X.map((row) => row.slice(0, 2)), y];
}

describe.each(cases)("as in scikit-learn, on $data", ({ data, perClass, priors, answered }) => {
  const rows = twoColumns(data);

  test("average precision and calibration error", () => {
    expect(crossValidate(new GaussianNB(), ...rows, { cv }).perClass).toBeNear(perClass);
  });

  test("priors", () => {
    const model = new GaussianNB({ priors: priors.values });
    expect(crossValidate(model, ...rows, { cv }).confusion).toEqual(priors.confusion);
  });

  test("a least confidence, which changes no other figure", () => {
    const { answered: found, settings, ...rest } = crossValidate(new GaussianNB(), ...rows, { cv, minConfidence: 0.8 });
    expect(found).toBeNear(answered);
    expect(settings.minConfidence).toBe(0.8);
    expect({ ...crossValidate(new GaussianNB(), ...rows, { cv }), settings }).toEqual({ ...rest, settings });
  });
});

test("a threshold is scikit-learn's, from an option or from the model", () => {
  const rows = twoColumns("breast-cancer");
  const options = { threshold: { malignant: 0.2 } };
  const result = crossValidate(new GaussianNB(), ...rows, { cv, ...options });
  expect(result.confusion).toEqual(threshold);
  const model = new GaussianNB().withDecision(options);
  expect(crossValidate(model, ...rows, { cv })).toEqual(result);
  expect(crossValScore(model, ...rows, { cv })).toEqual(result.folds.map(({ accuracy }) => accuracy));
  const { bestScore, bestModel } = tune(model, ...rows, { cv, grid: { varSmoothing: [1e-9] } });
  expect([bestScore, bestModel.decision]).toEqual([result.accuracy.mean, model.decision]);
  expect(crossValidate(model, ...rows, { cv, threshold: false }).confusion).not.toEqual(threshold);
});

test("leave-one-out under a threshold equals refitting", () => {
  const [X, y] = twoColumns("iris");
  const model = new GaussianNB().withDecision({ threshold: { [y[70]]: 0.7 } });
  const { predicted } = crossValidate(model, X, y, { cv: leaveOneOut() }).outOfFold;
  expect(predicted).toEqual(X.map((row, r) => model.fit(X.toSpliced(r, 1), y.toSpliced(r, 1)).predictOne(row)));
});

test("a row of weight n counts as n rows", () => {
  const [X, y] = twoColumns("iris");
  const train = [...y.keys()].filter((r) => r % 2 === 0);
  const tested = [...y.keys()].filter((r) => r % 2 === 1);
  const sampleWeight = y.map((_, r) => (r % 2 === 1 ? r % 3 : 1));
  const run = (rows, options) =>
    crossValidate(new GaussianNB(), X, y, { cv: [{ train, test: rows }], minConfidence: 0.7, ...options });
  const [copies, at] = [tested.flatMap((r) => new Array(sampleWeight[r]).fill(r)), y.length];
  const { perClass, answered } = crossValidate(
    new GaussianNB(),
    [...X, ...copies.map((r) => X[r])],
    [...y, ...copies.map((r) => y[r])],
    {
      cv: [{ train, test: copies.map((_, i) => at + i) }],
      minConfidence: 0.7,
    },
  );
  expect(run(tested, { sampleWeight })).toBeNear({ perClass, answered });
});
