// Every statistic subtracts: all the rows, less some, are the others.

import { expect, test } from "vitest";
import { GaussianNB, MultinomialNB, NaiveBayes } from "../../src/index.js";
import { unpacked } from "../../src/models/file/saved-statistics.js";
import { generator, times } from "../support/data.js";
import { ZOO } from "../support/zoo.js";

/** A model of `X` from row `count` on, by subtraction. The first rows must hold every class and column. */
function withoutFirst(create, X, y, count, sampleWeight) {
  const whole = create().fit(X, y, { sampleWeight }).fitted;
  const options = { sampleWeight: sampleWeight?.slice(0, count) };
  const model = create().partialFit(X.slice(0, count), y.slice(0, count), options);
  return { model, precision: whole.terms.subtract(whole.summary, model.fitted.summary) };
}

test.each(ZOO.map((each) => [each.name, each]))("%s", (_, { create, sample }) => {
  const [first, rest] = [sample(1, 30), sample(2, 200)];
  const y = [...first.y, ...rest.y].map((label) => label.replace("d", "a"));
  const { model, precision } = withoutFirst(create, [...first.X, ...rest.X], y, 30);
  expect(precision).not.toBe("lost");
  expect(model.predictJointLogProba(first.X)).toBeNear(create().fit(rest.X, y.slice(30)).predictJointLogProba(first.X));
});

test.each([
  ["exact", [1, 2, 3]],
  ["rounded", [0.1, 0.2, 0.3]],
  ["lost", [1e17, 2, 3]],
])("counts say that their difference is %s", (precision, weights) => {
  expect(withoutFirst(() => new MultinomialNB(), [[1], [2], [3]], [0, 0, 0], 1, weights).precision).toBe(precision);
});

test("moments say that an outlier leaves nothing of the other rows", () => {
  expect(withoutFirst(() => new GaussianNB(), [[1e15], [2], [3]], [0, 0, 0], 1).precision).toBe("lost");
});

test("a sketch stays as coarse as it was", () => {
  const random = generator(1);
  const X = times(6000, () => ({ x: random.normal() }));
  const create = () => new NaiveBayes({ numeric: "binned" });
  const y = X.map(() => 0);
  const [{ shift, counts }] = withoutFirst(create, X, y, 3000).model.toJSON().statistics.map(unpacked);
  expect(shift).toBe(create().fit(X, y).toJSON().statistics[0].shift);
  expect(counts.reduce((sum, count) => sum + count)).toBe(3000);
});
