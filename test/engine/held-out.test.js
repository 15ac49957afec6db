// Columns go two at a time. The expected scores come from counting the other rows again.

import { expect, test } from "vitest";
import { heldOutKernels } from "../../src/engine/held-out/kernels.js";
import { times } from "../support/data.js";
import { call, floats, ints, matrix, shapes, sum, withGaps } from "../support/kernels.js";

function normalOf(rows, j) {
  const filled = rows.filter(({ x }) => !Number.isNaN(x[j]));
  const count = sum(filled.map(({ weight }) => weight));
  const mean = sum(filled.map(({ x, weight }) => weight * x[j])) / count;
  return { count, mean, variance: sum(filled.map(({ x, weight }) => weight * (x[j] - mean) ** 2)) / count };
}

const inClass = (rows, c) => rows.filter(({ own }) => own === c);
const smoothingOf = (j) => 0.01 * (1 + j);

function scores(rows, classes, ownVariance, own = rows.map((row) => row.own)) {
  const cols = rows[0].x.length;
  const inPairs = (fields) =>
    times((cols + 1) >> 1, (p) =>
      times(8, (k) => (2 * p + (k % 2) < cols && fields(2 * p + (k % 2))[k >> 1]) || 0),
    ).flat();
  const set = (some, holdsRow) => {
    const normals = times(cols, (j) => {
      const borrows = normalOf(some, j).count === 0;
      const { mean, variance, count } = normalOf(borrows ? rows : some, j);
      return [mean, variance, holdsRow || borrows ? count : Infinity];
    });
    return [0, Number(normals.some(([, , count]) => count < Infinity)), ...inPairs((j) => normals[j])];
  };
  const sets = [set(rows, true), ...times(2 * classes, (k) => set(inClass(rows, k >> 1), k % 2 === 1))];
  const { joint } = call(heldOutKernels().scoreHeldOut, {
    block: floats(rows.flatMap(({ x }) => x)),
    rows: rows.length,
    cols,
    own: ints(own),
    weights: floats(rows.map(({ weight }) => weight)),
    table: { out: floats(sets.flat()) },
    classes,
    cells: { out: floats(inPairs((j) => [smoothingOf(j)])) },
    ownVariance,
    cancels: 1e-3,
    joint: { out: new Float64Array(rows.length * classes).fill(7) },
  });
  return times(rows.length, (r) => Array.from(joint.subarray(r * classes, (r + 1) * classes)));
}

function refit(rows, r, c, ownVariance) {
  const others = rows.filter((_, i) => i !== r);
  const overall = rows[r].x.map((_, j) => normalOf(others, j));
  const widest = Math.max(...overall.map(({ variance }) => variance));
  const terms = rows[r].x.map((x, j) => {
    if (Number.isNaN(x) || overall[j].variance === 0) return 0;
    const own = normalOf(inClass(others, c), j);
    const { mean, variance } = own.count > 0 ? own : overall[j];
    const smoothed = variance + smoothingOf(j) * (ownVariance ? overall[j].variance : widest);
    return -((x - mean) ** 2 / smoothed + Math.log(2 * Math.PI * smoothed)) / 2;
  });
  return sum(terms);
}

test("scoreHeldOut scores each row as a refit without it does", () => {
  const sizes = { cols: [1, 2, 3, 8], classes: [2, 3], ownVariance: [0, 1], unit: [1, 1e-120, 1e120] };
  for (const { cols, classes, ownVariance, unit, random } of shapes(sizes)) {
    const X = withGaps(
      matrix(14 * classes, cols, (_, j) => (j === 4 ? 0 : unit * (1 + j) * random.normal())),
      random,
    );
    // Class 0 has no value in the third column, and the fifth is constant.
    const rows = X.map((x, r) => ({
      x: r % classes === 0 && cols > 2 ? x.with(2, Number.NaN) : x,
      own: r % classes,
      weight: random.pick([1, 1, 0.5, 3]),
    }));
    const own = rows.map((row, r) => (r === 5 ? -1 : row.own));
    const expected = matrix(rows.length, classes, (r, c) => 7 + (r === 5 ? 0 : refit(rows, r, c, ownVariance)));
    expect(scores(rows, classes, ownVariance, own)).toBeNear(expected, 1e-12);
  }
});

test.each([
  ["its class's variance", [1, 2, 3, 1e3], [1e4, -1e4, 5, 6], 1],
  ["the overall variance", [1, 2, 3, 1e3], [4, 5, 6, 7], 1],
  ["its class's weight", [2, 2, 2, 2], [4, 5, 6, 7], 1e4],
])("scoreHeldOut declines a row that is nearly all of %s", (_, first, second, weight) => {
  for (const { cols, ownVariance } of shapes({ cols: [1, 2], ownVariance: [0, 1] })) {
    const rows = [...first, ...second].map((x, r) => ({
      x: [x, r].slice(0, cols),
      own: r >> 2,
      weight: r === 3 ? weight : 1,
    }));
    expect(scores(rows, 2, ownVariance).map((row) => row.some(Number.isNaN))).toEqual(times(8, (r) => r === 3));
  }
});

test("scoreHeldOut declines a row that is nearly all of the overall variance under every class", () => {
  const rows = [1, 2, 3, 4, 1e6, 1e6].map((x, r) => ({ x: [x], own: r >> 2, weight: [1, 1, 1, 1, 1e-3, 1e-5][r] }));
  rows[5].x = [3e5];
  expect(scores(rows, 2, 0)[4][0]).toBeNaN();
});
