import { expect, test } from "vitest";
import { WORK_BYTES } from "../../src/engine/sketch/contract.js";
import { sketchKernels } from "../../src/engine/sketch/kernels.js";
import { COLUMNS, cellOf, cellsOf } from "../support/cells.js";
import { generator, times } from "../support/data.js";
import { call, floats, ints, picksOf, shapes } from "../support/kernels.js";

const LIMIT = 4097;
const work = { out: new Uint8Array(WORK_BYTES).fill(7) };
const columns = Object.entries(COLUMNS);

function findCells(values, picks, least) {
  const { result, shifts, cells, places } = call(sketchKernels().findCells, {
    values: floats(values),
    picks: ints(picks),
    count: picks.length,
    limit: LIMIT,
    shifts: { out: ints([least]) },
    cells: { out: new Float64Array(LIMIT + 1) },
    places: { out: new Int32Array(picks.length) },
    work,
  });
  return result < 0 ? result : { shift: shifts[0], cells: Array.from(cells.subarray(0, result)), places };
}

test.each(columns)("findCells: %s", (_, make) => {
  for (const { count, least, random } of shapes({ count: [0, 1, 2, 300, 9000], least: [0, 45] })) {
    const values = make(random, count + 2);
    const picks = count > 300 ? times(count, (i) => i + 1) : picksOf(count, random);
    const picked = picks.map((r) => values[r]);
    const { shift, cells } = cellsOf(picked, LIMIT, least);
    const indexOf = new Map(cells.map((cell, index) => [cell, index]));
    const places = ints(picked.map((x) => (Number.isNaN(x) ? -1 : indexOf.get(cellOf(x, shift)))));
    expect(findCells(values, picks, least)).toEqual({ shift, cells, places });
  }
});

test("findCells refuses an infinity, if it is picked", () => {
  const values = [1, Infinity, -Infinity];
  expect([findCells(values, [0, 1], 0), findCells(values, [2], 0)]).toEqual([-1, -1]);
  expect(findCells(values, [0], 0)).toEqual({ shift: 0, cells: [1], places: ints([0]) });
});

test("countCells adds each pick's weight at its place and its class", () => {
  for (const { count, step, random } of shapes({ count: [1, 500], step: [0, 1] })) {
    const classes = 1 + random.below(3);
    const picks = picksOf(count, random);
    const places = times(count, () => random.below(8) - 1);
    const classOf = times(count + 2, () => random.below(classes));
    const weights = times(step ? classOf.length : 1, () => 0.5 + random.below(4));
    const expected = new Float64Array(7 * classes).fill(3);
    const inputs = {
      places: ints(places),
      picks: ints(picks),
      count,
      classOf: ints(classOf),
      weights: floats(weights),
      step,
      classes,
      counts: { out: expected.slice() },
    };
    for (const [i, r] of picks.entries()) {
      if (places[i] >= 0) expected[places[i] * classes + classOf[r]] += weights[r * step];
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
