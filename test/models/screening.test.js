// `predict` screens large batches in float32. Its labels must be those of the float64 scores, whatever the rows.

import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { countScreenKernels } from "../../src/engine/count-screen/kernels.js";
import { gaussianScreenKernels } from "../../src/engine/gaussian-screen/kernels.js";
import { ComplementNB, GaussianNB, MultinomialNB } from "../../src/index.js";
import { generator, times } from "../support/data.js";

const ROWS = 1100;
/** One row in this many is hard. With many more, screening would stop after the first block. */
const HARD = 6;

function exactLabels(model, X) {
  const { data } = model.predictJointLogProba(X);
  const { classes } = model;
  return X.map((_, r) => {
    const scores = data.subarray(r * classes.length, (r + 1) * classes.length);
    return classes[scores.indexOf(Math.max(...scores))];
  });
}

/** Rows ever nearer to where the label changes between two rows, down to a tie in float64. */
function nearTies(model, from, to) {
  const label = model.predictOne(from);
  let [low, high] = [0, 1];
  return times(50, () => {
    const middle = (low + high) / 2;
    const row = from.map((x, j) => x + middle * (to[j] - x));
    if (model.predictOne(row) === label) low = middle;
    else high = middle;
    return row;
  }).slice(14);
}

function expectExact(model, training, odd, random) {
  const hard = [...times(5, () => nearTies(model, random.pick(training), random.pick(training))).flat(), ...odd];
  const X = times(ROWS, (r) => (r % HARD === 0 ? hard.at(-1 - ((r / HARD) % hard.length)) : random.pick(training)));
  expect(model.predict(X)).toEqual(exactLabels(model, X));
}

const shape = { seed: fc.nat(), cols: fc.integer({ min: 1, max: 13 }) };

test("Gaussian labels are those of float64", () => {
  const setting = fc.record({
    ...shape,
    classes: fc.integer({ min: 4, max: 7 }),
    unit: fc.constantFrom(1, 1, 1e-15, 1e15, 1e-42, 1e42),
    offset: fc.constantFrom(0, 1e9),
    apart: fc.constantFrom(0, 1e4),
    narrowest: fc.constantFrom(1, 1e-7),
  });
  fc.assert(
    fc.property(setting, ({ seed, cols, classes, unit, offset, apart, narrowest }) => {
      const random = generator(seed);
      const y = times(8 * classes, (r) => r % classes);
      const cell = (c) => unit * (offset + apart * (c >> 1) + (c === 2 ? narrowest : 1) * random.normal());
      const X = y.map((c) => times(cols, () => cell(c)));
      const odd = [Number.NaN, 1e-50, 1e19, 3e38, -1e39, 1e60].map((x) => X[0].with(random.below(cols), x));
      expectExact(new GaussianNB({ varSmoothing: 1e-20 }).fit(X, y), X, odd, random);
    }),
  );
});

test("the labels of counts are those of float64", () => {
  const setting = fc.record({
    ...shape,
    classes: fc.integer({ min: 7, max: 22 }),
    unit: fc.constantFrom(1, 1, 1e9, 1e-42, 1e36),
    make: fc.constantFrom(
      () => new MultinomialNB(),
      () => new MultinomialNB({ fitPrior: false, alpha: 1e-60 }),
      () => new ComplementNB({ norm: true }),
    ),
  });
  fc.assert(
    fc.property(setting, ({ seed, cols, classes, unit, make }) => {
      const random = generator(seed);
      const y = times(2 * classes, (r) => r % classes);
      const X = y.map(() => times(cols + 1, () => unit * random.below(9)));
      const odd = [Number.NaN, 1e-50, 3e38, 1e60].map((x) => X[0].with(random.below(cols), x));
      expectExact(make().fit(X, y), X, odd, random);
    }),
  );
});

test.each([
  [GaussianNB, gaussianScreenKernels, "screenGaussian"],
  [MultinomialNB, countScreenKernels, "screenCounts"],
])("%o screens ordinary rows to the last block, and gives up on rows that it cannot decide", (Model, kernels, name) => {
  const random = generator(1);
  const X = times(5000, () => times(4, () => 1 + random.below(50)));
  const model = new Model().fit(
    X.slice(0, 40),
    times(40, (r) => r % 8),
  );
  const screen = vi.spyOn(kernels(), name);
  model.predict(X);
  expect(screen).toHaveBeenCalledTimes(3);
  model.predict(X.map((row) => row.with(0, 1e60)));
  expect(screen).toHaveBeenCalledTimes(4);
  screen.mockRestore();
});
