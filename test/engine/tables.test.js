// Counts go two at a time, and large tables in pieces of 8,192.

import { expect, test } from "vitest";
import { tablesKernels } from "../../src/engine/tables/kernels.js";
import { marginsOf, subtractPieces } from "../../src/terms/counts/margins.js";
import { times } from "../support/data.js";
import { call, floats, matrix, shapes, sum } from "../support/kernels.js";

test("addMargins sums each class, counts the things seen, and notices a fraction", () => {
  const sizes = { things: [1, 9], classes: [1, 2, 3, 6], fraction: [0, 0.5] };
  for (const { things, classes, fraction, random } of shapes(sizes)) {
    const counts = matrix(things, classes, () => random.pick([0, 0, 0, 1, 7]));
    counts[random.below(things)][random.below(classes)] += fraction;
    const padded = classes + (classes % 2);
    const seen = counts.filter((row) => sum(row) > 0).length;
    const totals = { out: new Float64Array(padded).fill(2) };
    expect(call(tablesKernels().addMargins, { counts: floats(counts.flat()), things, classes, totals })).toEqual({
      result: fraction ? ~seen : seen,
      totals: floats(times(padded, (c) => 2 + sum(counts.map((row) => row[c] ?? 0)))),
    });
  }
});

test("subtractWhole notices one count that is not exact, wherever it is", () => {
  const [whole, part] = [floats([5, 4, 3, 9]), floats([1, 4, 0, 2])];
  const run = (all, some) => call(tablesKernels().subtractWhole, { whole: all, part: { out: some }, pairs: 2 });
  expect(run(whole, part)).toEqual({ result: 1, part: floats([4, 0, 3, 7]) });
  for (let at = 0; at < 4; at++) {
    for (const bad of [10.5, 2 ** 31]) expect(run(whole.with(at, bad), part).result).toBe(0);
    for (const bad of [0.5, 10]) expect(run(whole, part.with(at, bad)).result).toBe(0);
  }
});

test("a table of several pieces is summed whole, and subtracted up to its first inexact piece", () => {
  const whole = new Float64Array(30_000).fill(3).with(20_000, 3.5);
  expect(marginsOf(whole, 10_000, 3)).toEqual({ totals: floats([3e4, 3e4, 30_000.5]), seen: 10_000, whole: false });
  const part = new Float64Array(30_000).fill(1);
  expect(subtractPieces(whole, part, 30_000)).toBe(16_384);
  expect([part.lastIndexOf(2), part.indexOf(1), sum(part)]).toEqual([16_383, 16_384, 46_384]);
});
