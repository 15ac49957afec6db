import { describe, expect, test } from "vitest";
import { BlendNB, crossValidate, kFold, loadModel, NaiveBayes, stratifiedKFold } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { train, validate } from "../../src/workflows/index.js";
import { at, example, flat, generator, sparse, times } from "../support/data.js";
import { ZOO } from "../support/zoo.js";

const total = (values) => values.reduce((sum, value) => sum + value, 0);
const { sample } = ZOO.find(({ type }) => type === "NaiveBayes");
const columns = { size: "gaussian", colour: "categorical", age: "gaussian", note: "text", member: "categorical" };
const create = (options) => new BlendNB({ columns, ...options });
const [{ X, y, weights }, { X: fresh }] = [sample(1, 120), sample(2)];

test("one row, its explanation and a batch agree", () => {
  const model = create().fit(X, y);
  const joint = model.predictJointLogProba(fresh);
  for (const [r, row] of fresh.entries()) {
    const { baseline, features } = model.explain(row);
    expect(baseline.map((start, c) => start + total(features.map((each) => each.contributions[c])))).toBeNear(
      joint.row(r),
    );
    expect(model.predictProbaOne(row)).toBeNear(model.predictProba([row]).row(0));
  }
  expect(model.weights.map(({ name }) => name)).toEqual([
    "single",
    "pairs",
    "additive",
    "linear",
    "joint",
    "note: words",
    "note: word pairs",
    "note: complement",
  ]);
});

/** A model's predictions under another's calibration, which is all that batches and shards may differ in. */
function predictAs(model, other) {
  model.fitted = model.fitted.calibrate(other.fitted.calibration);
  return model.predictJointLogProba(fresh);
}

test("batches, shards and saved models have the statistics of one fit", () => {
  const whole = create().fit(X, y, { sampleWeight: weights });
  const part = (from, to) => [X.slice(from, to), y.slice(from, to), { sampleWeight: weights.slice(from, to) }];
  const batched = create().partialFit(...part(0, 30));
  for (let r = 30; r < 120; r += 9) batched.partialFit(...part(r, r + 9));
  const merged = loadModel(JSON.stringify(create().fit(...part(70)))).merge(create().fit(...part(0, 70)));
  for (const model of [batched, merged]) expect(predictAs(model, whole)).toBeNear(whole.predictJointLogProba(fresh));
});

test("a column may have its first value in a later batch, of any type", () => {
  const blank = Object.fromEntries(Object.keys(columns).map((name) => [name, null]));
  const rows = X.map((row, r) => (r < 40 ? { ...blank, size: row.size } : { ...blank, ...row }));
  const whole = new BlendNB().fit(rows, y);
  const batched = new BlendNB().partialFit(rows.slice(0, 40), y.slice(0, 40)).partialFit(rows.slice(40), y.slice(40));
  expect(predictAs(batched, whole)).toBeNear(whole.predictJointLogProba(fresh));
});

test.each([undefined, weights.map((weight) => weight / 3)])(
  "each fold equals a refit, weights included (%#)",
  (sampleWeight) => {
    const cv = kFold(4, { seed: 1 });
    const { classes, outOfFold } = crossValidate(create(), X, y, { cv, sampleWeight });
    for (const { train: rows, test: tested } of cv.split(y)) {
      const refit = create().fit(at(X, rows), at(y, rows), { sampleWeight: sampleWeight && at(sampleWeight, rows) });
      const expected = refit.predictProba(at(X, tested)).toArray();
      expect(tested.map((r) => outOfFold.probabilities.row(r))).toBeNear(
        expected.map((p) => classes.map((label) => p[refit.classes.indexOf(label)] ?? 0)),
        1e-6,
      );
    }
  },
);

test("a matrix in any form is a table of numbers", () => {
  const iris = example("iris");
  const expected = new BlendNB()
    .fit(
      iris.X.map((row) => ({ ...row })),
      iris.y,
    )
    .predictProba(iris.X.map((row) => ({ ...row })));
  for (const form of [(rows) => rows, flat, sparse]) {
    const model = loadModel(JSON.stringify(new BlendNB().fit(form(iris.X), iris.y)));
    expect(model.predictProba(form(iris.X))).toBeNear(expected);
    expect(model.predictProbaOne(iris.X[77])).toBeNear(expected.row(77));
  }
});

test("fixed priors replace the classes' frequencies", () => {
  const [plain, fixed] = [create(), create({ priors: [0.1, 0.2, 0.3, 0.4] })].map((model) => model.fit(X, y));
  const shifted = plain
    .predictJointLogProba(fresh)
    .toArray()
    .map((row) => row.map((joint, c) => joint + Math.log((c + 1) / 10 / plain.classPrior[c])));
  expect(fixed.predictJointLogProba(fresh)).toBeNear(shifted);
});

test("a file that is streamed gives the model, and the folds, of its table", async () => {
  const random = generator(3);
  const line = (c) => `${times(3, (j) => random.normal() + c * j)},${"abc"[random.below(2 + c)]},k${c}\n`;
  const file = new Blob([`p,q,r,s,label\n${times(25_000, () => line(random.below(2))).join("")}`]);
  const table = await readTable(file);
  const [rows, labels] = [table.drop("label"), table.column("label")];
  const { model } = await train(file, { model: "blend" });
  const some = rows.take(times(50, (r) => r));
  expect(model.predictProba(some)).toBeNear(new BlendNB().fit(rows, labels).predictProba(some), 1e-7);
  const { logLoss } = await validate(file, { model: "blend", folds: 2, maxMemory: 0 });
  expect(logLoss).toBeNear(
    crossValidate(new BlendNB(), rows, labels, { cv: stratifiedKFold(2, { seed: 0 }) }).logLoss,
    1e-7,
  );
});

describe("gives probabilities that sum to 1 on", () => {
  const random = generator(4);
  const table = (rows, make) => times(rows, (r) => make(r, random.normal()));
  test.each([
    ["one row", [[1, 2]], [0]],
    ["one row in a class", table(20, (_, x) => [x, random.normal()]), times(20, (r) => Number(r === 0))],
    ["more columns than rows", table(8, () => times(300, random.normal)), times(8, (r) => r % 2)],
    ["duplicate and constant columns", table(40, (_, x) => [x, x, 5, 0]), times(40, (r) => r % 2)],
    ["a column of gaps", table(40, (_, x) => [x, null]), times(40, (r) => r % 2)],
    ["nothing but gaps", table(6, () => ({ x: null })), times(6, (r) => r % 2)],
    ["an outlier of 1e12", table(40, (r, x) => [r === 7 ? 1e12 : x, x + r]), times(40, (r) => r % 2)],
    ["1,000 classes", table(1200, (r, x) => [x + (r % 1000), random.normal()]), times(1200, (r) => r % 1000)],
  ])("%s", (_, rows, labels) => {
    const model = new BlendNB().fit(rows, labels);
    const sums = [...model.predictProba(rows.slice(0, 40)), model.predictProbaOne(rows[0])].map(total);
    expect(sums).toBeNear(sums.map(() => 1));
    if (rows.length > 1 && rows.length < 1000)
      expect(crossValidate(model, rows, labels, { cv: kFold(3) }).logLoss).toBeLessThan(40);
  });
});

test("on random labels it scores at chance, and says about even odds", () => {
  const random = generator(5);
  const rows = times(1000, () => ({ ...times(8, random.normal), kind: `k${random.below(20)}` }));
  const { accuracy, logLoss } = crossValidate(
    new BlendNB(),
    rows,
    rows.map(() => random.below(2)),
  );
  expect([accuracy.mean, logLoss]).toBeNear([0.5, Math.LN2], 0.04);
});

test("it sees columns that only matter together, which naive Bayes cannot", () => {
  const random = generator(6);
  const rows = times(600, () => ({ ...times(3, random.normal) }));
  const labels = rows.map((row) => row[0] * row[1] > 0);
  expect(crossValidate(new NaiveBayes(), rows, labels).accuracy.mean).toBeLessThan(0.6);
  expect(crossValidate(new BlendNB(), rows, labels).accuracy.mean).toBeGreaterThan(0.9);
});
