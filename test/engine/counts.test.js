// Cells are tested 8 at a time in runs of 64, entries checked 4 at a time, and classes scored in strips of 2, 6 or 10.

import { expect, test } from "vitest";
import { countsKernels } from "../../src/engine/counts/kernels.js";
import { times } from "../support/data.js";
import { call, floats, ints, matrix, picksOf, shapes, sum } from "../support/kernels.js";

const FEATURES = 5;

/** The sparse block of rows that are lists of { index, value }. */
const compress = (rows) => ({
  starts: ints(times(rows.length + 1, (r) => rows.slice(0, r).flat().length)),
  indices: ints(rows.flat().map(({ index }) => index)),
  values: floats(rows.flat().map(({ value }) => value)),
});

/** Some rows are empty, and some repeat an index. With a step of 0, the block holds one value for all. */
function draw(count, step, random) {
  const entry = () => ({ index: random.below(FEATURES), value: step ? random.normal() : 1.5 });
  const rows = times(count, () => times(random.below(7), entry));
  return { rows, block: { ...compress(rows), ...(step === 0 && { values: floats([1.5]) }), step } };
}

test.each([
  [0, 0],
  [-Infinity, 1],
  [1, 2],
])("gatherEntries keeps the cells outside [%d, %d]", (low, high) => {
  for (const { rows, cols, oneIn, random } of shapes({
    rows: [1, 6],
    cols: [1, 7, 8, 9, 16, 17, 63, 64, 65, 128, 131],
    oneIn: [1, 4, 12],
  })) {
    const X = matrix(rows, cols, () => (random.below(oneIn) > 0 ? 0 : random.pick([-1, 1, 2, 2.5, Number.NaN])));
    const { starts, indices, values } = call(countsKernels().gatherEntries, {
      block: floats(X.flat()),
      rows,
      cols,
      low,
      high,
      starts: { out: new Int32Array(rows + 1) },
      indices: { out: new Int32Array(rows * cols) },
      values: { out: new Float64Array(rows * cols) },
    });
    const outside = ({ value }) => value < low || value > high || Number.isNaN(value);
    expect({ starts, indices: indices.slice(0, starts[rows]), values: values.slice(0, starts[rows]) }).toEqual(
      compress(X.map((row) => row.map((value, index) => ({ index, value })).filter(outside))),
    );
  }
});

test("entriesWithin notices one bad entry, wherever it is", () => {
  for (const count of [0, 1, 3, 4, 5, 8, 9]) {
    const indices = ints(times(count, (e) => e % FEATURES));
    const values = floats(times(count, (e) => 1 + (e % 3)));
    const within = (changes) =>
      call(countsKernels().entriesWithin, { indices, values, count, features: FEATURES, low: 0, high: 3, ...changes })
        .result;
    expect(within({})).toBe(1);
    for (let e = 0; e < count; e++) {
      for (const index of [-1, FEATURES]) expect(within({ indices: indices.with(e, index) })).toBe(0);
      for (const value of [0, 3.5, Number.NaN]) expect(within({ values: values.with(e, value) })).toBe(0);
    }
  }
});

test("addCounts adds weight x value, by group, feature and class", () => {
  for (const { count, groups, classes, step, random } of shapes({
    count: [1, 12],
    groups: [1, 3],
    classes: [1, 2, 3],
    step: [0, 1],
  })) {
    const { rows, block } = draw(count, step, random);
    const owners = rows.map(() => ({
      group: random.below(groups),
      c: random.below(classes),
      weight: random.uniform(),
    }));
    const expected = times(groups, () => matrix(FEATURES, classes, random.uniform));
    const { counts } = call(countsKernels().addCounts, {
      ...block,
      rows: count,
      strata: ints(owners.map(({ group, c }) => group * classes + c)),
      weights: floats(owners.map(({ weight }) => weight)),
      counts: { out: floats(expected.flat(2)) },
      features: FEATURES,
      classes,
    });
    for (const [r, { group, c, weight }] of owners.entries()) {
      for (const { index, value } of rows[r]) expected[group][index][c] += weight * value;
    }
    expect(counts).toBeNear(expected.flat(2), 1e-14);
  }
});

test("scoreCounts adds each picked row's product with the table", () => {
  for (const { count, classes, step, random } of shapes({
    count: [1, 4],
    classes: times(23, (c) => c + 1),
    step: [0, 1],
  })) {
    const { rows, block } = draw(count + 2, step, random);
    const picks = picksOf(count, random);
    const table = matrix(FEATURES, classes, random.normal);
    const before = matrix(count + 2, classes, random.normal);
    const { joint } = call(countsKernels().scoreCounts, {
      ...block,
      picks: ints(picks),
      count,
      table: floats(table.flat()),
      classes,
      joint: { out: floats(before.flat()) },
    });
    const product = (r, c) => (picks.includes(r) ? sum(rows[r].map(({ index, value }) => value * table[index][c])) : 0);
    expect(joint).toBeNear(
      before.flatMap((row, r) => row.map((x, c) => x + product(r, c))),
      1e-14,
    );
  }
});
