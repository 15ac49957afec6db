import { expect, test } from "vitest";
import { matricesKernels } from "../../src/engine/matrices/kernels.js";
import { times } from "../support/data.js";
import { call, floats, ints, matrix, picksOf, shapes, sum, withGaps } from "../support/kernels.js";

const product = (A, B) => matrix(A.length, B[0].length, (i, j) => sum(A[i].map((x, k) => x * B[k][j])));
const lowerOf = (square) => square.flatMap((row, i) => row.slice(0, i + 1));

function invertFactor(lower, size, leastPivot) {
  const work = { out: new Float64Array(size).fill(99) };
  return call(matricesKernels().invertFactor, { matrix: { out: floats(lower) }, size, leastPivot, work }).matrix;
}

test("invertFactor gives the inverse of the Cholesky factor", () => {
  for (const { size, random } of shapes({ size: [1, 2, 3, 4, 5, 6, 8, 9, 13] })) {
    const L = matrix(size, size, (i, j) => (j < i ? random.normal() : j === i ? 2 + random.uniform() : 0));
    const turned = matrix(size, size, (i, j) => L[j][i]);
    const lower = invertFactor(lowerOf(product(L, turned)), size, 1e-3);
    const inverse = matrix(size, size, (i, j) => (j > i ? 0 : lower[(i * (i + 1)) / 2 + j]));
    expect(product(inverse, L)).toBeNear(matrix(size, size, (i, j) => Number(i === j)));
  }
});

test("invertFactor takes a column whose pivot is below the least to be independent", () => {
  // The second pivot is 9 - 4 x 4 / 4.
  expect(invertFactor([4, 4, 9], 2, 5).slice(1)).toBeNear([-1 / Math.sqrt(5), 1 / Math.sqrt(5)]);
  expect(invertFactor([4, 4, 9], 2, 5.001)).toBeNear([1 / 2, 0, 1 / 3]);
});

test("addProduct adds each row of a product to its pick", () => {
  const sizes = { count: [1, 5], inner: [1, 2, 7], cols: [1, 2, 3, 7, 8, 9, 10, 16, 19] };
  for (const { count, inner, cols, random } of shapes(sizes)) {
    const draw = () => random.below(200) - 100;
    const [left, right, before] = [
      matrix(count, inner, draw),
      matrix(inner, cols, draw),
      matrix(count + 2, cols, draw),
    ];
    const [picks, added] = [picksOf(count, random), product(left, right)];
    const { out } = call(matricesKernels().addProduct, {
      left: floats(left.flat()),
      count,
      inner,
      right: floats(right.flat()),
      cols,
      picks: ints(picks),
      out: { out: floats(before.flat()) },
    });
    expect(out).toEqual(floats(before.flatMap((row, r) => row.map((x, j) => x + (added[picks.indexOf(r)]?.[j] ?? 0)))));
  }
});

test("centreRows centres the picked rows, puts 0 for a gap, and tells of a cell out of reach", () => {
  for (const { count, cols, random } of shapes({ count: [1, 6], cols: [1, 2, 3, 5] })) {
    const [centres, reach] = [times(cols, (j) => 3 * j), times(cols, (j) => 50 + j)];
    const X = withGaps(
      matrix(count + 2, cols, () => random.below(40)),
      random,
    );
    const picks = picksOf(count, random);
    const centre = () =>
      call(matricesKernels().centreRows, {
        block: floats(X.flat()),
        cols,
        picks: ints(picks),
        count,
        centres: floats(centres),
        reach: floats(reach),
        out: { out: new Float64Array(count * cols).fill(99) },
      });
    X[picks[0]][cols - 1] = centres.at(-1) - reach.at(-1);
    expect(centre()).toEqual({ result: 1, out: floats(picks.flatMap((r) => X[r].map((x, j) => x - centres[j] || 0))) });
    X[picks[0]][cols - 1] -= 0.5;
    expect(centre().result).toBe(0);
  }
});
