import { describe, expect, test } from "vitest";
import { ComplementNB, GaussianNB, loadModel, MultinomialNB, PatternNB, TextNB } from "../../src/index.js";
import { example } from "../support/data.js";

const { X, y } = example("iris");
const plain = new GaussianNB().fit(X, y);
const [, middle] = plain.classes;
const options = { threshold: { [middle]: 0.9 }, minConfidence: 0.6 };
const strict = plain.withDecision(options);

/** Each row's class under a threshold for the middle one, from the definition. */
const byRule = (least) =>
  plain
    .predictProba(X)
    .toArray()
    .map((p) => (p[1] >= least ? 1 : p[2] > p[0] ? 2 : 0));
const labelsOf = (codes) => codes.map((c) => plain.classes[c]);

test.each([0.01, 0.9, 1])("a threshold of %d picks its class, or else the best of the rest", (least) => {
  const model = plain.withDecision({ threshold: new Map([[middle, least]]) });
  const expected = labelsOf(byRule(least));
  expect(expected).not.toEqual(plain.predict(X));
  expect(model.predict(X)).toEqual(expected);
  expect(X.map((row) => model.predictOne(row))).toEqual(expected);
  expect(X.map((row) => model.explain(row).predicted)).toEqual(expected);
});

test("only decide withholds an answer, by the probability of the class that was picked", () => {
  const codes = byRule(0.9);
  const expected = labelsOf(codes).map((label, r) => (plain.predictProbaOne(X[r])[codes[r]] >= 0.6 ? label : null));
  expect(expected).toContain(null);
  expect(strict.decide(X)).toEqual(expected);
  expect(strict.predict(X)).toEqual(labelsOf(codes));
  expect(plain.decide(X)).toEqual(plain.predict(X));
});

test("a decision is saved, and without one the file is as it was", () => {
  const loaded = loadModel(JSON.stringify(strict));
  expect(loaded.decide(X)).toEqual(strict.decide(X));
  expect(loaded.withDecision({ threshold: false }).decision).toEqual({ minConfidence: 0.6 });
  expect(loaded.withDecision({ threshold: false, minConfidence: false }).toJSON()).toEqual(plain.toJSON());
});

test("fit, partialFit and merge keep a decision, like any setting", () => {
  const blank = () => new GaussianNB().withDecision(options);
  const [first, second] = [0, 75].map((from) => [X.slice(from, from + 75), y.slice(from, from + 75)]);
  expect(blank().fit(X, y).decide(X)).toEqual(strict.decide(X));
  expect(
    blank()
      .partialFit(...first)
      .partialFit(...second)
      .decide(X),
  ).toEqual(strict.decide(X));
  expect(
    blank()
      .fit(...first)
      .merge(blank().fit(...second))
      .decide(X),
  ).toEqual(strict.decide(X));
  expect(() => strict.merge(plain)).toFailWith("INCOMPATIBLE_MODELS", /differ in threshold/);
  const model = blank().fit(X, y);
  expect(() => model.fit([[1], [2]], ["a", "b"])).toFailWith("INVALID_OPTION", /threshold.*classes are "a", "b"/);
  expect(model.decide(X)).toEqual(strict.decide(X));
});

test("models of the same statistics learn apart", () => {
  const original = new GaussianNB().fit(X, y);
  const copy = original.withOptions({ priors: "uniform" });
  const before = copy.toJSON();
  original.partialFit(X.slice(0, 9), y.slice(0, 9));
  expect(copy.toJSON()).toEqual(before);
  copy.partialFit(X.slice(0, 5), y.slice(0, 5));
  expect([original, copy].map((model) => model.toJSON().classWeights[0])).toEqual([59, 55]);
});

test("numbers and booleans are named by their spelling", () => {
  const rows = [[0], [1], [4], [5]];
  const always = (labels, name) =>
    new GaussianNB()
      .fit(rows, labels)
      .withDecision({ threshold: { [name]: 0 } })
      .predictOne([0]);
  expect([always([0, 0, 1, 1], "1.0"), always([false, false, true, true], "True")]).toEqual([1, true]);
});

test.each([
  [{ threshold: { rose: 0.5 } }, /names "rose"/],
  [{ threshold: { a: 0.5, b: 0.5 } }, /one label/],
  [{ threshold: 0.5 }, /one label/],
  [{ minConfidence: 90 }, /from 0 to 1/],
])("%j is refused", (given, pattern) => {
  expect(() => plain.withDecision(given)).toFailWith("INVALID_OPTION", pattern);
});

test("predictTop ranks even the classes whose probabilities round to 0", () => {
  const model = new GaussianNB().fit([[0], [1], [200], [201], [100], [101]], [..."aabbcc"]);
  expect(model.predictTop([0], 5)).toEqual([..."acb"].map((label, i) => ({ label, probability: Number(i === 0) })));
  expect(plain.predictTop(X[70], 1)).toEqual([
    { label: plain.predictOne(X[70]), probability: Math.max(...plain.predictProbaOne(X[70])) },
  ]);
  expect(() => model.predictTop([0], 0)).toFailWith("INVALID_OPTION", /k must be/);
});

describe("priors", () => {
  const counts = [
    [2, 1],
    [1, 1],
    [1, 2],
    [1, 1],
  ];
  const labels = [..."aabb"];

  test.each([
    [new PatternNB(), counts],
    [new ComplementNB(), counts],
    [new TextNB(), ["aa aa bb", "aa bb", "aa bb bb", "aa bb"]],
    [new TextNB({ model: "complement" }), ["aa aa bb", "aa bb", "aa bb bb", "aa bb"]],
  ])("multiply the odds of model %#, and are saved with it", (blank, rows) => {
    const model = blank.fit(rows, labels);
    const odds = (each) => each.predictProbaOne(rows[0]).reduce((a, b) => a / b);
    const weighed = loadModel(JSON.stringify(model.withOptions({ priors: [0.2, 0.8] })));
    expect(odds(weighed)).toBeNear(odds(model) / 4);
  });

  test("withOptions equals a refit, and refuses what needs one", () => {
    const changes = { alpha: 0.1, classPrior: [0.9, 0.1] };
    expect(new MultinomialNB().fit(counts, labels).withOptions(changes).toJSON()).toEqual(
      new MultinomialNB(changes).fit(counts, labels).toJSON(),
    );
    expect(() => new PatternNB().fit(counts, labels).withOptions({ width: 2 })).toFailWith(
      "INVALID_OPTION",
      /width changes/,
    );
    expect(() => plain.withOptions({ priors: [0.5, 0.5] })).toFailWith("INVALID_OPTION", /2 priors/);
  });
});
