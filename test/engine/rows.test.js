// A vector holds two rows, or in `normalize` any two values.

import { expect, test } from "vitest";
import { rowsKernels } from "../../src/engine/rows/kernels.js";
import { times } from "../support/data.js";
import { call, floats, ints, matrix, picksOf, shapes, sum } from "../support/kernels.js";

const SIZES = { rows: [1, 2, 3, 4, 5], classes: [1, 2, 3, 4, 11] };
const highest = (row) => row.indexOf(Math.max(...row));

function argMax(joint) {
  const [rows, classes] = [joint.length, joint[0].length];
  return call(rowsKernels().argMax, {
    joint: floats(joint.flat()),
    rows,
    classes,
    best: { out: new Int32Array(rows) },
  });
}

function normalize(joint) {
  const [rows, classes] = [joint.length, joint[0].length];
  return call(rowsKernels().normalize, {
    joint: { out: floats(joint.flat()) },
    rows,
    classes,
    best: ints(joint.map(highest)),
    out: { out: new Float64Array(rows * classes) },
    sums: { out: new Float64Array(rows) },
  });
}

test("fillRows sets the picked rows", () => {
  for (const { rows: count, classes, random } of shapes(SIZES)) {
    const baseline = times(classes, random.normal);
    const before = matrix(count + 2, classes, random.normal);
    const picks = picksOf(count, random);
    const { joint } = call(rowsKernels().fillRows, {
      baseline: floats(baseline),
      classes,
      picks: ints(picks),
      count,
      joint: { out: floats(before.flat()) },
    });
    expect(joint).toEqual(floats(before.flatMap((row, r) => (picks.includes(r) ? baseline : row))));
  }
});

test("argMax finds the first of the highest, and reports a row in which all are impossible", () => {
  for (const { rows, classes, random } of shapes(SIZES)) {
    const joint = matrix(rows, classes, (r, c) => (c === r % classes ? -1 : random.pick([-Infinity, -2, -1, 0])));
    const best = ints(joint.map(highest));
    expect(argMax(joint)).toEqual({ result: 1, best });
    for (const r of joint.keys()) {
      expect(argMax(joint.with(r, Array(classes).fill(-Infinity)))).toEqual({ result: 0, best: best.with(r, -1) });
    }
  }
});

test("normalize is the softmax", () => {
  for (const { rows, classes, random } of shapes(SIZES)) {
    const joint = matrix(rows, classes, (_, c) => (c % 4 === 3 ? -Infinity : 3 * random.normal() - 1000));
    const shifted = joint.map((row) => row.map((x) => x - Math.max(...row)));
    const sums = shifted.map((row) => sum(row.map(Math.exp)));
    const out = shifted.flatMap((row, r) => row.map((x) => Math.exp(x) / sums[r]));
    expect(normalize(joint)).toBeNear({ joint: shifted.flat(), out, sums }, 1e-15);
  }
});

test("normalize keeps every digit of a small probability, down to the subnormals", () => {
  const exponents = times(2000, (i) => -0.377 * i);
  const { out } = normalize(exponents.map((x) => [0, x]));
  const wrong = exponents.filter((x, r) => {
    const exact = Math.exp(x) / (1 + Math.exp(x));
    return !(Math.abs(out[2 * r + 1] - exact) <= 1e-15 * exact + Number.MIN_VALUE);
  });
  expect(wrong).toEqual([]);
});
