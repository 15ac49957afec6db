import { expect, test } from "vitest";
import { areasUnderCurves } from "../../src/engine/ranking/areas.js";
import { PLACES } from "../../src/engine/ranking/contract.js";
import { rankingKernels } from "../../src/engine/ranking/kernels.js";
import { times } from "../support/data.js";
import { call, floats, shapes, sum } from "../support/kernels.js";

const areaOf = (rows) => areasUnderCurves(rows.length, (pairs) => pairs.set(rows.flat()))?.roc ?? null;

/** Every row of the class against every other row. */
function byPairs(rows) {
  const [own, others] = [1, -1].map((sign) => rows.filter(([, weight]) => sign * weight > 0));
  const wins = own.map(([a, u]) => sum(others.map(([b, v]) => (-u * v * (1 + Math.sign(a - b))) / 2)));
  return sum(wins) / sum(own.map(([, u]) => u)) / sum(others.map(([, v]) => -v));
}

/** The precision at each row of one side, among all the rows that rank as high for that side. */
function byRows(rows, side) {
  const weight = (some) => sum(some.map(([, signed]) => Math.abs(signed)));
  const own = rows.filter(([, signed]) => side * signed > 0);
  const reaching = (some, score) => weight(some.filter(([other]) => side * other >= side * score));
  return (
    sum(own.map(([score, signed]) => (side * signed * reaching(own, score)) / reaching(rows, score))) / weight(own)
  );
}

const SCORES = {
  even: (random) => random.below(1e6) / 1e6,
  tied: (random) => random.below(4) / 3,
  equal: () => 0.25,
  zeros: (random) => [0, -0, 5e-324][random.below(3)],
  nearZero: (random) => 2 ** -random.below(1075),
  nearOne: (random) => 1 - random.below(40) * 2 ** -(6 + random.below(48)),
};

test.each(Object.keys(SCORES))("areaUnderCurve counts the pairs in order, among %s scores", (name) => {
  for (const { count, random } of shapes({ count: [2, 15, 16, 17, 33, 255, 256, 2100] })) {
    const rows = times(count, (i) => [SCORES[name](random), (i % 3 ? -1 : 1) * (1 + random.below(4))]);
    const { result, precisions } = call(rankingKernels().areaUnderCurve, {
      pairs: { out: floats(rows.flat()) },
      count,
      spare: { out: new Float64Array(2 * count) },
      places: { out: new Int32Array(PLACES) },
      precisions: { out: new Float64Array(2) },
    });
    expect(result).toBeCloseTo(byPairs(rows), 12);
    if (count < 1000) expect(Array.from(precisions)).toBeNear([byRows(rows, 1), byRows(rows, -1)], 1e-12);
  }
});

test("there is no area without weight on both sides", () => {
  expect(areaOf([])).toBeNull();
  expect(areaOf(times(3, (i) => [i / 3, i]))).toBeNull();
});

test.each([3, 300])("a NaN among %i scores gives NaN", (count) => {
  expect(areaOf(times(count, (i) => [i === 1 ? Number.NaN : i / count, i % 2 ? 1 : -1]))).toBeNaN();
});
