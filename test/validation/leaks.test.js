import { expect, test } from "vitest";
import * as bayesfold from "../../src/index.js";
import { forwardSplit } from "../../src/validation/splitters/forward.js";
import { RandomState } from "../../src/validation/splitters/random.js";

const { crossValidate, GaussianNB, kFold, MultinomialNB, NaiveBayes, TextNB, timeSeriesSplit } = bayesfold;

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const shuffled = (n, seed) => Array.from(new RandomState(seed).shuffle(Int32Array.from(times(n, (i) => i))));
/** Rows in which no number recurs within a column. */
function noise(rows, cols) {
  const columns = times(cols, (j) => shuffled(rows, j));
  return times(rows, (r) => columns.map((column) => column[r] + 1));
}
const warningsOf = (pattern, ...args) => crossValidate(...args).warnings.filter((warning) => pattern.test(warning));

const FORMS = {
  matrix: [new GaussianNB(), (rows) => rows],
  flat: [new GaussianNB(), (rows) => ({ rows: rows.length, cols: 6, data: Float32Array.from(rows.flat()) })],
  records: [new NaiveBayes(), (rows) => rows.map((row) => ({ ...row, kind: `k${row[0] % 3}` }))],
  texts: [new TextNB(), (rows) => rows.map((row) => row.map((value, j) => `w${j}x${value}`).join(" "))],
  sparse: [
    new MultinomialNB(),
    (rows) => ({
      rows: rows.length,
      cols: 6,
      data: rows.flat(),
      indices: rows.flatMap((row) => [...row.keys()]),
      indptr: times(rows.length + 1, (r) => 6 * r),
    }),
  ],
};
const SPLITTERS = {
  folds: kFold(3, { seed: 1 }),
  forward: timeSeriesSplit(3),
  holdout: bayesfold.holdout(0.4),
  loo: bayesfold.leaveOneOut(),
};

for (const [form, [model, shape]] of Object.entries(FORMS)) {
  test.each(Object.entries(SPLITTERS))(`copies in ${form} under %s are counted, and the rest scored`, (_, cv) => {
    const distinct = noise(200, 6);
    const origins = shuffled(300, 9).map((r) => r % 200);
    const y = origins.map((r) => r % 2);
    const { warnings, outOfFold } = crossValidate(model, shape(origins.map((r) => distinct[r])), y, { cv });
    const splits = [...cv.split(y)];
    const rest = [...outOfFold.rows.keys()].filter((i) =>
      splits[outOfFold.folds[i]].train.every((r) => origins[r] !== origins[outOfFold.rows[i]]),
    );
    const share = (100 * (outOfFold.rows.length - rest.length)) / outOfFold.rows.length;
    const accuracy = rest.filter((i) => outOfFold.actual[i] === outOfFold.predicted[i]).length / rest.length;
    expect(warnings.join()).toContain(`copies of ${share.toFixed(1)}% of the test rows`);
    expect(warnings.join()).toContain(`other ${rest.length} rows is ${accuracy.toFixed(3)}.`);
  });
}

test("a large table's share of copies is estimated from a sample", () => {
  const distinct = noise(30_000, 4);
  // The first and the last quarter are the same rows, and no fold has both.
  const X = times(40_000, (r) => distinct[r % 30_000]);
  const [warning] = warningsOf(
    /copies/,
    new GaussianNB(),
    X,
    times(40_000, (r) => r % 2),
    { cv: kFold(4) },
  );
  expect(Math.abs(warning.match(/about ([\d.]+)%/)[1] - 50)).toBeLessThan(4);
});

test("copies give no warning where chance explains them, a group holds them, or they have no weight", () => {
  const y = times(600, (r) => r % 2);
  const coins = noise(600, 4).map((row) => row.map((value) => 1 + (value % 3)));
  expect(warningsOf(/copies/, new GaussianNB(), coins, y)).toEqual([]);
  const distinct = noise(200, 6);
  const thrice = times(600, (r) => distinct[r % 200]);
  const under = (options) => warningsOf(/copies/, new GaussianNB(), thrice, y, options);
  expect(under({})).toHaveLength(1);
  expect(under({ cv: bayesfold.groupKFold(5), groups: times(600, (r) => r % 200) })).toEqual([]);
  expect(under({ sampleWeight: times(600, (r) => Number(r < 200)), cv: kFold(5, { seed: 0 }) })).toEqual([]);
});

const TELLTALES = {
  "a refund": (c, r) => c * (1 + (r % 40)),
  "a measurement": (c, r) => c + ((r * 7919) % 1009) / 1009,
  "a category": (c, r) => `${c}-${r % 5}`,
};

for (const rows of [1000, 60_000]) {
  test.each(Object.entries(TELLTALES))(`%s leaks at 99.5 in 100 of ${rows} rows, and no lower`, (_, tell) => {
    const y = times(rows, (r) => Number(r >= 0.6 * rows));
    const order = shuffled(rows, 3);
    const leaks = (wrong) => {
      const isWrong = (r) => order[r] < wrong;
      // A wrong row has the value of a row in the middle of the other class.
      const X = y.map((c, r) => ({ other: order[(r + 1) % rows], told: isWrong(r) ? tell(1 - c, 22) : tell(c, r) }));
      return warningsOf(/alone predicts/, new NaiveBayes(), X, y, { cv: 2 });
    };
    expect(leaks(rows / 200)).toEqual([expect.stringContaining('"told"')]);
    expect(leaks(rows / 200 + 1)).toEqual([]);
  });
}

test("a rare class does not make every column a leak, and its own leak is found", () => {
  const y = times(20_000, (r) => Number(r % 1000 === 7));
  const X = noise(20_000, 2).map(([a, b], r) => ({ a, b: `k${b % 4}`, told: 100 * y[r] + (r % 9) }));
  expect(warningsOf(/alone predicts/, new NaiveBayes(), X, y)).toEqual([expect.stringContaining('"told"')]);
});

test("folds by time are those of the sorted rows", () => {
  const order = shuffled(53, 1);
  const sorted = (rows) => rows.map((r) => order[r]).sort((a, b) => a - b);
  const splits = [...forwardSplit(4, Float64Array.from(order)).split(order)];
  expect(splits.map(({ train, test }) => ({ train: sorted(train), test: sorted(test) }))).toEqual([
    ...timeSeriesSplit(4).split(order),
  ]);
});

test.each([
  [
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3],
    [[9], [10], [11]],
  ],
  [
    [3, 3, 3, 3, 3, 3, 3, 3, 3, 2, 1, 0],
    [[10], [9], times(9, (r) => r)],
  ],
  [
    [0, 1, 1, 2, 3, 3, 3, 4],
    [[3], [4, 5, 6], [7]],
  ],
])("equal times stay on one side: %j", (when, tested) => {
  const splits = [...forwardSplit(3, Float64Array.from(when)).split(when)];
  expect(splits.map(({ test }) => test)).toEqual(tested);
  for (const { train, test } of splits) {
    expect(train).toEqual([...when.keys()].filter((r) => test.every((t) => when[r] < when[t])));
  }
});

test("a date that many rows share does not make them copies", () => {
  const X = shuffled(600, 1).map((r) => ({
    day: new Date(Date.UTC(2020, 0, 1 + 3 * (r % 120))),
    shop: `s${r % 7 > 3}`,
  }));
  expect(
    warningsOf(
      /copies/,
      new NaiveBayes(),
      X,
      times(600, (r) => r % 2),
    ),
  ).toEqual([]);
});
