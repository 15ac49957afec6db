import { describe, expect, test } from "vitest";
import { columnOf } from "../../src/data/records.js";
import { range } from "../../src/data/take.js";
import { engine } from "../../src/engine/backend.js";
import { Itemized } from "../../src/models/explain.js";
import { stageInts } from "../../src/terms/batches/batch.js";
import { cellTerms } from "../../src/terms/pairs/term.js";
import { RunningTotal } from "../../src/terms/scorer.js";
import { generator, times } from "../support/data.js";
import { floats, ints, sum } from "../support/kernels.js";

/** The last class never has a row. */
const CLASSES = 4;

function cellAtLevel(x, level) {
  const size = new BigInt64Array(floats([Math.abs(x)]).buffer)[0] >> BigInt(Math.min(level, 52));
  return BigInt(Math.sign(x)) * (1n + (size > level - 52 ? size : BigInt(level - 52)));
}

/** By definition: how many cells the values have, and the cell of any other. */
function cellsOf(values, kind) {
  const seen = [...new Set(values.filter((value) => kind && value !== null))];
  if (kind !== "number") return { size: seen.length, of: (value) => seen.indexOf(value) };
  const occupied = (level) => [...new Set(seen.map((x) => cellAtLevel(x, level)))];
  let level = 0;
  for (const step of [64, 1]) while (occupied(level + step - 1).length > 16) level += step;
  const cells = occupied(level);
  const of = (x) => Math.min(cells.length - 1, cells.filter((cell) => cell < cellAtLevel(x, level)).length);
  return { size: cells.length, of: (x) => (x === null ? -1 : of(x)) };
}

/** Both terms' scores of a row, straight from the training rows. `held` is the index of one to leave out. */
function oracle(holds, rows) {
  const columns = holds.map((kind, j) =>
    cellsOf(
      rows.map(({ x }) => x[j]),
      kind,
    ),
  );
  const encode = (x) => columns.map(({ of }, j) => of(x[j]));
  const coded = rows.map((row) => ({ ...row, x: encode(row.x) }));
  const used = [...holds.keys()].filter((j) => columns[j].size > 0);
  const near = used.flatMap((i) =>
    used.filter((j) => j > i && Math.min(j - i, holds.length - j + i) <= 8).map((j) => [i, j]),
  );
  return (values, held) => {
    const x = encode(values);
    const rest = coded.filter((_, r) => r !== held);
    const weigh = (list, ...same) => sum(list.filter((row) => same.every((j) => row.x[j] === x[j])).map(({ w }) => w));
    const filled = (c, ...js) => rest.filter((row) => row.y === c && js.every((j) => row.x[j] >= 0));
    const single = (c, j) =>
      x[j] < 0 || weigh(rest, j) === 0
        ? 0
        : Math.log((weigh(filled(c, j), j) + 1) / (weigh(filled(c, j)) + columns[j].size));
    const pair = (c, i, j) => {
      if (x[i] < 0 || x[j] < 0 || columns[i].size > 32 || columns[j].size > 32) return 0;
      const own = filled(c, i, j);
      return Math.log((weigh(own, i, j) + 0.5) / ((weigh(own, i) * weigh(own, j)) / Math.max(weigh(own), 1) + 0.5));
    };
    return {
      single: times(CLASSES, (c) => sum(used.map((j) => single(c, j)))),
      pairs: times(CLASSES, (c) => (sum(near.map(([i, j]) => pair(c, i, j))) * used.length) / (near.length || 1)),
    };
  };
}

function harness(holds) {
  const names = holds.map((_, j) => `c${j}`);
  const terms = cellTerms(names, holds);
  const { encoder, statistic } = terms.single;
  const encode = (rows) =>
    encoder.encode(holds.map((kind, j) => kind && columnOf(names[j], rows.length, (r) => rows[r].x[j])));
  const countGroups = (rows, groups, groupOf) => {
    const ofRow = ints(rows.map(({ y }, r) => (groupOf(r) < 0 ? -1 : groupOf(r) * CLASSES + y)));
    return statistic
      .accumulate(encode(rows), { groups, classes: CLASSES, ofRow, weights: floats(rows.map(({ w }) => w)) })
      .flat();
  };
  const estimate = (name, totals) => terms[name].likelihood([totals], { names, weights: new Float64Array(CLASSES) });
  const scorer = (name, totals) => terms[name].scorer(estimate(name, totals).parameters(), names);
  const onBlock = (rows, score) =>
    engine().scratch.frame(() => {
      const batch = encode(rows);
      const joint = engine().scratch.zeros(rows.length * CLASSES);
      score(batch, batch.stage(range(rows.length)), joint);
      return joint.array.slice();
    });
  const score = (name, totals, rows) =>
    onBlock(rows, (batch, block, joint) =>
      scorer(name, totals).bind(batch)(block, stageInts(range(rows.length).reverse()), rows.length, joint),
    );
  const explain = (name, totals, x) => {
    const items = new Itemized(CLASSES);
    scorer(name, totals).scoreRow(encoder.encodeRow(x), items);
    return items.contributions();
  };
  const count = (rows) => countGroups(rows, 1, () => 0)[0];
  return { statistic, count, countGroups, estimate, scorer, onBlock, score, explain };
}

function expectClose(actual, expected) {
  expect(actual.length).toBe(expected.length);
  expect(Math.max(...expected.map((x, at) => Math.abs(x - actual[at])))).toBeLessThan(1e-9);
}

const number = (draw) => ["number", draw];
const category = (size) => ["categorical", (random) => `k${random.below(size)}`];
const normal = number((random) => random.normal());
const digit = number((random) => random.below(7) - 3);

const TABLES = {
  "numbers and categories": [normal, category(3), digit, number((random) => 100 + random.below(40)), category(20)],
  "gaps and constants": [
    number(() => null),
    ["categorical", () => null],
    number(() => 7),
    [undefined, () => "a text"],
    digit,
  ],
  "an outlier": [number((random) => (random.below(40) === 0 ? 1e12 : random.uniform())), digit],
  subnormals: [
    number((random) => (random.below(61) - 30) * Number.MIN_VALUE),
    number((random) => random.pick([0, -0, 5e-324])),
  ],
  "every magnitude": [number((random) => random.pick([-1, 0, 1]) * 1.99 * 2 ** (random.below(2098) - 1074)), normal],
  "more than 32 categories": [category(45), digit, category(2)],
  "one column": [normal],
  "a ring of 20": times(20, (j) => (j === 3 ? [undefined, () => null] : j % 2 ? category(2) : digit)),
};

function draw(columns, length, seed) {
  const random = generator(seed);
  return times(length, () => ({
    x: columns.map(([, value]) => (random.below(10) === 0 ? null : value(random))),
    y: random.below(CLASSES - 1),
    w: random.pick([1, 1, 0.25, 3]),
  }));
}

describe.each(Object.entries(TABLES))("%s", (_, columns) => {
  const holds = columns.map(([kind]) => kind);
  const { statistic, count, countGroups, estimate, scorer, onBlock, score, explain } = harness(holds);
  const [training, fresh] = [draw(columns, 120, 1), draw(columns, 15, 2)];
  const reload = (totals) => statistic.load(JSON.parse(JSON.stringify(statistic.save(totals))), CLASSES);

  function expectScoresOf(rows, totals) {
    const scoresOf = oracle(holds, rows);
    const expected = fresh.map(({ x }) => scoresOf(x));
    for (const name of ["single", "pairs"]) {
      const scores = expected.flatMap((both) => both[name]);
      expectClose(score(name, totals, fresh), scores);
      const totalled = fresh.map(() => new RunningTotal(new Float64Array(CLASSES)));
      for (const [r, total] of totalled.entries()) scorer(name, totals).scoreRow(fresh[r].x, total);
      expectClose(
        totalled.flatMap(({ sums }) => [...sums]),
        scores,
      );
      const explained = fresh.map(({ x }) => explain(name, totals, x));
      expectClose(
        explained.flatMap((items) => times(CLASSES, (c) => sum(items.map((item) => item.contributions[c])))),
        scores,
      );
    }
  }

  test.each([1, 120])("%i rows score by the definition", (length) => {
    expectScoresOf(training.slice(0, length), count(training.slice(0, length)));
  });

  test.each([3, 40])("%i saved groups, with their classes in another order, merge into a refit", (groups) => {
    const shifted = training.map((row) => ({ ...row, y: (row.y + 1) % CLASSES }));
    const merged = statistic.empty(CLASSES);
    for (const part of countGroups(shifted, groups + 1, (r) => (r < 10 ? -1 : r % groups))) {
      statistic.merge(merged, reload(part), [3, 0, 1, 2]);
    }
    const refit = count(training.slice(10));
    expect(statistic.width(merged)).toBe(statistic.width(refit));
    expect(statistic.save(merged).levels).toEqual(statistic.save(refit).levels);
    expectScoresOf(training.slice(10), reload(merged));
  });

  test("training rows score as if left out", () => {
    const { scratch } = engine();
    const [totals, scoresOf, held] = [count(training), oracle(holds, training), training.slice(0, 25)];
    const expected = held.map(({ x }, r) => scoresOf(x, r));
    const single = onBlock(held, (batch, block, joint) => {
      const [read, shortcut] = [statistic.heldRows(batch, [totals]), estimate("single", totals).leaveOneOut()];
      for (const [r, { y, w }] of held.entries()) {
        expect(shortcut(read(block, r), y, w, joint.array.subarray(r * CLASSES))).toBe(true);
      }
    });
    const pairs = onBlock(held, (_, block, joint) => {
      const weights = scratch.floats(held.length);
      weights.array.set(held.map(({ w }) => w));
      scorer("pairs", totals).bindHeldOut()(block, stageInts(ints(held.map(({ y }) => y))), weights, joint);
    });
    expectClose(
      single,
      expected.flatMap((both) => both.single),
    );
    expectClose(
      pairs,
      expected.flatMap((both) => both.pairs),
    );
  });

  test("subtracting gives a refit, unless the rest might have finer cells or more pairs", () => {
    const whole = count(training);
    const rest = count(training.slice(4));
    const { levels, sizes } = statistic.save(whole);
    const lost = levels.some(Boolean) || sizes.some((size) => size > 32);
    expect(statistic.subtract(whole, rest) === "lost").toBe(lost);
    if (!lost) expectScoresOf(training.slice(0, 4), rest);
  });
});

const rowsOf = (...X) => X.map((x, r) => ({ x, y: r % 2, w: 1 }));

test("a merge into nothing is a copy", () => {
  const { count, statistic } = harness(["number", "categorical"]);
  const rows = rowsOf([1, "a"], [2, "b"], [2, "a"], [1, "a"]);
  const [part, merged] = [count(rows), statistic.empty(CLASSES)];
  for (const from of [part, part, count(rowsOf([3, "c"]))]) statistic.merge(merged, from, range(CLASSES));
  expect(statistic.save(merged)).toEqual(statistic.save(count([...rows, ...rows, ...rowsOf([3, "c"])])));
  expect(statistic.save(part)).toEqual(statistic.save(count(rows)));
});

test("held-out ratios multiply past the range of a number", () => {
  const holds = times(6, () => "number");
  const { count, scorer, onBlock } = harness(holds);
  const rows = times(3, (r) => ({ x: holds.map((_, j) => (r < 2 ? (r + j) % 2 : 0)), y: 0, w: r < 2 ? 1e100 : 1 }));
  const scores = onBlock(rows.slice(2), (_, block, joint) => {
    const weights = engine().scratch.floats(1);
    weights.array.fill(1);
    scorer("pairs", count(rows)).bindHeldOut()(block, stageInts(ints([0])), weights, joint);
  });
  expectClose(scores, oracle(holds, rows)(rows[2].x, 2).pairs);
});

test("cells that first appear in a later block are counted", () => {
  const { count, statistic } = harness(["number", "number"]);
  const { cells, counts } = statistic.save(count(rowsOf(...times(5000, (r) => [0, r < 4998 ? 1 : 2]))));
  expect([cells, counts]).toEqual([
    [0, 1, 2],
    [2500, 2500, 0, 0, 2499, 2499, 0, 0, 1, 1, 0, 0],
  ]);
});

test("a column that had no value merges into one that has a type", () => {
  const [early, late] = [harness(["number", undefined]), harness(["number", "categorical"])];
  const rows = rowsOf([1, null], [2, null], [1, "a"], [3, "b"]);
  const merged = early.count(rows.slice(0, 2));
  late.statistic.merge(merged, late.count(rows.slice(2)), range(CLASSES));
  expect(late.statistic.save(merged)).toEqual(late.statistic.save(late.count(rows)));
});

test("categories match as text, and booleans however they are spelt", () => {
  const { count, score, explain } = harness(["categorical", "categorical"]);
  const totals = count(rowsOf(["2", "True"], ["3", "False"], [2, "True"]));
  for (const name of ["single", "pairs"]) {
    expect(score(name, totals, rowsOf([2, true]))).toEqual(score(name, totals, rowsOf(["2", "True"])));
  }
  expect(explain("single", totals, [4, true])).toMatchObject([
    { name: "c0", value: 4, skipped: true },
    { name: "c1", value: true, skipped: false },
  ]);
  expect(explain("pairs", totals, [2, false])).toMatchObject([{ name: "c0 × c1", skipped: false }]);
});

test("each column with cells describes itself", () => {
  const { count, estimate } = harness([undefined, "number", "number", "categorical"]);
  const totals = count(rowsOf(...times(32, (r) => [null, 32 + r, r % 2, "a"])));
  expect(estimate("single", totals).describe()).toMatchObject([
    { feature: "c1", kind: "bins", values: [...times(15, (i) => `< ${34 + 2 * i}`), "≥ 62"] },
    { feature: "c2", kind: "bins", values: ["≤ 0", "> 0"], counts: floats([16, 0, 0, 0, 0, 16, 0, 0]) },
    { feature: "c3", kind: "categories", values: ["a"] },
  ]);
});

test("a number column refuses infinities and words", () => {
  const { count, score, explain } = harness(["categorical", "number"]);
  const totals = count(rowsOf(["a", 1]));
  for (const [value, problem] of [
    [-Infinity, "is not finite"],
    ["b", "is not a number"],
  ]) {
    const message = new RegExp(`column "c1": .* ${problem}`);
    expect(() => count(rowsOf(["a", 1], ["a", value]))).toThrow(message);
    expect(() => score("single", totals, rowsOf(["a", value]))).toThrow(message);
    expect(() => explain("single", totals, ["a", value])).toThrow(message);
  }
});

test("totals past the limit are refused, and a merge then changes nothing", () => {
  const { statistic, count } = harness(times(40, () => "number"));
  const many = count(rowsOf(...times(16, (r) => times(40, () => r))));
  const totals = statistic.empty(10_000);
  expect(() => statistic.merge(totals, many, range(CLASSES))).toThrow(/more than .* statistics/);
  expect(statistic.width(totals)).toBe(0);
});

test.each([
  ["sizes", [2, 2]],
  ["sizes", [1.5, 2.5, 0]],
  ["sizes", [2, 1, 1]],
  ["levels", [2099, 0, 0]],
  ["levels", [0, 1, 0]],
  ["cells", [2, 1, "a", "b"]],
  ["cells", [1, "2", "a", "b"]],
  ["cells", [1, 2, "a", "a"]],
  ["cells", [1, 2, "a", 3]],
  ["counts", times(16, () => 0)],
  ["pairs", times(16, () => -1)],
  ["pairs", []],
])("loading refuses the %s %j", (field, value) => {
  const { statistic, count } = harness(["number", "categorical", undefined]);
  const saved = statistic.save(count(rowsOf([1, "a"], [2, "b"])));
  expect(() => statistic.load({ ...saved, [field]: value }, CLASSES)).toThrow(`its ${field} field`);
});
