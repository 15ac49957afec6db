import { describe, expect, test } from "vitest";
import * as bayesfold from "../../src/index.js";
import { minimize } from "../../src/models/calibration/newton.js";
import { train } from "../../src/workflows/index.js";
import { at, generator, times } from "../support/data.js";
import { WORD_CHOICES, ZOO } from "../support/zoo.js";

const { calibrate, crossValidate, GaussianNB, groupKFold, kFold, leaveOneOut, loadModel, timeSeriesSplit } = bayesfold;
const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** The loss that a calibration minimises, written out. Each row has its class, weight, log priors and members' scores. */
function lossOf(rows, weights, offsets) {
  const logLoss = rows.map(({ own, weight, logPriors, scores }) => {
    const logits = logPriors.map((start, c) => start + offsets[c] + total(weights.map((w, m) => w * scores[m][c])));
    const top = Math.max(...logits);
    return weight * (top + Math.log(total(logits.map((logit) => Math.exp(logit - top)))) - logits[own]);
  });
  return total(logLoss) + 1.5 * total(weights.map((w) => (w - 0.25) ** 2)) + 0.5 * total(offsets.map((b) => b * b));
}

/** The loss is convex, so a point is its least if no small step lowers it, but for one that makes a weight negative. */
function expectLeast(rows, weights, offsets) {
  const point = [...weights, ...offsets];
  const lossAt = (v) => lossOf(rows, v.slice(0, weights.length), v.slice(weights.length));
  const slopes = point.map((x, i) => (lossAt(point.with(i, x + 1e-6)) - lossAt(point.with(i, x - 1e-6))) / 2e-6);
  expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
  expect(slopes.map((slope, i) => (weights[i] === 0 ? Math.min(slope, 0) : slope))).toBeNear(
    point.map(() => 0),
    1e-3,
  );
}

test.each([
  [1, 2],
  [3, 5],
  [6, 60],
])("Newton's method finds the least loss, for %i members and %i classes", (members, classes) => {
  const random = generator(classes);
  const logShares = Float64Array.from(times(classes, (c) => -1 - (c % 3)));
  // The second member misleads, so its best weight would be negative.
  const rows = times(150, () => random.below(classes)).map((own) => ({
    own,
    weight: 0.5 + random.uniform(),
    logPriors: times(classes, (c) => (c !== own && random.below(9) === 0 ? -Infinity : logShares[c])),
    scores: times(members, (m) => times(classes, (c) => 3 ** m * (random.normal() + (c === own) * (m === 1 ? -1 : 1)))),
  }));
  const solution = minimize({
    rows: rows.map((row) => ({
      ...row,
      scores: Float64Array.from(row.scores.flat()),
      possible: Float64Array.from(row.logPriors, (start, c) => start - logShares[c]),
    })),
    logShares,
    members: times(members, (m) => m),
    start: new Float64Array(members + classes).fill(0.25, 0, members),
  });
  expectLeast(rows, [...solution.slice(0, members)], [...solution.slice(members)]);
  if (members > 1) expect(solution[1]).toBe(0);
});

/** Five copies of one weak column, which naive Bayes counts five times over. */
function echoes(seed, rows) {
  const random = generator(seed);
  const y = times(rows, () => Number(random.below(4) === 0));
  return { y, X: y.map((c) => random.normal() + c).map((x) => times(5, () => x + random.normal() / 100)) };
}

describe("calibrate fits the scores of models that never saw the rows:", () => {
  const { X, y } = echoes(1, 60);
  const groups = times(60, (r) => r % 7);
  const sampleWeight = times(60, (r) => 1 + (r % 3));
  const shares = [0, 1].map((c) => total(sampleWeight.filter((_, r) => y[r] === c)) / total(sampleWeight));
  test.each([
    ["left out one by one", {}, leaveOneOut()],
    ["in folds", { cv: kFold(3, { seed: 1 }) }, kFold(3, { seed: 1 })],
    ["in groups", { cv: groupKFold(3), groups }, groupKFold(3)],
  ])("%s", (_, options, cv) => {
    const rows = [...cv.split(y, options.groups)].flatMap(({ train, test: tested }) => {
      const refit = new GaussianNB().fit(at(X, train), at(y, train), { sampleWeight: at(sampleWeight, train) });
      return tested.map((r) => ({
        own: y[r],
        weight: (60 * sampleWeight[r]) / total(sampleWeight),
        logPriors: shares.map(Math.log),
        scores: [
          refit
            .predictJointLogProba([X[r]])
            .row(0)
            .map((joint, c) => joint - Math.log(refit.classPrior[c])),
        ],
      }));
    });
    const model = calibrate(new GaussianNB(), X, y, { ...options, sampleWeight });
    const { weights, offsets } = model.toJSON().calibration;
    expectLeast(rows, weights, offsets);

    const plain = new GaussianNB().fit(X, y, { sampleWeight }).predictJointLogProba(X).toArray();
    const weighed = (joint, c) => Math.log(shares[c]) + offsets[c] + weights[0] * (joint - Math.log(shares[c]));
    expect(model.predictJointLogProba(X)).toBeNear(plain.map((row) => row.map(weighed)));
  });
});

test("rows that a calibrated model calls 70 to 90% likely are so", () => {
  const [seen, fresh] = [echoes(2, 6000), echoes(3, 6000)];
  const rightAt = (model) => {
    const likely = model
      .predictProba(fresh.X)
      .toArray()
      .flatMap(([, p], r) => (p > 0.7 && p < 0.9 ? fresh.y[r] : []));
    return total(likely) / likely.length;
  };
  expect(rightAt(new GaussianNB().fit(seen.X, seen.y))).toBeLessThan(0.5);
  expect(rightAt(calibrate(new GaussianNB(), seen.X, seen.y))).toBeNear(0.78, 0.08);
});

const CANNOT_LEAVE_OUT = [...ZOO, ...WORD_CHOICES].filter(({ name }) => /BernoulliNB {"alpha":0}|"bayes"/.test(name));
const named = (entries) => entries.map((each) => [each.name, each]);

test.each(named(CANNOT_LEAVE_OUT))(
  "%s is calibrated only with cv, and keeps those weights as it learns",
  (_, { create, sample }) => {
    const [{ X, y }, more] = [sample(1), sample(2)];
    expect(() => calibrate(create(), X, y)).toFailWith("INVALID_OPTION", /cannot leave a row out.*cv/);
    const model = calibrate(create(), X, y, { cv: kFold(3) });
    const { calibration } = model.toJSON();
    expect(calibration.weights).not.toEqual([0.25]);
    expect(model.partialFit(more.X, more.y).toJSON().calibration).toEqual(calibration);
  },
);

describe.each(named(ZOO.filter((each) => !CANNOT_LEAVE_OUT.includes(each))))(
  "calibrated %s",
  (_, { create, sample }) => {
    const [{ X, y, weights }, { X: fresh }] = [sample(1), sample(2)];

    test("is saved, explains itself, and keeps its calibration through a few more rows", () => {
      const model = calibrate(create(), X, y);
      const loaded = loadModel(JSON.stringify(model));
      const { calibration } = loaded.toJSON();
      const joint = model.predictJointLogProba(fresh);
      expect(loaded.predictJointLogProba(fresh)).toBeNear(joint);
      for (const [r, row] of fresh.entries()) {
        const { baseline, features } = model.explain(row);
        expect(baseline.map((start, c) => start + total(features.map((each) => each.contributions[c])))).toBeNear(
          joint.row(r),
        );
        expect(model.predictProbaOne(row)).toBeNear(model.predictProba([row]).row(0));
      }
      const learned = loaded.partialFit(fresh.slice(0, 1), ["z"]).toJSON().calibration;
      expect(learned).toEqual({ ...calibration, offsets: [...calibration.offsets, 0] });
    });

    test.each([kFold(3, { seed: 1 }), timeSeriesSplit(2)])("is validated as a refit for each fold (%#)", (cv) => {
      const { classes, outOfFold } = crossValidate(calibrate(create(), X, y), X, y, { cv, sampleWeight: weights });
      for (const [f, { train, test: rows }] of [...cv.split(y)].entries()) {
        const refit = calibrate(create(), at(X, train), at(y, train), { sampleWeight: at(weights, train) });
        const expected = refit.predictProba(at(X, rows)).toArray();
        expect(outOfFold.probabilities.toArray().filter((_, i) => outOfFold.folds[i] === f)).toBeNear(
          expected.map((p) => classes.map((label) => p[refit.classes.indexOf(label)] ?? 0)),
          1e-6,
        );
      }
    });
  },
);

test("a merge averages calibrations by their sampled rows, and needs two", () => {
  const [a, b] = [echoes(4, 100), echoes(5, 300)].map(({ X, y }) => calibrate(new GaussianNB(), X, y));
  const [first, second, both] = [a, b, a.merge(b)].map((model) => model.toJSON().calibration);
  const mixed = (field) => first[field].map((value, i) => 0.25 * value + 0.75 * second[field][i]);
  expect(both).toBeNear({ weights: mixed("weights"), offsets: mixed("offsets") });
  const { X, y } = echoes(4, 100);
  expect(() => a.merge(new GaussianNB().fit(X, y))).toFailWith("INCOMPATIBLE_MODELS", /calibrated/);
});

test("train calibrates on the sample of all its batches", async () => {
  const { X, y } = echoes(6, 40_000);
  const order = times(y.length, (r) => r).sort((a, b) => y[a] - y[b]);
  const csv = `a,b,c,d,e,label\n${order.map((r) => `${X[r]},${y[r]}\n`).join("")}`;
  const { model } = await train(new Blob([csv]), { model: "gaussian", calibrate: true });
  expect(csv.length).toBeGreaterThan(3 * 2 ** 20);
  expect(model.toJSON().calibration).toBeNear(
    calibrate(new GaussianNB(), at(X, order), at(y, order)).toJSON().calibration,
    1e-7,
  );
});

test("leave-one-out refits, up to its limit", () => {
  const { X, y } = echoes(7, 2001);
  const model = calibrate(new GaussianNB(), X, y);
  const { probabilities } = crossValidate(model, X.slice(0, 30), y.slice(0, 30), { cv: leaveOneOut() }).outOfFold;
  expect(probabilities.row(0)).toBeNear(calibrate(model, X.slice(1, 30), y.slice(1, 30)).predictProbaOne(X[0]), 1e-7);
  expect(() => crossValidate(model, X, y, { cv: leaveOneOut() })).toFailWith("LIMIT_EXCEEDED", /2,000 rows/);
});
