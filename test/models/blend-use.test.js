// The blend in ordinary use that is not one tidy fit.

import { describe, expect, test } from "vitest";
import {
  BlendNB,
  calibrate,
  crossValidate,
  GaussianNB,
  groupKFold,
  kFold,
  loadModel,
  NaiveBayes,
} from "../../src/index.js";
import { at, generator, times } from "../support/data.js";
import { sum } from "../support/kernels.js";

const reopened = (model) => loadModel(JSON.stringify(model));
const calibrationOf = (model) => model.toJSON().calibration;
const blendOf = ({ X, y }, options) => new BlendNB().fit(X, y, options);
const pick = ({ X, y }, rows) => ({ X: at(X, rows), y: at(y, rows) });
const slice = ({ X, y }, from, to) => ({ X: X.slice(from, to), y: y.slice(from, to) });
const learn = (model, { X, y }, options) => model.partialFit(X, y, options);
const unlearn = (model, { X, y }) => model.unlearn(X, y);
const accuracy = (model, { X, y }) => model.score(X, y);
const logLoss = (model, { X, y }) =>
  -sum(
    model
      .predictLogProba(X)
      .toArray()
      .map((row, r) => row[y[r]]),
  ) / y.length;

/** `make` gives a row from the draws, its class and its index. */
function draw(seed, rows, make, classOf = (random) => random.below(2)) {
  const random = generator(seed);
  const y = times(rows, (r) => classOf(random, r));
  return { X: y.map((c, r) => make(random, c, r)), y };
}

function mixed(random, c) {
  const a = random.normal() + c;
  return { a, b: a * (c - 0.5) + random.normal(), c: random.normal(), d: `k${random.below(3 + c)}` };
}
const gappy = (make) => (random, c, r) =>
  Object.fromEntries(Object.entries(make(random, c, r)).map(([key, value]) => [key, random.below(9) ? value : null]));
const FRESH = draw(99, 300, gappy(mixed));

function expectSame(actual, expected, X = FRESH.X) {
  expect(actual.predictProba(X)).toBeNear(expected.predictProba(X), 1e-6);
}

describe("batches", () => {
  const data = draw(1, 7000, gappy(mixed), (random, r) => (r % 500 === 499 ? 2 : random.below(2)));
  const sorted = pick(
    data,
    times(7000, (r) => r).sort((a, b) => data.y[a] - data.y[b]),
  );

  test.each([
    ["as they come", data],
    ["sorted by class", sorted],
  ])("%s give the model of one fit, weights included", (_, rows) => {
    const model = learn(new BlendNB(), slice(rows, 0, 32));
    model.predict(FRESH.X);
    for (let r = 32; r < 7000; r += 200) learn(model, slice(rows, r, r + 200));
    expectSame(model, blendOf(rows));
  });

  test.each([
    ["come", (model, from, to) => learn(model, slice(data, 200 + from, 200 + to)), slice(data, 0, 220)],
    ["go", (model, from, to) => unlearn(model, slice(data, from, to)), slice(data, 20, 200)],
  ])("have the weights fitted again once a tenth of the rows %s", (_, change, after) => {
    const model = blendOf(slice(data, 0, 200));
    const before = calibrationOf(model);
    expect(calibrationOf(change(model, 0, 19))).toEqual(before);
    expect(calibrationOf(change(model, 19, 20)).rows).toBe(after.y.length);
    expect(calibrationOf(model).weights).not.toEqual(before.weights);
    expect(model.predictProbaOne(FRESH.X[0])).toBeNear(model.predictProba(FRESH.X).row(0));
  });
});

describe("unlearning", () => {
  const coded = (random, c) => ({ a: random.below(2 + c), b: `k${random.below(2 + c)}` });

  test("gives the model of the other rows, weights included", () => {
    const data = draw(2, 300, gappy(coded));
    expectSame(unlearn(blendOf(data), slice(data, 200)), blendOf(slice(data, 0, 200)), data.X);
  });

  test("takes only its share of the sample, where rows repeat", () => {
    const data = draw(3, 20_000, coded);
    const [whole, rest] = [blendOf(data), unlearn(blendOf(data), slice(data, 0, 4000))].map(calibrationOf);
    expect(rest.rows / whole.rows).toBeNear(0.8, 0.02);
  });

  test("a 33rd category leaves a model that goes on without that column's pairs", () => {
    const data = draw(4, 331, (random, c, r) => ({ ...mixed(random, c), e: `k${r === 330 ? 32 : r % 32}` }));
    const model = unlearn(blendOf(data), slice(data, 330));
    expect(model.toJSON().statistics.find(({ cells }) => cells).lostPairs).toHaveLength(4);
    expectSame(reopened(model), model, data.X);
    expect(logLoss(learn(model, slice(data, 0, 50)), FRESH)).toBeLessThan(logLoss(blendOf(data), FRESH) + 0.03);
  });
});

describe("the weights", () => {
  const [first, second] = [draw(5, 100, gappy(mixed)), draw(6, 300, gappy(mixed))];

  test("are averaged by their sampled rows in a merge, where a shard of one class counts for nothing", () => {
    const [a, b] = [blendOf(first), blendOf(second)].map(calibrationOf);
    const mix = (x, y) => ({
      weights: x.weights.map((weight, m) => 0.25 * weight + 0.75 * y.weights[m]),
      offsets: x.offsets.map((offset, c) => 0.25 * offset + 0.75 * y.offsets[c]),
    });
    const lone = blendOf(draw(7, 500, mixed, () => 1));
    const merged = blendOf(first)
      .merge(lone)
      .merge(reopened(blendOf(second)));
    expect(calibrationOf(merged)).toBeNear({ ...mix(a, b), gaps: mix(a.gaps, b.gaps), rows: 400 });
    expect(lone.weights.map(({ weight }) => weight)).toEqual([0.1, 0.2, 0.4, 0.1, 0.1]);
  });

  test("of a loaded model give way to a larger sample, and hold against a smaller one", () => {
    const moved = (saved, more) => {
      const [before, after] = [blendOf(saved), learn(reopened(blendOf(saved)), more)].map(calibrationOf);
      expect(after.rows).toBe(saved.y.length + more.y.length);
      return sum(after.weights.map((weight, m) => Math.abs(weight - before.weights[m])));
    };
    expect(moved(slice(first, 0, 10), second)).toBeGreaterThan(0.2);
    expect(moved(second, slice(first, 0, 30))).toBeLessThan(moved(slice(first, 0, 10), second) / 2);
  });

  test("are never negative, so that ten rows are ranked the right way up", () => {
    for (let seed = 0; seed < 8; seed++) {
      const data = draw(
        seed,
        10,
        (random) => times(6, random.normal),
        (_, r) => r % 2,
      );
      const model = blendOf(data);
      const { weights, gaps } = calibrationOf(model);
      expect(Math.min(...weights, ...gaps.weights)).toBeGreaterThanOrEqual(0);
      expect(logLoss(model, data)).toBeLessThan(Math.LN2 + 1e-3);
    }
  });

  test("of rows may sum to 1, which gives the model of no weights", () => {
    const worded = (random, c) => ({
      ...mixed(random, c),
      e: times(7, () => `w${random.below(30 + 9 * c)}`).join(" "),
    });
    const data = draw(8, 200, gappy(worded));
    const model = blendOf(data, { sampleWeight: times(200, () => 1 / 200) });
    for (const each of [model, reopened(model)]) expectSame(each, blendOf(data), draw(9, 50, gappy(worded)).X);
  });
});

test.each([
  ["the blend", blendOf],
  ["a calibrated model", ({ X, y }) => calibrate(new GaussianNB(), X, y)],
])("%s finds a class of 1 in 5,000", (_, train) => {
  const make = (random, c) => times(3, () => random.normal() + 3 * c);
  const model = train(draw(10, 50_000, make, (_, r) => Number(r % 5000 === 1234)));
  // It has all ten rare rows, and 4% of the others.
  expect(calibrationOf(model).rows).toBeNear(2010, 0.001);
  expect(
    accuracy(
      model,
      draw(11, 200, make, () => 1),
    ),
  ).toBeGreaterThan(0.65);
  expect(
    accuracy(
      model,
      draw(12, 2000, make, () => 0),
    ),
  ).toBeGreaterThan(0.998);
});

describe("rows that resemble each other", () => {
  const noisy = (random, c) => ({ ...times(12, (j) => random.normal() + (j < 2 ? c : 0)) });
  const [data, fresh] = [draw(13, 100, noisy), draw(14, 500, noisy)];
  const copies = times(400, (r) => r % 100);

  test("are left out with their copies", () => {
    expect(logLoss(blendOf(pick(data, copies)), fresh)).toBeLessThan(logLoss(blendOf(data), fresh) + 0.05);
  });

  test("are left out alone, where chance would repeat them", () => {
    const few = draw(15, 300, (random, c) => ({ a: `k${random.below(10) ? c : 1 - c}` }));
    // The entropy of being right nine times in ten is 0.33.
    expect(logLoss(blendOf(few), few)).toBeLessThan(0.4);
  });

  test("are left out with their group, in one fit or in batches", () => {
    const near = pick(data, copies);
    near.X = near.X.map((row, r) => ({ ...row, 11: row[11] + r * 1e-9 }));
    const model = blendOf(near, { groups: copies });
    expect(logLoss(model, fresh)).toBeLessThan(logLoss(blendOf(data), fresh) + 0.05);
    expect(logLoss(blendOf(near), fresh)).toBeGreaterThan(logLoss(model, fresh) + 0.1);
    const batched = new BlendNB();
    for (let r = 0; r < 400; r += 80) learn(batched, slice(near, r, r + 80), { groups: copies.slice(r, r + 80) });
    expectSame(batched, model, fresh.X);
  });
});

test.each([
  ["gaps", {}],
  ["weights", { sampleWeight: times(160, (r) => r % 4) }],
  ["weights whose mean is under 1", { sampleWeight: times(160, (r) => (1 + (r % 3)) / 50) }],
  ["copies", {}, times(160, (r) => r % 70)],
  ["groups", { groups: times(160, (r) => `g${r % 23}`) }],
  ["more rows than a sample takes", {}, times(4000, (r) => r)],
])("with %s, each fold of cross-validation equals a refit", (_, options, rows = times(160, (r) => r)) => {
  const data = pick(draw(16, 4000, gappy(mixed)), rows);
  const cv = options.groups ? groupKFold(3) : kFold(3, { seed: 1 });
  const { outOfFold } = crossValidate(new BlendNB(), data.X, data.y, { cv, ...options });
  for (const { train, test: tested } of cv.split(data.y, options.groups)) {
    const own = Object.fromEntries(Object.entries(options).map(([name, byRow]) => [name, at(byRow, train)]));
    const expected = blendOf(pick(data, train), own).predictProba(at(data.X, tested));
    expect(Array.from(tested, (r) => outOfFold.probabilities.row(r))).toBeNear(expected, 1e-6);
  }
});

describe("a gap", () => {
  test("that is new, in a column that another repeats, costs little", () => {
    // The classes differ in spread, so the joint member has weight. To it, the gap makes the twins disagree.
    function twins(random, c) {
      const [a, spread] = [random.normal() + 1.5 * c, 1 + c];
      return { a, b: a + random.normal() / 50, ...times(4, () => spread * random.normal()) };
    }
    const [model, fresh] = [blendOf(draw(17, 600, twins)), draw(18, 600, twins)];
    const lacking = { ...fresh, X: fresh.X.map((row) => ({ ...row, b: null })) };
    expect(accuracy(model, lacking)).toBeGreaterThan(accuracy(model, fresh) - 0.03);
  });

  test.each([1, "k"])("that decides the class is read, among values like %j", (value) => {
    const telling = (random, c) => ({ a: c ? null : value, b: c ? value : null, c: random.normal() });
    expect(accuracy(blendOf(draw(19, 100, telling)), draw(20, 100, telling))).toBe(1);
  });
});

describe.each([5, 40, 130])("among %i columns", (cols) => {
  const wide = (random, c) =>
    Object.fromEntries(times(cols, (j) => [`c${j}`, random.below(3) + Number(j % 4 === 0 && random.below(2) < c)]));
  const [data, fresh] = [draw(21, 160, wide), draw(22, 200, wide)];
  const edited = (from, to, edit) => ({
    ...slice(data, from, to),
    X: data.X.slice(from, to).map((row) => Object.fromEntries(edit(Object.entries(row)))),
  });
  const [early, reversed] = [edited(0, 80, (cells) => cells.slice(0, -3)), edited(80, 160, (cells) => cells.reverse())];
  const whole = () => blendOf({ X: [...early.X, ...data.X.slice(80)], y: data.y });

  test("keys may first come in a later batch, and those rows can be unlearned", () => {
    const model = learn(blendOf(early), slice(data, 80));
    if (cols <= 32) expectSame(model, whole(), fresh.X);
    expect(logLoss(model, fresh)).toBeLessThan(logLoss(whole(), fresh) + 0.05);
    expectSame(reopened(model), model, fresh.X);
    expect(unlearn(model, slice(early, 0, 40)).toJSON().rows).toBe(120);
  });

  test("shards may lack keys, or have them in another order", () => {
    const [merged, inOrder] = [reversed, slice(data, 80)].map((rows) => blendOf(early).merge(reopened(blendOf(rows))));
    const byName = (model) =>
      Object.fromEntries(model.fitted.describe().map(({ feature, counts }) => [feature, counts]));
    expect(byName(merged)).toEqual(byName(whole()));
    if (cols <= 32) expectSame(merged, inOrder, fresh.X);
    expect(logLoss(merged, fresh)).toBeLessThan(logLoss(inOrder, fresh) + 0.05);
    expectSame(reopened(merged), merged, fresh.X);
    // Past 128 columns, another order moves columns between the runs of the joint member, which then lacks their rows.
    if (cols <= 128) expect(unlearn(merged, slice(reversed, 0, 40)).toJSON().rows).toBe(120);
  });
});

test("many independent columns cost it little against naive Bayes", () => {
  const wide = (random, c) => times(150, () => random.normal() + 0.2 * c);
  const [data, fresh] = [draw(23, 400, wide), draw(24, 600, wide)];
  expect(accuracy(blendOf(data), fresh)).toBeGreaterThan(accuracy(new GaussianNB().fit(data.X, data.y), fresh) - 0.03);
});

describe("embeddings", () => {
  const random = generator(25);
  const centres = times(14, () => times(100, () => 0.5 * random.normal()));
  /** The noise that all the numbers share hides the class from naive Bayes. */
  const embed = (draws, c) =>
    [2 * draws.normal()].flatMap((shared) => centres[c].map((x) => x + shared + draws.normal()));
  const embeddings = (seed, classes, each) => draw(seed, classes * each, embed, (_, r) => r % classes);
  const silent = (model) =>
    model.weights.filter((_, m) => model.fitted.classifier.estimates[m].estimate.silent).map(({ name }) => name);

  test("are told apart with five rows of each class", () => {
    const [data, fresh] = [embeddings(26, 10, 5), embeddings(27, 10, 20)];
    expect(accuracy(new GaussianNB().fit(data.X, data.y), fresh)).toBeLessThan(0.6);
    expect(accuracy(blendOf(data), fresh)).toBeGreaterThan(0.85);
  });

  // Four blocks of 25 have 1,200 pairs of 256 cells, so the budget holds 13 classes.
  test.each([
    [13, []],
    [14, ["pairs", "additive"]],
  ])("of %i classes go without %j, in one fit, batches or shards", (classes, names) => {
    const data = embeddings(28, classes, 3);
    const [few, rest] = [(c) => c < 2, (c) => c >= 2].map((has) =>
      pick(
        data,
        [...data.y.keys()].filter((r) => has(data.y[r])),
      ),
    );
    for (const model of [blendOf(data), learn(blendOf(few), rest), blendOf(few).merge(blendOf(rest))])
      expect(silent(model)).toEqual(names);
  });

  test("of more classes go without the joint member too, and still learn on", () => {
    // A class's co-moments over 128 columns may take 41,152 numbers, so the budget holds 101 classes.
    const of = (classes) =>
      draw(
        29,
        2 * classes,
        (draws) => times(128, draws.normal),
        (_, r) => r >> 1,
      );
    const [data, hasJoint] = [of(102), (model) => model.toJSON().statistics.at(-1).widths.length > 0];
    const model = learn(new BlendNB(), slice(data, 0, 202));
    expect(model.fitted.summary.totals.at(-1).byClass).toHaveLength(101);
    expect(hasJoint(learn(model, slice(data, 202)))).toBe(false);
    expect(silent(unlearn(reopened(model), slice(data, 0, 4)))).toEqual(["pairs", "additive", "joint"]);
  });
});

describe("text", () => {
  const sentence = (random, c) => times(7, () => `w${random.below(20) + 12 * c}`).join(" ");
  const [data, fresh] = [draw(30, 100, sentence), draw(31, 100, sentence)];
  const asRecords = ({ X, y }) => ({ X: X.map((text) => ({ text })), y });

  test.each([BlendNB, NaiveBayes])("in records is recognised, and short values are categories (%#)", (Model) => {
    const X = data.X.map((text, r) => ({ text, city: ["New York", "San Juan"][r % 2] }));
    const model = new Model().fit(X, data.y);
    expect(model.toJSON().columns.types).toEqual(["text", "categorical"]);
    expect(accuracy(model, asRecords(fresh))).toBeGreaterThan(0.95);
  });

  test("may be an array of strings", () => {
    const expected = blendOf(asRecords(data)).predictProba(asRecords(fresh).X);
    const model = reopened(learn(blendOf(slice(data, 0, 50)), slice(data, 50)));
    expect(model.predictProba(fresh.X)).toBeNear(expected, 1e-6);
    expect(model.predictProbaOne(fresh.X[0])).toBeNear(expected.row(0), 1e-6);
  });
});

test.each([BlendNB, NaiveBayes])("a record that has keys, but none of the model's, is refused (%#)", (Model) => {
  const model = new Model().fit(FRESH.X, FRESH.y);
  expect(() => model.predict([{ a: 1 }, { A: 1 }])).toFailWith("INVALID_DATA", /Row 1 has none of the model's columns/);
  expect(() => model.predictOne({ A: 1 })).toFailWith("INVALID_DATA", /none of the model's columns/);
  expect(model.predict([{}, { a: null, A: 1 }])).toHaveLength(2);
});

test("an explanation has one number for each column, and they add up", () => {
  const model = blendOf(draw(32, 400, gappy(mixed)));
  const joint = model.predictJointLogProba(FRESH.X);
  const sizes = { a: 0, b: 0, c: 0, d: 0 };
  for (const [r, row] of FRESH.X.slice(0, 40).entries()) {
    const { baseline, features } = model.explain(row);
    expect(features.map(({ name }) => name)).toEqual(Object.keys(sizes));
    expect(baseline.map((start, c) => start + sum(features.map(({ contributions }) => contributions[c])))).toBeNear(
      joint.row(r),
    );
    for (const { name, contributions } of features) sizes[name] += Math.abs(contributions[1] - contributions[0]);
  }
  expect(sizes.c).toBeLessThan(sizes.a / 2);
});

test.each([1, 0.3])(
  "a row has the same probabilities however many came before it, with rows of weight %d",
  (weight) => {
    const { X, y } = draw(
      7,
      400,
      (random, _, r) => ({
        a: r % 9 === 0 ? null : random.below(5),
        b: "pqr"[random.below(3)],
        c: r % 7 === 0 ? null : "st"[random.below(2)],
        d: random.below(40),
      }),
      () => 0,
    );
    // Only a pair of columns tells the class.
    for (const [r, { a, b }] of X.entries()) y[r] = ((a ?? 1) + "pqr".indexOf(b)) % 3;
    const model = blendOf({ X, y }, { sampleWeight: y.map(() => weight) });
    const rows = [...X.slice(0, 20), { a: 2, b: "new", c: "s", d: null }];
    const [first, , last] = times(3, () => rows.map((row) => model.predictProbaOne(row)));
    expect(first).toEqual(last);
    expect(first.flat()).toEqual(Array.from(model.predictProba(rows).data, (p) => expect.closeTo(p, 12)));
    expect(accuracy(model, { X, y })).toBeGreaterThan(0.9);
  },
);
