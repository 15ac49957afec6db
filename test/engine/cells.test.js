import { expect, test } from "vitest";
import { cellsKernels } from "../../src/engine/cells.js";
import { times } from "../support/data.js";
import { call, floats, ints, matrix, picksOf, shapes, withGaps } from "../support/kernels.js";

/** Column k has `size` cells, and cell i holds the numbers from 10 i + k to 10 i + k + 4. */
const edgesOf = (cols, size) => floats(matrix(cols, 16, (k, i) => (i < size - 1 ? 10 * i + k + 4 : Infinity)).flat());
const boundsOf = (cols, size) =>
  floats(matrix(cols, 16, (k, i) => (i < size ? [10 * i + k, 10 * i + k + 4] : [Number.NaN, Number.NaN])).flat(2));

test("firstOutside finds each value that lies in no cell", () => {
  for (const { rows, cols, size, random } of shapes({ rows: [1, 40], cols: [1, 3], size: [0, 1, 7, 16] })) {
    const draw = () => (random.below(20) === 0 ? random.pick([Infinity, -Infinity]) : random.below(170) - 5);
    const numbers = floats(withGaps(matrix(cols, rows, draw), random).flat());
    const isOutside = (x, k) => x < k || x - k >= 10 * size || (x - k) % 10 > 4;
    for (let from = 0; from <= numbers.length; from++) {
      const inputs = { numbers, rows, cols, from, edges: edgesOf(cols, size), bounds: boundsOf(cols, size) };
      expect(call(cellsKernels().firstOutside, inputs).result).toBe(
        numbers.findIndex((x, at) => at >= from && isOutside(x, Math.floor(at / rows))),
      );
    }
  }
});

test("locateCells writes the picked rows' cells at their columns' positions", () => {
  for (const { count, size, random } of shapes({ count: [1, 60], size: [1, 2, 9, 16] })) {
    const columns = withGaps(
      matrix(2, count + 2, () => random.below(170) - 5),
      random,
    );
    const picks = picksOf(count, random);
    const locate = () =>
      call(cellsKernels().locateCells, {
        numbers: floats(columns.flat()),
        rows: count + 2,
        cols: 2,
        positions: ints([2, 0]),
        picks: ints(picks),
        count,
        edges: edgesOf(2, size),
        cells: { out: new Int32Array(3 * count).fill(99) },
      });
    const cellOf = (x, k) => (Number.isNaN(x) ? -1 : Math.max(0, Math.min(size - 1, Math.ceil((x - k - 4) / 10))));
    const [first, second] = columns.map((column, k) => picks.map((r) => cellOf(column[r], k)));
    expect(locate()).toEqual({ result: 1, cells: ints([...second, ...times(count, () => 99), ...first]) });
    columns[1][picks[0]] = -Infinity;
    expect(locate().result).toBe(0);
  }
});

test("countTables and scoreTables visit each row's slot in every table", () => {
  const tables = [
    [1, 1, 0, 0],
    [0, 1, 3, 3],
    [1, 2, 9, 4],
  ];
  const list = { tables: ints(tables.flat()), length: tables.length };
  for (const { count, classes, random } of shapes({ count: [1, 50], classes: [1, 2, 3, 4, 7] })) {
    const columns = [2, 3, 4].map((size) => times(count, () => random.below(size + 1) - 1));
    const cells = ints(columns.flat());
    const [classOf, weights] = [classes, 9].map((limit) => times(count, () => random.below(limit)));
    const picks = picksOf(count, random);
    const [scores, joint] = [21, count + 2].map((rows) => times(rows * classes, () => random.below(1000)));
    const [counts, sums] = [floats(scores), floats(joint)];
    for (const [first, second, start, stride] of tables) {
      for (let i = 0; i < count; i++) {
        if (columns[first][i] < 0 || columns[second][i] < 0) continue;
        const slot = start + columns[first][i] * stride + columns[second][i];
        counts[slot * classes + classOf[i]] += weights[i];
        for (let c = 0; c < classes; c++) sums[picks[i] * classes + c] += scores[slot * classes + c];
      }
    }
    const { countTables, scoreTables } = cellsKernels();
    const rows = { classOf: ints(classOf), weights: floats(weights), classes };
    expect(call(countTables, { cells, count, ...list, ...rows, counts: { out: floats(scores) } }).counts).toEqual(
      counts,
    );
    const scoring = { scores: floats(scores), classes, joint: { out: floats(joint) } };
    expect(call(scoreTables, { cells, picks: ints(picks), count, ...list, ...scoring }).joint).toEqual(sums);
  }
});
