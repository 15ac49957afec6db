import { expect, test } from "vitest";
import { workFor } from "../../src/engine/cells/contract.js";
import { cellsKernels } from "../../src/engine/cells/kernels.js";
import { times } from "../support/data.js";
import { call, floats, ints, matrix, picksOf, shapes, sum, withGaps } from "../support/kernels.js";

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
    [0, 0, 21, 0],
    [0, 2, 23, 4],
  ];
  const list = { tables: ints(tables.flat()), length: tables.length };
  const spare = 31;
  const sizes = { count: [1, 3, 8, 50], classes: [1, 2, 3, 4, 7], gaps: [0, 1], weighted: [0, 1] };
  for (const { count, classes, gaps, weighted, random } of shapes(sizes)) {
    const cell = (size) => (gaps && random.below(8) === 0 ? -1 : random.below(size));
    const columns = [2, 3, 4].map((size) => times(count, () => cell(size)));
    const [classOf, weights] = [classes, 9].map((limit) => times(count, () => random.below(limit)));
    classOf.sort();
    const picks = picksOf(count, random);
    const before = times((spare + 1) * classes, (at) => (at < spare * classes ? random.below(1000) : 0));
    const start = times((count + 2) * classes, () => random.below(1000));
    const [counts, joint] = [floats(before), floats(start)];
    for (const [first, second, from, stride] of tables) {
      for (let i = 0; i < count; i++) {
        const present = columns[first][i] >= 0 && columns[second][i] >= 0;
        const slot = present ? from + columns[first][i] * stride + columns[second][i] : spare;
        counts[slot * classes + classOf[i]] += weighted ? weights[i] : 1;
        for (let c = 0; c < classes; c++) joint[picks[i] * classes + c] += before[slot * classes + c];
      }
    }
    const { countTables, scoreTables } = cellsKernels();
    const rows = { cells: ints(columns.flat()), cols: 3 };
    const room = { classes, spare, work: { out: new Int32Array(workFor(count)) } };
    const ends = ints(times(classes, (c) => classOf.filter((own) => own <= c).length));
    const counting = { ends, weights: floats(weights), weighted, ...room, counts: { out: floats(before) } };
    expect(call(countTables, { ...rows, count, ...list, ...counting }).counts).toEqual(counts);
    const scoring = { scores: floats(before), ...room, joint: { out: floats(start) } };
    expect(call(scoreTables, { ...rows, picks: ints(picks), count, ...list, ...scoring }).joint).toEqual(joint);
  }
});

test("scorePair compares each count with what its margins expect", () => {
  const sizes = { firsts: [1, 3], seconds: [1, 5], classes: [1, 2, 3, 6], size: [0.01, 1, 1e100], unit: [0.25, 1] };
  for (const { firsts, seconds, classes, size, unit, random } of shapes(sizes)) {
    const N = matrix(firsts, seconds, () => times(classes, () => size * random.below(2) * random.below(50)));
    const byClass = (slots) => times(classes, (c) => sum(slots.map((slot) => slot[c])));
    const [R, K] = [N.map(byClass), times(seconds, (b) => byClass(N.map((row) => row[b])))];
    const n = byClass(R);
    const { table, margins } = call(cellsKernels().scorePair, {
      table: { out: floats(N.flat(2)) },
      firsts,
      seconds,
      classes,
      prior: 0.5,
      unit,
      scale: 3,
      margins: { out: new Float64Array((firsts + seconds + 1) * classes).fill(99) },
    });
    const scores = matrix(firsts, seconds, (a, b) =>
      times(classes, (c) => 3 * Math.log((N[a][b][c] + 0.5) / ((R[a][c] * K[b][c]) / Math.max(n[c], unit) + 0.5))),
    );
    expect(margins).toEqual(floats([R, K, n].flat(2)));
    expect(Array.from(table)).toEqual(scores.flat(2).map((score) => expect.closeTo(score, 12)));
  }
});

test("multiplyRatios takes each row out of its own class, and notices a product far from 1", () => {
  for (const { count, classes, start, random } of shapes({
    count: [1, 30],
    classes: [1, 3],
    start: [2, 1e120, 1e-120],
  })) {
    const N = matrix(2, 3, () => times(classes, () => random.below(4)));
    const byClass = (slots) => times(classes, (c) => sum(slots.map((slot) => slot[c])));
    const [R, K] = [N.map(byClass), times(3, (b) => byClass(N.map((row) => row[b])))];
    const n = byClass(R);
    const draw = (size) => times(count, (i) => (i > 0 && random.below(6) === 0 ? -1 : random.below(size)));
    const [first, second, own] = [2, 3, classes].map(draw);
    const held = times(count, () => random.below(3) / 4);
    const { result, products } = call(cellsKernels().multiplyRatios, {
      first: ints(first),
      second: ints(second),
      count,
      own: ints(own),
      held: floats(held),
      table: floats([N.flat(), R, K, n].flat(2)),
      firsts: 2,
      seconds: 3,
      classes,
      prior: 0.5,
      unit: 1,
      products: { out: new Float64Array(count).fill(start) },
    });
    const ratios = held.map((w, i) => {
      const [a, b, c] = [first[i], second[i], own[i]];
      if (Math.min(a, b, c) < 0) return 1;
      return (Math.max(N[a][b][c] - w, 0) + 0.5) / (((R[a][c] - w) * (K[b][c] - w)) / Math.max(n[c] - w, 1) + 0.5);
    });
    expect(products).toEqual(floats(ratios.map((ratio) => start * ratio)));
    expect(result).toBe(Number(start === 2));
  }
});
