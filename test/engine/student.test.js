// Products go by tiles of 4 x 4 over panels of 32 rows, and scores by tiles of 8 rows.

import { describe, expect, test } from "vitest";
import { WORK } from "../../src/engine/student/contract.js";
import { studentKernels } from "../../src/engine/student/kernels.js";
import { times } from "../support/data.js";
import { call, floats, ints, matrix, picksOf, shapes, sum, withGaps } from "../support/kernels.js";

const centred = (row, centres) => row.map((x, j) => (Number.isNaN(x) ? 0 : x - centres[j]));
const filled = (row) => row.map((x) => Number(!Number.isNaN(x)));

describe("addProducts", () => {
  const STRATA = 2;

  function add(X, gaps, random) {
    const cols = X[0].length;
    const strata = X.map(() => random.below(STRATA));
    const weights = X.map(() => 0.5 + random.uniform());
    const centres = matrix(STRATA, cols, random.normal);
    const ys = X.map((row, r) => [...centred(row, centres[strata[r]]), ...(gaps ? filled(row) : [1])]);
    const side = 4 * Math.ceil(ys[0].length / 4);
    const { result, products } = call(studentKernels().addProducts, {
      block: floats(X.flat()),
      rows: X.length,
      cols,
      strata: ints(strata),
      order: ints(times(X.length, (r) => r).sort((a, b) => strata[b] - strata[a])),
      weights: floats(weights),
      centres: floats(centres.flat()),
      gaps,
      work: { out: new Float64Array(WORK.addProducts * side).fill(Number.NaN) },
      products: { out: new Float64Array(STRATA * side * side).fill(3) },
    });
    const triangles = (of) => matrix(STRATA, ys[0].length, (s, j) => times(j + 1, (k) => of(s, j, k)));
    return {
      result,
      actual: triangles((s, j, k) => products[(s * side + j) * side + k]),
      expected: triangles((s, j, k) => 3 + sum(ys.map((y, r) => (strata[r] === s ? weights[r] * y[j] * y[k] : 0)))),
    };
  }

  test.each([0, 1])("sums weighted outer products by stratum, with gaps = %i", (gaps) => {
    for (const { rows, cols, random } of shapes({ rows: [1, 2, 64, 150], cols: [1, 2, 3, 4, 5, 7, 8, 9] })) {
      const X = matrix(rows, cols, random.normal);
      const { result, actual, expected } = add(gaps ? withGaps(X, random) : X, gaps, random);
      expect(result).toBe(1);
      expect(actual).toBeNear(expected, 1e-12);
    }
  });

  test("gives up at a gap that it was not told of", () => {
    for (const { column, random } of shapes({ column: [0, 1, 2] })) {
      const X = matrix(5, 3, (r, j) => (r === 4 && j === column ? Number.NaN : 1));
      expect(add(X, 0, random).result).toBe(0);
    }
  });
});

describe("scoreStudent", () => {
  const FREEDOM = 5;

  function score(X, picks, classes, random) {
    const cols = X[0].length;
    const used = times(cols, () => Number(random.below(4) > 0));
    const parameters = times(classes, () => ({
      offset: random.normal(),
      means: times(cols, random.normal),
      whitening: times(cols, (j) => times(j + 1, random.normal)),
    }));
    const actual = call(studentKernels().scoreStudent, {
      block: floats(X.flat()),
      cols,
      picks: ints(picks),
      count: picks.length,
      used: floats(used),
      table: floats(parameters.flatMap(({ offset, means, whitening }) => [offset, ...means, ...whitening.flat()])),
      classes,
      freedom: FREEDOM,
      work: { out: new Float64Array(WORK.scoreStudent * (cols + 1)) },
      distances: { out: new Float64Array(X.length * classes).fill(7) },
      joint: { out: new Float64Array(X.length * classes).fill(7) },
    });
    const cells = X.flatMap((row, r) =>
      parameters.map(({ offset, means, whitening }) => {
        if (!picks.includes(r)) return [7, 7];
        const z = centred(row, means);
        const q = sum(whitening.map((factors) => sum(factors.map((factor, k) => factor * z[k])) ** 2));
        const p = sum(filled(row).map((one, j) => one * used[j]));
        return [q, 7 + p * offset - ((FREEDOM + p) / 2) * Math.log(1 + q / FREEDOM)];
      }),
    );
    return { actual, expected: { result: 1, distances: cells.map(([q]) => q), joint: cells.map(([, s]) => s) } };
  }

  test("follows its formula on the picked rows", () => {
    const sizes = { count: [0, 1, 7, 8, 9, 16, 17], cols: [1, 2, 5], classes: [1, 3] };
    for (const { count, cols, classes, random } of shapes(sizes)) {
      const X = withGaps(matrix(count + 2, cols, random.normal), random);
      const { actual, expected } = score(X, picksOf(count, random), classes, random);
      expect(actual).toBeNear(expected, 1e-12);
    }
  });

  test("notices a distance that is not finite, in a picked row only", () => {
    for (const { value, row, random } of shapes({ value: [Infinity, -1e200], row: [0, 1, 2] })) {
      const X = matrix(3, 3, (r, j) => (r === row && j === 1 ? value : 1));
      expect(score(X, [2, 0], 2, random).actual.result).toBe(Number(row === 1));
    }
  });
});
