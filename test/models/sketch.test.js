// However rows arrive, a sketch is that of its definition.

import { describe, expect, test } from "vitest";
import { crossValidate, kFold, leaveOneOut, loadModel, NaiveBayes } from "../../src/index.js";
import { unpacked } from "../../src/models/file/saved-statistics.js";
import { sketches } from "../../src/terms/bins/sketch.js";
import { COLUMNS, cellOf, cellsOf } from "../support/cells.js";
import { generator, times } from "../support/data.js";

/** Enough that few rows are alone in the 4,097 cells, since leave-one-out counts again for each of those. */
const ROWS = 8190;
const create = () => new NaiveBayes({ columns: { x: "binned" } });
const sketchOf = (model) => unpacked(model.toJSON().statistics[0]);

function expectedSketch(values, y, weights) {
  const rows = times(values.length, (r) => r).filter((r) => weights[r] > 0 && !Number.isNaN(values[r]));
  const { shift, cells } = cellsOf(
    rows.map((r) => values[r]),
    4097,
  );
  const counts = new Map(cells.map((cell) => [cell, [0, 0, 0]]));
  for (const r of rows) counts.get(cellOf(values[r], shift))[y[r]] += weights[r];
  return { shift, keys: cells, counts: [...counts.values()].flat() };
}

describe.each(Object.entries(COLUMNS))("%s", (name, make) => {
  const random = generator(1);
  const values = make(random, ROWS);
  const X = values.map((x) => ({ x }));
  const y = times(ROWS, () => random.below(3));
  const weights = times(ROWS, () => (random.below(8) + Number(name.endsWith("spare cell"))) / 4);
  const expected = expectedSketch(values, y, weights);
  const learn = (model, from, to) =>
    model.partialFit(X.slice(from, to), y.slice(from, to), { sampleWeight: weights.slice(from, to) });
  const fitOn = (rows) =>
    create().fit(
      rows.map((r) => X[r]),
      rows.map((r) => y[r]),
    );

  test("at once, in batches of any size, and in shards", () => {
    expect(sketchOf(learn(create(), 0, ROWS))).toEqual(expected);

    const batched = create();
    for (let from = 0, size = 1; from < ROWS; from += size, size = random.pick([1, 2, 30, 200])) {
      learn(batched, from, from + size);
    }
    expect(sketchOf(batched)).toEqual(expected);

    const [first, second] = [learn(create(), 0, 1000), learn(create(), 1000, ROWS)];
    expect(sketchOf(first.merge(loadModel(JSON.stringify(second))))).toEqual(expected);
  });

  test.each([
    ["folds", kFold(3), (r) => Math.floor((3 * r) / ROWS)],
    ["leave-one-out", leaveOneOut(), (r) => r],
  ])("%s equal a refit", (_, cv, foldOf) => {
    const { outOfFold } = crossValidate(create(), X, y, { cv });
    for (const row of [0, 4096, ROWS - 1]) {
      const refit = fitOn(times(ROWS, (r) => r).filter((r) => foldOf(r) !== foldOf(row)));
      const at = outOfFold.rows.indexOf(row);
      expect(Array.from(outOfFold.probabilities.data.slice(3 * at, 3 * at + 3))).toBeNear(
        Array.from(refit.predictProba([X[row]]).data),
      );
    }
  });
});

test("more rows than are counted at once", () => {
  const random = generator(2);
  const values = times(2 ** 18 + 5000, (r) => (r < 2 ** 18 ? random.below(50) : random.normal()));
  const [y, sampleWeight] = [3, 4].map((size) => values.map(() => random.below(size)));
  const model = create().fit(
    values.map((x) => ({ x })),
    y,
    { sampleWeight },
  );
  expect(sketchOf(model)).toEqual(expectedSketch(values, y, sampleWeight));
});

test("a file may list its cells in any order, but each only once", () => {
  const statistic = sketches(1);
  const load = (keys, counts) => statistic.load({ shift: 0, keys, counts }, 2);
  expect(statistic.save(load([2, 1], [0, 1, 1, 0]))).toEqual({ shift: 0, keys: [1, 2], counts: [1, 0, 0, 1] });
  expect(() => load([0, -0], [0, 1, 1, 0])).toThrow("keys");
  expect(() => load([2, 1], [0, 0, 1, 0])).toThrow("keys");
});

test("each group has its own shift, whatever the one before it had", () => {
  const random = generator(3);
  const groups = [COLUMNS.normal, COLUMNS.normal, COLUMNS.close, COLUMNS.ties].map((make) => make(random, 5000));
  const values = Float64Array.from(groups.flat());
  const statistic = sketches(1);
  const counted = statistic.accumulate(
    { matrix: { rows: values.length, cols: 1, columns: [values] } },
    { groups: 4, classes: 1, ofRow: Int32Array.from(values, (_, r) => r / 5000) },
  );
  const saved = counted.map(([sketch]) => statistic.save(sketch));
  expect(saved.map(({ shift, keys }) => ({ shift, cells: keys }))).toEqual(groups.map((some) => cellsOf(some, 4097)));
});
