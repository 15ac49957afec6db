import { expect, test } from "vitest";
import { crossValidate, leaveOneOut, NaiveBayes } from "../../src/index.js";
import { generator, times } from "../support/data.js";

const random = generator(1);
const y = times(60, () => random.below(3));
const X = y.map((c) => ({
  calls: random.below(6) === 0 ? null : random.below(3 + 4 * c),
  visits: random.below(9 - 2 * c),
}));
const weights = y.map(() => 0.25 + random.below(3));
const total = (values) => values.reduce((sum, value) => sum + value, 0);

test("scores x log(rate) - rate, where a rate is (sum + alpha) / (filled cells + alpha)", () => {
  const alphas = { calls: 0.5, visits: 2 };
  const weightOf = (c, amount) => total(X.map((row, r) => (y[r] === c ? weights[r] * amount(row) : 0)));
  const logLikelihood = (x, name, c) => {
    const filled = weightOf(c, (row) => Number(row[name] !== null));
    const rate = (weightOf(c, (row) => row[name] ?? 0) + alphas[name]) / (filled + alphas[name]);
    return x === null ? 0 : x * Math.log(rate) - rate;
  };
  const expected = X.map((row) =>
    times(3, (c) => {
      const logPrior = Math.log(weightOf(c, () => 1) / total(weights));
      return logPrior + logLikelihood(row.calls, "calls", c) + logLikelihood(row.visits, "visits", c);
    }),
  );
  const model = new NaiveBayes({ alpha: 2, columns: { calls: { type: "poisson", alpha: 0.5 }, visits: "poisson" } });
  expect(model.fit(X, y, { sampleWeight: weights }).predictJointLogProba(X)).toBeNear(expected, 1e-12);
});

const create = (options) => new NaiveBayes({ ...options, columns: { calls: "poisson", visits: "poisson" } });

test("with no alpha, a class that never had an event cannot have one", () => {
  const model = create({ alpha: 0 }).fit([{ calls: 0, visits: null }, { calls: 2 }], ["quiet", "busy"]);
  expect(model.predictProba([{ calls: 1 }, { calls: 0, visits: 3 }])).toBeNear([
    [1, 0],
    [1 / (1 + Math.E ** 2), 1 / (1 + Math.E ** -2)],
  ]);
});

test("a gap in a column of huge counts costs the others no digits", () => {
  const huge = X.map((row, r) => ({ ...row, calls: 1e17 * (1 + y[r]) }));
  const rows = X.map(({ visits }) => ({ visits }));
  const alone = new NaiveBayes({ columns: { visits: "poisson" } }).fit(rows, y);
  expect(create().fit(huge, y).predictProba(rows)).toBeNear(alone.predictProba(rows));
});

test("leave-one-out recounts a row that swamps its class's sum", () => {
  const wild = X.with(0, { calls: 1e18, visits: 1 });
  const { probabilities } = crossValidate(create(), wild, y, { cv: leaveOneOut() }).outOfFold;
  const others = y.map((_, r) => (r === 0 ? 0 : 1));
  expect(probabilities.row(0)).toBeNear(create().fit(wild, y, { sampleWeight: others }).predictProbaOne(wild[0]));
});

test("refuses a negative count, by row and column", () => {
  const bad = { calls: 1, visits: -1 };
  expect(() => create().fit([X[0], bad], [1, 2])).toFailWith("INVALID_DATA", /Row 1, column "visits".*negative/);
  expect(() => create().fit(X, y).predictOne(bad)).toFailWith("INVALID_DATA", /"visits": -1 is (negative|not from 0)/);
});
