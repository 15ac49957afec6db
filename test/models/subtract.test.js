// Counts subtract: all the rows, less some, are the others.

import { expect, test } from "vitest";
import { MultinomialNB } from "../../src/index.js";
import { subtractSummary } from "../../src/validation/training.js";
import { ZOO } from "../support/zoo.js";

/** A model of `X` from row `count` on, by subtraction. The first rows must hold every class and column. */
function withoutFirst(create, X, y, count, sampleWeight) {
  const whole = create().fit(X, y, { sampleWeight }).fitted;
  const options = { sampleWeight: sampleWeight?.slice(0, count) };
  const model = create().partialFit(X.slice(0, count), y.slice(0, count), options);
  return { model, precision: subtractSummary(whole.terms, whole.summary, model.fitted.summary) };
}

function countsOnly({ create, sample }) {
  const { X, y } = sample(1, 30);
  return create()
    .fit(X, y)
    .fitted.terms.algebras.every((algebra) => algebra.subtract);
}

test.each(ZOO.filter(countsOnly).map((each) => [each.name, each]))("%s", (_, { create, sample }) => {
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
