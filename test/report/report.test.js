import { expect, test } from "vitest";
import { crossValidate, GaussianNB } from "../../src/index.js";
import { createReport } from "../../src/report/report.js";
import { example, generator, times } from "../support/data.js";

function reportOn(rows) {
  const { normal, below } = generator(1);
  const y = times(rows, () => below(3));
  const X = y.map((c) => [normal() + c]);
  return createReport(crossValidate(new GaussianNB(), X, y), { model: new GaussianNB().fit(X, y) });
}

test("a report's size does not grow with the rows", () => {
  expect(JSON.stringify(reportOn(100_000)).length).toBeLessThan(1.2 * JSON.stringify(reportOn(2000)).length);
});

test("the area under the drawn curve is the ROC AUC, and the mistakes are the most confident", () => {
  const { X, y } = example("breast-cancer");
  const result = crossValidate(new GaussianNB(), X, y, {
    cv: [{ train: times(200, (r) => r), test: times(369, (r) => 200 + r) }],
  });
  const { roc, mistakes } = createReport(result);
  const [{ points }] = roc;
  const area = points.slice(1).reduce((sum, [x, top], i) => sum + ((x - points[i][0]) * (top + points[i][1])) / 2, 0);
  expect(area).toBeNear(result.rocAuc, 2e-3);
  const { actual, predicted, probabilities } = result.outOfFold;
  const wrong = probabilities.toArray().filter((_, i) => actual[i] !== predicted[i]);
  expect(mistakes.map(({ confidence }) => confidence)).toEqual(
    wrong
      .map((row) => Math.max(...row))
      .sort((a, b) => b - a)
      .slice(0, 10),
  );
});
