// A vector holds two columns. Moments go by strips of 8 columns, and scores by tiles of 4 rows and 2 classes.

import { describe, expect, test } from "vitest";
import { gaussianKernels } from "../../src/engine/gaussian/kernels.js";
import { times } from "../support/data.js";
import { call, floats, ints, matrix, picksOf, shapes, sum, withGaps } from "../support/kernels.js";

const pairsOf = (cols) => Math.ceil(cols / 2);

describe("moments", () => {
  const SIZES = { rows: [1, 2, 13], cols: [1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17] };
  const STRATA = 3;

  /** By stratum and column, in two passes. */
  const textbook = (rows) =>
    matrix(STRATA, rows[0].x.length, (s, j) => {
      const present = rows.filter(({ x, stratum }) => stratum === s && !Number.isNaN(x[j]));
      const count = sum(present.map(({ weight }) => weight));
      const mean = sum(present.map(({ x, weight }) => weight * x[j])) / count || 0;
      return { count, mean, m2: sum(present.map(({ x, weight }) => weight * (x[j] - mean) ** 2)) };
    });

  const unpack = (moments, cols, offset = 0) =>
    matrix(STRATA, cols, (s, j) => {
      const [shift, mean, m2, count] = times(
        4,
        (field) => moments[8 * (s * pairsOf(cols) + (j >> 1)) + 2 * field + (j % 2)],
      );
      return { count, mean: count && shift - offset + mean, m2 };
    });

  const rowsOf = (X, random, weigh = () => 1) => X.map((x) => ({ x, stratum: random.below(STRATA), weight: weigh() }));

  function add(name, rows, moments) {
    const cols = rows[0].x.length;
    const strata = ints(rows.map(({ stratum }) => stratum));
    return call(gaussianKernels()[name], {
      block: floats(rows.flatMap(({ x }) => x)),
      rows: rows.length,
      cols,
      strata,
      ...(name === "addMoments"
        ? { order: ints(rows.keys()).sort((a, b) => strata[b] - strata[a]) }
        : { weights: floats(rows.map(({ weight }) => weight)) }),
      moments: { out: moments ?? new Float64Array(STRATA * 8 * pairsOf(cols)) },
    });
  }

  test("addMoments equals two passes, over one block and then another", () => {
    for (const { rows, cols, random } of shapes(SIZES)) {
      const [first, second] = times(2, (i) =>
        rowsOf(
          matrix(rows, cols, (_, j) => random.normal() + i + j),
          random,
        ),
      );
      const once = add("addMoments", first);
      const twice = add("addMoments", second, once.moments);
      expect([once.result, twice.result]).toEqual([1, 1]);
      expect(unpack(once.moments, cols)).toBeNear(textbook(first), 1e-13);
      expect(unpack(twice.moments, cols)).toBeNear(textbook([...first, ...second]), 1e-13);
    }
  });

  test("addMoments gives up at a cell that is not finite, in any column", () => {
    for (const { rows, cols, random } of shapes(SIZES)) {
      for (let j = 0; j < cols; j++) {
        const X = matrix(rows, cols, random.normal);
        X[random.below(rows)][j] = random.pick([Number.NaN, Infinity, -Infinity]);
        expect(add("addMoments", rowsOf(X, random)).result).toBe(0);
      }
    }
  });

  test("addMomentsWithGaps weighs rows, and skips missing cells", () => {
    for (const { rows, cols, random } of shapes(SIZES)) {
      const make = () => rowsOf(withGaps(matrix(rows, cols, random.normal), random), random, random.uniform);
      const [first, second] = times(2, make);
      const { moments } = add("addMomentsWithGaps", second, add("addMomentsWithGaps", first).moments);
      expect(unpack(moments, cols)).toBeNear(textbook([...first, ...second]), 1e-13);
    }
  });

  test.each(["addMoments", "addMomentsWithGaps"])("%s loses nothing to an offset of 1e12", (name) => {
    for (const { rows, cols, random } of shapes(SIZES)) {
      const near = rowsOf(
        matrix(2 * rows, cols, () => random.below(64) / 8),
        random,
      );
      const far = near.map((row) => ({ ...row, x: row.x.map((x) => x + 1e12) }));
      const { moments } = add(name, far.slice(rows), add(name, far.slice(0, rows)).moments);
      expect(unpack(moments, cols, 1e12)).toBeNear(textbook(near), 1e-13);
    }
  });
});

describe("scoreGaussian", () => {
  const SIZES = { count: [1, 2, 3, 4, 5, 8, 9], cols: [1, 2, 3, 4, 9], classes: [1, 2, 3, 4, 5] };

  function pack(columns) {
    const lanes = (field) => matrix(pairsOf(columns.length), 2, (p, lane) => columns[2 * p + lane]?.[field] ?? 0);
    const [means, scales, norms] = ["mean", "scale", "norm"].map(lanes);
    return [means.map((pair, p) => [pair, scales[p]]), norms, times(2, (lane) => sum(norms.map((pair) => pair[lane])))];
  }

  const cost = (row, columns) =>
    sum(columns.map(({ mean, scale, norm }, j) => (Number.isNaN(row[j]) ? 0 : ((row[j] - mean) * scale) ** 2 + norm)));

  test.each([
    ["complete rows", (X) => X, 1],
    ["rows with gaps", withGaps, 1],
    ["a row whose square overflows", (X, random, picks) => X.with(random.pick(picks), X[0].with(-1, 1e200)), 0],
  ])("subtracts the formula, for %s", (_, change, result) => {
    for (const { count, cols, classes, random } of shapes(SIZES)) {
      const model = matrix(classes, cols, () => ({
        mean: random.normal(),
        scale: random.uniform(),
        norm: random.normal(),
      }));
      const picks = picksOf(count, random);
      const X = change(matrix(count + 2, cols, random.normal), random, picks);
      const before = matrix(count + 2, classes, random.normal);
      const outcome = call(gaussianKernels().scoreGaussian, {
        block: floats(X.flat()),
        cols,
        picks: ints(picks),
        count,
        table: floats(model.map(pack).flat(Infinity)),
        classes,
        joint: { out: floats(before.flat()) },
      });
      const joint = before.flatMap((row, r) => row.map((x, c) => (picks.includes(r) ? x - cost(X[r], model[c]) : x)));
      expect(outcome).toBeNear({ result, joint }, 1e-13);
    }
  });
});
