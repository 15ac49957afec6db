import { describe, expect, test } from "vitest";
import {
  crossValidate,
  crossValScore,
  GaussianNB,
  groupKFold,
  kFold,
  leaveOneOut,
  repeatedKFold,
  tune,
} from "../../src/index.ts";
import { areasOf } from "../../src/validation/metrics/auc.ts";
import { TwoPassAuc } from "../../src/validation/metrics/two-pass-auc.ts";
import { planFor } from "../../src/validation/plan.ts";
import { outgrowsSample, PredictionStore } from "../../src/validation/predictions.ts";

const list = (length, at = (i) => i) => Array.from({ length }, (_, i) => at(i));

function rowsOf(rows, classes) {
  const y = new Int32Array(rows).map((_, r) => r % classes);
  return [{ data: Float64Array.from(y, (c, r) => c + ((r * 7919) % 31)), rows, cols: 1 }, y];
}

describe("work past a limit is refused before it starts", () => {
  const model = new GaussianNB();
  test.each([
    [/models to fit/, () => crossValScore(model, ...rowsOf(20, 2), { cv: repeatedKFold(2, { repeats: 1e9 }) })],
    [/rows to go over/, () => crossValScore(model, ...rowsOf(2e4, 2), { cv: repeatedKFold(2, { repeats: 1e6 }) })],
    [/predictions to keep/, () => crossValidate(model, ...rowsOf(1e3, 2), { cv: repeatedKFold(2, { repeats: 1e5 }) })],
    [/probabilities to keep/, () => crossValidate(model, ...rowsOf(3e5, 2000))],
    [/candidates/, () => tune(model, ...rowsOf(20, 2), { grid: { varSmoothing: list(1e5), priors: list(1e5) } })],
    [/rows to go over/, () => tune(model, ...rowsOf(1e5, 2), { cv: leaveOneOut(), nested: true })],
  ])("%s", (message, run) => {
    expect(run).toThrow(expect.objectContaining({ code: "LIMIT_EXCEEDED", message: expect.stringMatching(message) }));
  });

  test("more folds than rows is still a bad option", () => {
    expect(() => crossValScore(model, ...rowsOf(20, 2), { cv: 1e9 })).toThrow(/data has 20/);
  });
});

test("two passes give the areas of one, with ties, weights and absent classes", () => {
  const [rows, classes] = [600, 5];
  const actual = list(rows, (r) => (r * r + (r >> 3)) % (r < 300 ? 5 : 4));
  const weights = list(rows, (r) => (r % 7) / 2);
  const probabilities = new Float64Array(rows * classes).map((_, at) => ((at * at) % 23) / 23);
  const groups = [Int32Array.from(list(300)), Int32Array.from(list(299, (r) => 300 + r)), Int32Array.of(599)];
  const own = Float64Array.from(actual, (c, r) => probabilities[r * classes + c]);
  const auc = new TwoPassAuc(groups, own, { actual, weights });
  for (const [g, group] of groups.entries()) {
    for (const r of group) auc.add(g, actual[r], probabilities, r * classes, weights[r]);
  }
  const plain = ({ rocAuc, precisions }) => [rocAuc, [...precisions]];
  const inOne = groups.map((group) => plain(areasOf({ classes, actual, probabilities, weights }, group)));
  expect(inOne.map(([, precisions]) => precisions.length)).toEqual([5, 4, 0]);
  expect(Array.from(auc.areas(), plain)).toBeNear(inOne, 1e-12);
});

test("many rows of many classes are scored twice, and counted once", () => {
  const [X, y] = rowsOf(17_000, 1000);
  const split = { train: list(16_000), test: list(200, (i) => 16_000 + i) };
  const { outOfFold, rocAuc: area, confusion } = crossValidate(new GaussianNB(), X, y, { cv: [split] });
  const ranking = { classes: 1000, actual: outOfFold.actual, probabilities: outOfFold.probabilities.data };
  expect(area).toBeCloseTo(areasOf(ranking, Int32Array.from(list(200))).rocAuc, 12);
  expect(confusion.flat().reduce((sum, count) => sum + count)).toBe(200);
});

test("a sample of very many predictions is even over the classes, and differs between repeats", () => {
  const [, y] = rowsOf(2 ** 15, 4);
  const plan = planFor(y, { cv: repeatedKFold(2, { repeats: 2 ** 12 }) });
  const store = new PredictionStore(plan, "sample");
  const [first, second] = plan.rounds();
  store.begin(first, 0);
  store.begin(second, 2);
  const { rows, actual } = store.outOfFold();
  expect(outgrowsSample(plan)).toBe(true);
  expect(rows.length / 2 ** 16).toBeCloseTo(1 / 8, 2);
  expect(actual.filter((c) => c === 0).length / rows.length).toBeCloseTo(1 / 4, 1);
  expect(new Set(rows).size).toBeGreaterThan(0.8 * rows.length);
});

test("a large leave-one-out has a fold for each row, without an object for each", () => {
  const rows = 2 ** 20 + 1;
  const { folds, outOfFold } = crossValidate(new GaussianNB(), ...rowsOf(rows, 2), { cv: leaveOneOut() });
  expect([folds.length, new Set(folds).size]).toEqual([rows, 2]);
  expect(folds.every(({ accuracy }, r) => accuracy === Number(outOfFold.actual[r] === outOfFold.predicted[r]))).toBe(
    true,
  );
});

test("each group goes to the first of the lightest folds, however many there are", () => {
  const groups = list(40).flatMap((group) => list(40 - group, () => group));
  const loads = list(13, () => 0);
  const expected = list(13, () => []);
  for (const group of list(40)) {
    const fold = loads.indexOf(Math.min(...loads));
    loads[fold] += 40 - group;
    expected[fold].push(group);
  }
  const folds = Array.from(groupKFold(13).split(groups, groups), ({ test }) => [
    ...new Set(test.map((r) => groups[r])),
  ]);
  expect(folds).toEqual(expected);
});

test.each([leaveOneOut(), kFold(3)])(
  "nested ROC AUC of a lone candidate is its own, under $settings.splitter",
  (cv) => {
    const options = { cv, grid: { varSmoothing: [0.1] }, scoring: "rocAuc", nested: true };
    const { nestedScore, bestScore } = tune(new GaussianNB(), ...rowsOf(30, 2), options);
    expect(nestedScore).toBeCloseTo(bestScore, 12);
  },
);
