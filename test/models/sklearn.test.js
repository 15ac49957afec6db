import { describe, expect, test } from "vitest";
import * as bayesfold from "../../src/index.js";
import { flat, golden, sparse } from "../support/data.js";

const { crossValidate, fromSklearn, kFold, loadModel, TextNB } = bayesfold;
const { data, y, weights, trainRows, cases } = golden("models");
const camelCase = (params) =>
  Object.fromEntries(
    Object.entries(params).map(([key, value]) => [key.replace(/_(.)/g, (_, c) => c.toUpperCase()), value]),
  );

describe.each(cases.map((each) => [each.class, each.params, each.weighted, each]))(
  "%s %j, weighted: %s",
  (name, params, weighted, each) => {
    const [train, held] = [data[each.data].slice(0, trainRows), data[each.data].slice(trainRows)];
    const trained = (form) =>
      new bayesfold[name](camelCase(params)).fit(form(train), y.slice(0, trainRows), {
        sampleWeight: weighted ? weights.slice(0, trainRows) : undefined,
      });

    test.each([
      ["nested", (X) => X],
      ["flat", flat],
      ["sparse", sparse],
    ])("equals scikit-learn on %s rows", (_, form) => {
      const model = trained(form);
      expect(model.predict(form(held))).toEqual(each.predicted);
      expect(model.predictProba(form(held))).toBeNear(each.proba);
      expect(model.predictLogProba(form(held))).toBeNear(each.logProba);
      expect(model.predictJointLogProba(form(held))).toBeNear(each.joint);
    });

    test("comes over from scikit-learn, saves, and goes on learning", () => {
      const model = loadModel(JSON.stringify(fromSklearn(each.export)));
      expect(model.predictProba(held)).toBeNear(each.proba);
      const more = (start) => start.partialFit(held, y.slice(trainRows)).predictProba(train);
      expect(more(model)).toBeNear(more(trained(flat)));
    });
  },
);

test("fromSklearn refuses what is not a fitted estimator", () => {
  expect(() => fromSklearn({ class: "SVC", params: {}, attributes: {} })).toFailWith("INVALID_MODEL", /SVC/);
  expect(() => fromSklearn({ class: "GaussianNB", params: {}, attributes: {} })).toFailWith("INVALID_MODEL", /Fit it/);
});

const text = golden("text");
test.each(text.cases)("TextNB $options equals CountVectorizer refitted in each fold", ({ options, proba }) => {
  const { outOfFold } = crossValidate(new TextNB(options), text.documents, text.y, { cv: kFold(4) });
  expect(outOfFold.probabilities.toArray().filter((_, r) => r % 4 === 0)).toBeNear(proba);
});
