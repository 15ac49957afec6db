// Columns are interleaved in tiles of 2 by 2 and bands of 32 rows, and codes located two at a time.

import { expect, test } from "vitest";
import { ALL_SEEN, SOME_INVALID, SOME_UNSEEN } from "../../src/engine/columns/contract.js";
import { columnsKernels } from "../../src/engine/columns/kernels.js";
import { times } from "../support/data.js";
import { call, floats, ints, matrix, picksOf, shapes, sum } from "../support/kernels.js";

const SIZES = { count: [1, 3], cols: [1, 2, 3, 4, 5] };
const UNTOUCHED = -7;

const offsetsOf = (sizes) => times(sizes.length + 1, (j) => sum(sizes.slice(0, j)));
const slotsOf = (X, picks, slotOf) =>
  ints(X.flatMap((row, r) => row.map((x, j) => (picks.includes(r) ? slotOf(x, j) : UNTOUCHED))));

function locate(name, X, picks, tables) {
  const block = floats(X.flat());
  const slots = { out: new Int32Array(block.length).fill(UNTOUCHED) };
  return call(columnsKernels()[name], {
    block,
    cols: X[0].length,
    picks: ints(picks),
    count: picks.length,
    ...tables,
    slots,
  });
}

test("interleave transposes", () => {
  for (const { rows, cols, random } of shapes({ rows: [1, 2, 3, 31, 32, 33, 64, 65], cols: SIZES.cols })) {
    const columns = matrix(cols, rows, random.normal);
    const { block } = call(columnsKernels().interleave, {
      columns: floats(columns.flat()),
      rows,
      cols,
      block: { out: new Float64Array(rows * cols) },
    });
    expect(block).toEqual(floats(matrix(rows, cols, (r, j) => columns[j][r]).flat()));
  }
});

test.each([
  ["the last known", (size) => size - 1, ALL_SEEN],
  ["a missing", () => Number.NaN, ALL_SEEN],
  ["the first unseen", (size) => size, SOME_UNSEEN],
  ["a huge", () => 2 ** 32, SOME_UNSEEN],
  ["a negative", () => -1, SOME_INVALID],
  ["a fractional", () => 0.5, SOME_INVALID],
  ["an infinite", () => Infinity, SOME_INVALID],
])("locateCodes with %s code in any column", (_, codeFor, result) => {
  for (const { count, cols, random } of shapes(SIZES)) {
    const sizes = times(cols, () => 1 + random.below(4));
    const offsets = offsetsOf(sizes);
    const slotOf = (code, j) => (times(sizes[j], (known) => known).includes(code) ? offsets[j] + code : offsets[cols]);
    for (const [column, size] of sizes.entries()) {
      const picks = picksOf(count, random);
      const X = matrix(count + 2, cols, (_, j) => random.below(sizes[j]));
      X[random.pick(picks)][column] = codeFor(size);
      expect(locate("locateCodes", X, picks, { offsets: floats(offsets) })).toEqual({
        result,
        slots: slotsOf(X, picks, slotOf),
      });
    }
  }
});

test("locateCodes reports an invalid code over an unseen one, in either order", () => {
  const offsets = floats([0, 2, 4]);
  for (const row of [
    [-1, 9],
    [9, -1],
  ])
    expect(locate("locateCodes", [row], [0], { offsets }).result).toBe(SOME_INVALID);
});

test("locateBins closes each bin on the right, and refuses infinities", () => {
  for (const { count, cols, bins, random } of shapes({ ...SIZES, count: [1, 3, 4, 5, 40], bins: [10, 80] })) {
    const edges = times(cols, () => times(random.below(bins), (bin) => bin));
    const offsets = offsetsOf(edges.map(({ length }) => length));
    const tables = { offsets: floats(offsets), edges: floats(edges.flat()) };
    const picks = picksOf(count, random);
    const X = matrix(count + 2, cols, () => (random.below(8) === 0 ? Number.NaN : random.below(2 * bins + 2) / 2 - 1));
    const slotOf = (x, j) =>
      Number.isNaN(x) || edges[j].length === 0
        ? offsets[cols]
        : offsets[j] + edges[j].slice(0, -1).filter((edge) => edge < x).length;
    expect(locate("locateBins", X, picks, tables)).toEqual({ result: 1, slots: slotsOf(X, picks, slotOf) });

    X[random.pick(picks)][random.below(cols)] = random.pick([Infinity, -Infinity]);
    expect(locate("locateBins", X, picks, tables).result).toBe(0);
  }
});

test("locateCategories transposes, and spares the codes that a column lacks", () => {
  const { slots } = call(columnsKernels().locateCategories, {
    codes: ints([1, -1, 0, 2, 0, 3]),
    rows: 3,
    cols: 2,
    offsets: floats([0, 2, 5]),
    slots: { out: new Int32Array(6) },
  });
  expect(slots).toEqual(ints([1, 4, 5, 2, 0, 5]));
});
