// Metrics against their definitions, and the order that `tune` makes of them.

import { describe, expect, test } from "vitest";
import { crossValidate, GaussianNB, MultinomialNB, tune } from "../../src/index.js";
import { generator, times } from "../support/data.js";

describe("ROC AUC is the share of pairs in the right order", () => {
  const TESTED = 600;

  test.each([
    ["probabilities from 0 to 1", (random) => 4 * random.normal()],
    [
      "probabilities that differ only past float32's digits",
      (random) => random.pick([-1, 1]) + 1e-10 * random.uniform(),
    ],
    ["equal probabilities", (random) => random.below(5) - 2],
  ])("among %s", (_, draw) => {
    const random = generator(1);
    const X = [[-2], [0], [0], [2], ...times(TESTED, () => [draw(random)])];
    const y = [0, 0, 1, 1, ...times(TESTED, () => random.below(2))];
    const cv = [{ train: [0, 1, 2, 3], test: times(TESTED, (i) => 4 + i) }];
    for (const sampleWeight of [undefined, y.map((_, r) => (r < 4 ? 1 : random.uniform()))]) {
      const { rocAuc, outOfFold } = crossValidate(new GaussianNB(), X, y, { cv, sampleWeight });
      const rows = Array.from(outOfFold.rows, (r, i) => ({
        label: y[r],
        weight: sampleWeight?.[r] ?? 1,
        score: outOfFold.probabilities.row(i)[1],
      }));
      const [negatives, positives] = [0, 1].map((c) => rows.filter(({ label }) => label === c));
      let [wins, pairs] = [0, 0];
      for (const a of positives) {
        for (const b of negatives) {
          wins += (a.weight * b.weight * (1 + Math.sign(a.score - b.score))) / 2;
          pairs += a.weight * b.weight;
        }
      }
      expect(rocAuc).toBeNear(wins / pairs, 1e-11);
    }
  });
});

test("ROC AUC does not depend on the unit of the weights", () => {
  const random = generator(2);
  const y = times(60, (r) => r % 2);
  const X = y.map((label) => [label + random.normal()]);
  const [plain, tiny] = [1, 1e-200].map((unit) =>
    crossValidate(new GaussianNB(), X, y, { cv: 3, sampleWeight: y.map((_, r) => unit * (1 + (r % 3))) }),
  );
  expect(tiny.rocAuc).toBeNear(plain.rocAuc);
});

test("log loss stays finite when the true class gets probability 0", () => {
  const X = [
    [1, 0],
    [0, 1],
    [1, 0],
  ];
  const cv = [{ train: [0, 1], test: [2] }];
  const { logLoss } = crossValidate(new MultinomialNB({ alpha: 0 }), X, ["a", "b", "b"], { cv });
  expect(logLoss).toBeNear(-Math.log(Number.EPSILON));
});

describe("tune", () => {
  const random = generator(2);
  const y = times(90, (r) => Number(r % 3 === 0));
  const X = y.map((c) => [c + 0.5 * random.normal(), 30 * random.normal()]);
  /** The first drowns the one telling column, and always predicts the commoner class. */
  const grid = { varSmoothing: [1e3, 1e-9] };

  test.each(["accuracy", "balancedAccuracy", "macroF1", "mcc", "rocAuc", "logLoss", "brier"])(
    "puts the better model first by %s",
    (scoring) => {
      const { bestParams, bestScore } = tune(new GaussianNB(), X, y, { grid, scoring, cv: 3 });
      const score = crossValidate(new GaussianNB(), X, y, { cv: 3 })[scoring];
      expect(bestParams).toEqual({ varSmoothing: 1e-9 });
      expect(bestScore).toBeNear(score.mean ?? score);
    },
  );
});

test("a class absent from a fold's training rows is impossible there, whatever its prior", () => {
  const X = [
    [3, 1],
    [1, 3],
    [2, 2],
  ];
  const model = new MultinomialNB({ classPrior: [0.1, 0.3, 0.6] });
  const { outOfFold } = crossValidate(model, X, ["a", "b", "c"], { cv: [{ train: [0, 1], test: [2] }] });
  expect(outOfFold.probabilities.row(0)).toBeNear([0.25, 0.75, 0]);
});
