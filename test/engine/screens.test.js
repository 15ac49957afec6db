// Gaussian tiles are 4 rows by 2 classes by 4 columns. Counts are scored in strips of 12 or 20 classes.

import { expect, test } from "vitest";
import { SPARE_LANES } from "../../src/engine/count-screen/contract.js";
import { countScreenKernels } from "../../src/engine/count-screen/kernels.js";
import { gaussianScreenKernels } from "../../src/engine/gaussian-screen/kernels.js";
import { generator, times } from "../support/data.js";
import { call, floats, ints, matrix, shapes, sum } from "../support/kernels.js";

const singles = (values) => Float32Array.from(values);

/** The class whose lower limit is above all the other upper limits, or -1. */
const winnerOf = (lower, upper) => lower.findIndex((low, c) => upper.every((high, k) => k === c || low > high));

test("screenGaussian decides the rows whose limits are apart, and none with a gap or an overflow", () => {
  for (const { rows, cols, classes, random } of shapes({
    rows: [1, 3, 4, 5, 9],
    cols: [1, 3, 4, 5, 8, 10],
    classes: [1, 2, 3, 6],
  })) {
    const centres = times(cols, () => 1e9 + random.normal());
    const X = matrix(rows, cols, (_, j) => centres[j] + random.normal());
    if (rows > 2) X[2][random.below(cols)] = random.pick([Number.NaN, 1e30, -1e300]);
    const [s, m] = times(2, () => matrix(classes, cols, () => Math.fround(random.normal())));
    const limits = times(classes, () => random.below(4) / 4).map((middle) => [middle - 0.125, middle + 0.125]);
    const quads = (cols + 3) >> 2;
    const lanes = (of, c, q) => times(4, (k) => of[c]?.[4 * q + k] ?? 0);
    const table = matrix((classes + 1) >> 1, quads, (p, q) =>
      [2 * p, 2 * p + 1].map((c) => [lanes(s, c, q), lanes(m, c, q)]),
    );
    const { best } = call(gaussianScreenKernels().screenGaussian, {
      block: floats(X.flat()),
      rows,
      cols,
      centres: floats(centres),
      table: singles(table.flat(4)),
      limits: singles(limits.flat()),
      slope: 0.0625,
      classes,
      work: { out: new Float32Array(16 * quads + 8 * ((classes + 1) >> 1)) },
      best: { out: new Int32Array(rows) },
    });
    const expected = X.map((x, r) => {
      const D = times(classes, (c) => sum(x.map((cell, j) => ((cell - centres[j]) * s[c][j] - m[c][j]) ** 2)));
      const limit = (side, factor) => D.map((distance, c) => limits[c][side] - distance * factor);
      return r === 2 ? -1 : winnerOf(limit(0, 1.0625), limit(1, 0.9375));
    });
    expect(best).toEqual(ints(expected));
  }
});

function screenCounts(rows, table, baseline) {
  const largest = (values) => Math.max(...values.map(Math.abs));
  return call(countScreenKernels().screenCounts, {
    starts: ints(times(rows.length + 1, (r) => rows.slice(0, r).flat().length)),
    indices: ints(rows.flat().map(({ index }) => index)),
    values: floats(rows.flat().map(({ value }) => value)),
    rows: rows.length,
    table: singles(table.flat()),
    largestWeight: largest(table.flat()),
    baseline: singles([...baseline, ...times(SPARE_LANES, () => 0)]),
    largestBaseline: largest(baseline),
    classes: baseline.length,
    work: { out: new Float32Array(baseline.length + SPARE_LANES) },
    best: { out: new Int32Array(rows.length) },
  }).best;
}

test.each([1, 4, 11, 12, 13, 20, 21, 33, 40])("screenCounts finds the best of %d classes", (classes) => {
  const random = generator(classes);
  const table = matrix(50, classes, () => random.normal());
  const baseline = times(classes, () => random.normal());
  const rows = times(100, () =>
    times(random.below(7), () => ({ index: random.below(50), value: 1 + random.below(5) })),
  );
  const expected = rows.map((row) => {
    const scores = baseline.map((b, c) => b + sum(row.map(({ index, value }) => value * table[index][c])));
    return winnerOf(scores, scores);
  });
  expect(screenCounts(rows, table, baseline)).toEqual(ints(expected));
});

test("screenCounts leaves a lead within the bound, and a score past float32's range, undecided", () => {
  const table = [1e-7, 5e-7, 2e-6].map((lead) => [-1, -1 + lead]).concat([[0, 1]]);
  const rows = [...times(3, (index) => [{ index, value: 1 }]), [{ index: 3, value: 1e38 }]];
  expect(screenCounts(rows, table, [0, 0])).toEqual(ints([-1, -1, 1, -1]));
});
