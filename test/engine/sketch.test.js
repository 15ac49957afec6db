import { expect, test } from "vitest";
import { sketchKernels, WORK_BYTES } from "../../src/engine/sketch.js";
import { COLUMNS, cellOf, cellsOf } from "../support/cells.js";
import { generator, times } from "../support/data.js";
import { call, floats, ints, picksOf, shapes } from "../support/kernels.js";

const LIMIT = 4097;
const work = { out: new Uint8Array(WORK_BYTES).fill(7) };
const columns = Object.entries(COLUMNS);

function findCells(values, picks, least) {
  const { result, shifts, cells } = call(sketchKernels().findCells, {
    values: floats(values),
    picks: ints(picks),
    count: picks.length,
    limit: LIMIT,
    shifts: { out: ints([least]) },
    cells: { out: new Float64Array(LIMIT + 1) },
    work,
  });
  return result < 0 ? result : { shift: shifts[0], cells: Array.from(cells.subarray(0, result)) };
}

test.each(columns)("findCells: %s", (_, make) => {
  for (const { count, least, random } of shapes({ count: [0, 1, 2, 300, 9000], least: [0, 45] })) {
    const values = make(random, count + 2);
    const picks = count > 300 ? times(count, (i) => i + 1) : picksOf(count, random);
    const picked = picks.map((r) => values[r]);
    expect(findCells(values, picks, least)).toEqual(cellsOf(picked, LIMIT, least));
  }
});

test("findCells refuses an infinity, if it is picked", () => {
  const values = [1, Infinity, -Infinity];
  expect([findCells(values, [0, 1], 0), findCells(values, [2], 0)]).toEqual([-1, -1]);
  expect(findCells(values, [0], 0)).toEqual({ shift: 0, cells: [1] });
});

test.each(columns)("countCells: %s", (_, make) => {
  for (const { count, step, random } of shapes({ count: [1, 5000], step: [0, 1] })) {
    const classes = 1 + random.below(3);
    const values = make(random, count + 2);
    const picks = picksOf(count, random);
    const classOf = values.map(() => random.below(classes));
    const weights = times(step ? values.length : 1, () => 0.5 + random.below(4));
    const { shift, cells } = cellsOf(values, LIMIT);
    const indexOf = new Map(cells.map((cell, index) => [cell, index]));
    const expected = new Float64Array(cells.length * classes).fill(3);
    const inputs = {
      values: floats(values),
      picks: ints(picks),
      count,
      classOf: ints(classOf),
      weights: floats(weights),
      step,
      cells: floats(cells),
      size: cells.length,
      shift,
      classes,
      counts: { out: expected.slice() },
      work,
    };
    for (const r of picks.filter((each) => !Number.isNaN(values[each]))) {
      expected[indexOf.get(cellOf(values[r], shift)) * classes + classOf[r]] += weights[r * step];
    }
    expect(call(sketchKernels().countCells, inputs).counts).toEqual(expected);
  }
});

test.each(columns)("uniteCells: %s", (_, make) => {
  const random = generator(1);
  const values = make(random, 9000);
  for (const split of [0, 3, 4000]) {
    const [a, b] = [values.slice(0, split), values.slice(split)].map((some) => cellsOf(some, LIMIT));
    const lists = [...a.cells, ...b.cells];
    const { result, shifts, cells, places } = call(sketchKernels().uniteCells, {
      lists: floats(lists),
      split: a.cells.length,
      length: lists.length,
      limit: LIMIT,
      shifts: { out: ints([Math.max(a.shift, b.shift)]) },
      cells: { out: new Float64Array(lists.length) },
      places: { out: new Int32Array(lists.length) },
      work,
    });
    expect({ shift: shifts[0], cells: Array.from(cells.subarray(0, result)) }).toEqual(cellsOf(values, LIMIT));
    expect(Array.from(places, (place) => cells[place])).toEqual(lists.map((cell) => cellOf(cell, shifts[0])));
  }
});

test("addCells adds each count at its place and its position", () => {
  const { sums } = call(sketchKernels().addCells, {
    counts: floats([1, 2, 10, 20, 100, 200]),
    size: 3,
    classes: 2,
    places: ints([0, 2, 2]),
    positions: ints([2, 0]),
    width: 3,
    sums: { out: new Float64Array(9).fill(0.5) },
  });
  expect(sums).toEqual(floats([2.5, 0.5, 1.5, 0.5, 0.5, 0.5, 220.5, 0.5, 110.5]));
});
