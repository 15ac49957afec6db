import { describe, expect, test } from "vitest";
import {
  BernoulliNB,
  BlendNB,
  CategoricalNB,
  compare,
  crossValidate,
  crossValScore,
  GaussianNB,
  groupKFold,
  holdout,
  kFold,
  leaveOneOut,
  MultinomialNB,
  NaiveBayes,
  PatternNB,
  repeatedStratifiedKFold,
  stratifiedKFold,
  TextNB,
  timeSeriesSplit,
} from "../../src/index.js";
import { Shuffler } from "../../src/validation/importance/shuffler.js";
import { correctedTTest, wilson } from "../../src/validation/metrics/chance.js";
import { at, generator, golden } from "../support/data.js";

const SCORINGS = ["accuracy", "balancedAccuracy", "macroF1", "mcc", "rocAuc", "logLoss", "brier"];
const close = (value) => expect.closeTo(value, 9);

function measured(rows, seed = 1) {
  const random = generator(seed).uniform;
  const y = Array.from({ length: rows }, (_, r) => "aabc"[r % 4]);
  const X = y.map((label) => [
    3 * random() + 1.5 * "abc".indexOf(label),
    3 * random() + Number(label === "a"),
    random(),
  ]);
  return { X, y };
}
const { X, y, ...expected } = golden("analysis");
const cv = stratifiedKFold(6, { seed: 0 });

describe("the interval", () => {
  test.each(expected.intervals)("of %i in %i is SciPy's", (right, rows, interval) => {
    expect(wilson(right / rows, rows)).toEqual(interval.map(close));
  });

  test.each([
    ["folds", cv, 240],
    ["repeats", repeatedStratifiedKFold(4, { repeats: 3 }), 240],
    ["a holdout", holdout(60), 60],
    ["forward folds", timeSeriesSplit(3), 180],
  ])("of %s counts each tested row once", (_, cv, rows) => {
    const { pooled, interval } = crossValidate(new GaussianNB(), X, y, { cv }).accuracy;
    expect(interval).toEqual(wilson(pooled, rows));
  });

  test.each([{ sampleWeight: y.map((_, r) => 1 + (r % 3)) }, { cv: groupKFold(3), groups: y.map((_, r) => r % 30) }])(
    "is null under weights or groups: %#",
    (options) => {
      expect(crossValidate(new GaussianNB(), X, y, options).accuracy.interval).toBeNull();
    },
  );
});

describe("each fold", () => {
  const sampleWeight = y.map((_, r) => 0.5 + (r % 5));

  test("has the metrics of that split alone", () => {
    const { folds } = crossValidate(new GaussianNB(), X, y, { cv, sampleWeight });
    for (const [f, split] of [...cv.split(y)].entries()) {
      const alone = crossValidate(new GaussianNB(), X, y, { cv: [split], sampleWeight });
      for (const name of SCORINGS) expect(folds[f][name], name).toBeCloseTo(alone[name].pooled ?? alone[name], 9);
    }
  });

  test.each(SCORINGS)("gives crossValScore its %s, as in scikit-learn", (scoring) => {
    expect(crossValScore(new GaussianNB(), X, y, { cv: 3, scoring })).toEqual(expected.scores[scoring].map(close));
  });

  test("of one row has a log loss, and no ROC AUC", () => {
    const options = { cv: leaveOneOut() };
    const losses = crossValScore(new GaussianNB(), X, y, { ...options, scoring: "logLoss" });
    expect(losses.reduce((a, b) => a + b) / 240).toBeCloseTo(crossValidate(new GaussianNB(), X, y, options).logLoss, 9);
    expect(() => crossValScore(new GaussianNB(), X, y, { ...options, scoring: "rocAuc" })).toThrow(
      "Fold 0 does not test rows of two classes",
    );
  });
});

describe("compare", () => {
  test.each(expected.tests)("tests differences as SciPy does: %#", (differences, p) => {
    expect(correctedTTest(differences, 1 / 9)).toBeCloseTo(p, 12);
  });

  test("ranks on the same folds, and tests each model against the best", () => {
    const models = {
      presence: new BernoulliNB(),
      normal: new GaussianNB(),
      smooth: new GaussianNB({ varSmoothing: 0.01 }),
    };
    const { results, verdict } = compare(models, X, y, { cv, scoring: "logLoss" });
    const losses = (name) => crossValScore(models[name], X, y, { cv, scoring: "logLoss" });
    expect(results.map(({ score }) => score)).toEqual(
      Object.values(models)
        .map((model) => crossValidate(model, X, y, { cv }).logLoss)
        .sort((a, b) => a - b),
    );
    const [best, ...rest] = results.map(({ name }) => losses(name));
    expect(results.map(({ p }) => p)).toEqual([
      null,
      ...rest.map((other) =>
        close(
          correctedTTest(
            best.map((loss, f) => loss - other[f]),
            1 / 5,
          ),
        ),
      ),
    ]);
    expect(results[2].name).toBe("presence");
    expect(verdict).toMatch(
      /^"(normal|smooth)" scores best, but its lead over "(normal|smooth)" could be chance \(p = 0\.\d+\)\.$/,
    );
  });

  test("says when a lead is real, when there is none, and when one split cannot tell", () => {
    const pair = [new BernoulliNB(), new GaussianNB()];
    expect(compare(pair, X, y).verdict).toBe(
      '"GaussianNB" is better than "BernoulliNB", by more than chance explains (p < 0.001).',
    );
    expect(compare(pair, X, y, { cv: holdout(0.3) }).verdict).toContain("cannot tell");
    const { verdict, results } = compare([new GaussianNB(), new GaussianNB()], X, y);
    expect([verdict, results[1].p]).toEqual(['"GaussianNB 1" and "GaussianNB 2" score the same.', 1]);
  });

  test("follows each model's own threshold, and takes splits that can be listed only once", () => {
    const careful = new GaussianNB().withDecision({ threshold: { c: 0.01 } });
    const { results } = compare({ careful, plain: new GaussianNB() }, X, y, { cv: [...cv.split(y)].values() });
    expect(results[1].confusion).toEqual(crossValidate(careful, X, y, { cv }).confusion);
  });

  test.each([[[new GaussianNB()]], [new GaussianNB()], [undefined]])("refuses fewer than two models: %#", (models) => {
    expect(() => compare(models, X, y)).toThrow("two or more models");
  });
});

describe("importance", () => {
  const random = generator(5).uniform;
  const records = X.map(([size, weight, noise], r) => ({
    size: r % 9 === 0 ? null : size,
    weight,
    noise,
    hue: r % 11 === 0 ? null : random() < 0.6 ? y[r] : "grey",
    note: `${random() < 0.5 ? `about ${y[r]}${y[r]}` : "no news"} item ${Math.floor(9 * random())}x`,
  }));
  const columns = { note: "text" };
  const slanted = X.map(([, , noise], r) => {
    const x = 4 * random() - 2;
    return [x, ("abc".indexOf(y[r]) - 1) * x + random(), noise];
  });
  const codes = X.map((row) => row.map(Math.floor));

  test.each([
    ["the blend", new BlendNB({ columns }), records],
    ["the blend, where only the numbers together tell", new BlendNB(), slanted],
    ["naive Bayes", new NaiveBayes({ columns }), records],
    ["binned numbers", new NaiveBayes({ columns, numeric: "binned" }), records],
    ["Gaussian", new GaussianNB(), X],
    ["multinomial", new MultinomialNB(), codes],
    ["Bernoulli", new BernoulliNB({ binarize: 1 }), codes],
    ["unsmoothed categories", new CategoricalNB({ alpha: 0 }), codes],
    ["patterns", new PatternNB(), X],
  ])("of %s is the loss of scoring the shuffled rows whole", (_, model, rows) => {
    model.fit(rows.slice(0, 160), y.slice(0, 160));
    const [tested, labels] = [rows.slice(160), y.slice(160).map((label) => model.classes.indexOf(label))];
    const keys = model.fitted.columns.names ?? Object.keys(rows[0]);
    const lossOf = (some) =>
      model
        .predictProba(some)
        .toArray()
        .reduce((sum, row, i) => sum - (1 + (i % 2)) * Math.log(Math.max(row[labels[i]], Number.EPSILON)), 0);
    const testRows = tested.map((row, i) => ({
      cells: keys.map((key) => row[key] ?? Number.NaN),
      actual: labels[i],
      weight: 1 + (i % 2),
    }));
    const shuffler = new Shuffler(
      model.fitted,
      keys.map((_, j) => [j]),
    );
    const orders = [7, 13].map((step) => Int32Array.from(tested.keys(), (i) => (i * step + 3) % tested.length));
    for (const [j, key] of keys.entries()) {
      const shuffled = (order) =>
        tested.map((row, i) => Object.assign(structuredClone(row), { [key]: tested[order[i]][key] }));
      expect(shuffler.risesOf(testRows, orders)[j], key).toEqual(
        orders.map((order) => expect.closeTo(lossOf(shuffled(order)) - lossOf(tested), 6)),
      );
    }
  });

  test("is close to scikit-learn's, and leaves the other figures as they are", () => {
    const { importance, ...rest } = crossValidate(new GaussianNB(), X, y, { cv: 3, importance: true });
    expect(importance.map(({ name }) => name)).toEqual(["x0", "x1", "x2"]);
    for (const [j, { mean }] of importance.entries())
      expect(Math.abs(mean - expected.importance[j])).toBeLessThan(0.01 + 0.15 * expected.importance[j]);
    expect(rest).toEqual(crossValidate(new GaussianNB(), X, y, { cv: 3 }));
  });

  test("is measured on test rows, so a column that a model has only memorised has none", () => {
    const rows = X.map(([size], r) => ({ size, id: `row ${r}` }));
    const { importance } = crossValidate(new NaiveBayes({ alpha: 0.01 }), rows, y, { importance: true });
    expect(importance[1]).toEqual({ name: "id", mean: close(0), std: close(0) });
  });

  test("moves a date's parts together, and takes bare documents", () => {
    const dated = y.map((label, r) => ({
      day: new Date(Date.UTC(2020, 4 * "abc".indexOf(label), 1 + (r % 27))),
      noise: X[r][2],
    }));
    expect(crossValidate(new BlendNB(), dated, y, { importance: true }).importance.map(({ name }) => name)).toEqual([
      "day",
      "noise",
    ]);
    const [{ mean }] = crossValidate(
      new TextNB(),
      records.map(({ note }) => note),
      y,
      { importance: true },
    ).importance;
    expect(mean).toBeGreaterThan(0.3);
  });

  test("of many rows is estimated from a sample", () => {
    const many = measured(60_000, 2);
    const [all, some] = [60_000, 12_000].map(
      (rows) =>
        crossValidate(new GaussianNB(), many.X.slice(0, rows), many.y.slice(0, rows), { importance: true })
          .importance[0],
    );
    expect(all.mean / some.mean).toBeCloseTo(1, 1);
  });

  test("refuses leave-one-out, and too many columns", () => {
    expect(() => crossValidate(new GaussianNB(), X, y, { cv: leaveOneOut(), importance: true })).toThrow(
      "cannot go with leave-one-out",
    );
    expect(() => crossValidate(new GaussianNB(), X, y, { cv: kFold(240), importance: true })).toThrow(
      "folds that test several rows",
    );
    const wide = y.map(() => new Array(2001).fill(1));
    expect(() => crossValidate(new MultinomialNB(), wide, y, { importance: true })).toThrow("more than 2,000 columns");
  });
});

describe("a learning curve", () => {
  test.each([
    ["folds", new GaussianNB(), { cv }, [12, 25, 50, 100, 200]],
    ["the blend's folds", new BlendNB(), { cv }, [12, 25, 50, 100, 200]],
    ["repeats", new GaussianNB(), { cv: repeatedStratifiedKFold(4, { repeats: 2 }) }, [11, 22, 45, 90, 180]],
    ["listed splits", new GaussianNB(), { cv: [...cv.split(y)] }, [12, 25, 50, 100, 200]],
    ["a holdout", new GaussianNB(), { cv: holdout(80) }, [10, 20, 40, 80, 160]],
  ])("of %s ends at the result, and starts lower", (_, model, options, sizes) => {
    const { learningCurve, accuracy, logLoss } = crossValidate(model, X, y, { ...options, learningCurve: true });
    expect(learningCurve.map(({ trainSize }) => trainSize)).toEqual(sizes);
    expect(learningCurve[4]).toEqual({ trainSize: sizes[4], accuracy: accuracy.mean, logLoss });
    expect(learningCurve[0].logLoss).toBeGreaterThan(logLoss);
  });

  test("trains on that many rows, in the classes' proportions, and never on a test row", () => {
    // With nothing to go on, a model's probabilities are its smoothed counts. Each id is in one row, and tells its class.
    const rows = y.map((_, r) => [r]);
    const curve = crossValidate(new CategoricalNB({ alpha: 1e9 }), rows, y, {
      cv: holdout(80, { stratify: true }),
      learningCurve: true,
    }).learningCurve;
    for (const { logLoss } of curve.slice(1)) expect(logLoss).toBeCloseTo(1.5 * Math.LN2, 5);
    const memory = crossValidate(new CategoricalNB({ alpha: 1e-9 }), rows, y, {
      cv,
      learningCurve: true,
    }).learningCurve;
    for (const { accuracy } of memory) expect(accuracy).toBeLessThanOrEqual(0.5);
  });

  test("leaves out the sizes that a few rows cannot have", () => {
    const few = [...y.keys()].slice(0, 16);
    const { learningCurve } = crossValidate(new GaussianNB(), at(X, few), at(y, few), { cv: 4, learningCurve: true });
    expect(learningCurve.map(({ trainSize }) => trainSize)).toEqual([3, 6, 12]);
  });
});
