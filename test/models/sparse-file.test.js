import { describe, expect, test } from "vitest";
import { BernoulliNB, BlendNB, CategoricalNB, loadModel, MultinomialNB, NaiveBayes, TextNB } from "../../src/index.js";
import { unpacked } from "../../src/models/file/saved-statistics.js";
import { times } from "../support/data.js";

const ROWS = 400;
const labelsOf = (classes) => times(ROWS, (r) => `intent ${r % classes}`);
const texts = times(ROWS, (r) => `w${r} w${(r * 7) % 90} w${r % 13}`);
const counts = times(ROWS, (r) => times(120, (j) => (j === r % 120 ? 1 + (r % 3) : 0)));
const records = times(ROWS, (r) => ({ city: `c${r % 30}`, amount: (r * 37) % 101, note: texts[r] }));
const weights = times(ROWS, (r) => 0.25 + (r % 4));

describe.each([
  ["TextNB", () => new TextNB(), texts],
  ["MultinomialNB", () => new MultinomialNB(), counts],
  ["BernoulliNB", () => new BernoulliNB(), counts],
  ["CategoricalNB", () => new CategoricalNB(), times(ROWS, (r) => [r % 110, r % 3])],
  ["NaiveBayes", () => new NaiveBayes({ numeric: "binned", columns: { note: "text" } }), records],
  ["BlendNB", () => new BlendNB({ columns: { note: "text" } }), records],
])("%s of 77 classes", (_, create, X) => {
  const y = labelsOf(77);
  const model = create().fit(X, y, { sampleWeight: weights });
  const file = model.toJSON();

  test("is saved sparsely, in under half the space", () => {
    const dense = JSON.stringify(file.statistics.map(unpacked));
    expect(JSON.stringify(file.statistics).length).toBeLessThan(dense.length / 2);
  });

  test("opens whole, and learns on", () => {
    const opened = loadModel(JSON.stringify(file));
    expect(opened.toJSON()).toEqual(file);
    const [resumed, kept] = [opened, create().fit(X, y, { sampleWeight: weights })].map((start) =>
      start.partialFit(X.slice(0, 50), y.slice(1, 51)),
    );
    // Only a blend that was never saved still has the first rows to fit its weights on.
    resumed.fitted = resumed.fitted.calibrate(kept.fitted.calibration);
    expect(resumed.predictProba(X.slice(0, 20))).toBeNear(kept.predictProba(X.slice(0, 20)), 1e-12);
  });
});

test("a run of zeros is saved as its negative length, and a lone zero as it is", () => {
  const model = new TextNB().fit(["aa aa", "bb", "aa", "cc"], [0, 1, 2, 3]);
  expect(model.toJSON().statistics).toEqual([{ keys: ["aa", "bb", "cc"], counts: [2, 0, 1, -2, 1, -5, 1] }]);
});

test("a negative number stands for a run of zeros", () => {
  expect(unpacked({ keys: ["a"], counts: [-2, 0.5, 0, 3, -3] })).toEqual({
    keys: ["a"],
    counts: [0, 0, 0.5, 0, 3, 0, 0, 0],
  });
});

test.each([[[-1.5]], [["1"]], [[null]], [[-1e12]], ["1,2"]])("the sparse table %j is refused", (counts) => {
  expect(() => unpacked({ counts })).toFailWith("INVALID_MODEL", /counts field/);
});
