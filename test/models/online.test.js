// Predicting between lessons derives a few parameters from running margins, where a reopened model counts afresh.

import { expect, test, vi } from "vitest";
import { ComplementNB, loadModel, MultinomialNB, NaiveBayes, TextNB } from "../../src/index.js";
import { Counts } from "../../src/terms/counts/counts.js";
import { generator, times } from "../support/data.js";

const COLS = 500;
const documents = (rows) => rows.map((words) => words.map((word) => `w${word}`).join(" "));
const records = (rows) => documents(rows).map((text) => ({ text }));
const matrix = (rows) => {
  const indices = rows.flat();
  return {
    data: indices.map(() => 1),
    indices,
    indptr: times(rows.length + 1, (r) => 4 * r),
    rows: rows.length,
    cols: COLS,
  };
};
const MODELS = [
  ["multinomial text", () => new TextNB(), documents],
  ["complement text", () => new TextNB({ model: "complement" }), documents],
  ["a text column", () => new NaiveBayes({ columns: { text: "text" } }), records],
  ["MultinomialNB", () => new MultinomialNB(), matrix],
  ["ComplementNB", () => new ComplementNB(), matrix],
];

function start(make, form) {
  const random = generator(0);
  const draw = (rows) => times(rows, () => times(4, () => random.below(COLS)));
  const y = times(150, (r) => r % 3);
  return { draw, model: make().fit(form(draw(150)), y) };
}

test.each([...MODELS, ["Bernoulli text", () => new TextNB({ model: "bernoulli" }), documents]])(
  "%s predicts between lessons exactly as its saved copy does",
  (_, make, form) => {
    const { draw, model } = start(make, form);
    for (const [step, weight] of [1, 2, 1, 0.1, 0.7, 1].entries()) {
      model.partialFit(form(draw(1)), [step % 3], { sampleWeight: [weight] });
      const [rows, copy] = [draw(200), loadModel(JSON.stringify(model))];
      copy.predict(form(rows));
      const expected = copy.predictJointLogProba(form(rows)).toArray().slice(0, 2);
      expect(model.predictJointLogProba(form(rows.slice(0, 2))).toArray()).toEqual(expected);
    }
  },
);

test.each(MODELS)("%s visits only the features of the rows at hand", (_, make, form) => {
  const { draw, model } = start(make, form);
  const margins = model.fitted.summary.totals[0].margins();
  const visits = [vi.spyOn(Counts.prototype, "total"), vi.spyOn(Math, "log")];
  model.partialFit(form(draw(1)), [0]).predict(form(draw(1)));
  const count = visits.reduce((sum, { mock }) => sum + mock.calls.length, 0);
  vi.restoreAllMocks();
  expect(count).toBeLessThan(80);
  expect(model.fitted.summary.totals[0].margins()).toBe(margins);
});
