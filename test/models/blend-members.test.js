// Each of the blend's members alone, against its definition.

import { describe, expect, test } from "vitest";
import { BlendNB, loadModel } from "../../src/index.js";
import { bindMembers } from "../../src/models/held-out.js";
import { scoreMembers } from "../../src/terms/scoring/members.js";
import * as textbook from "../support/blend-textbook.js";
import { generator, times } from "../support/data.js";
import { floats, ints, sum } from "../support/kernels.js";

const recordsOf = (rows) => rows.map(({ x }) => Object.fromEntries(x.map((value, j) => [`c${j}`, value])));
const argumentsOf = (rows) => [recordsOf(rows), rows.map(({ y }) => y), { sampleWeight: rows.map(({ w }) => w) }];
const blendOf = (rows) => new BlendNB().fit(...argumentsOf(rows));

/** What all classes share changes no probability. */
const levelled = (byClass) => Array.from(byClass, (score) => score - byClass[0]);

/** By row, one member's scores. Rows that were `learned` are left out. */
function scoresOf({ fitted }, member, rows, learned = false) {
  const batch = fitted.encode(recordsOf(rows));
  const { length: classes } = fitted.labels;
  const m = fitted.terms.members.findIndex(({ name }) => name === member);
  const strata = { groups: 1, classes, ofRow: ints(rows.map(({ y }) => y)), weights: floats(rows.map(({ w }) => w)) };
  const all = [];
  const bind = () => bindMembers(fitted.classifier, batch, learned);
  scoreMembers(batch, strata, bind, (scores) => all.push(levelled(scores.subarray(m * classes, (m + 1) * classes))));
  return all;
}

// A column is a function of the draws, the class, and a number that the row's columns share.
const normal = (unit) => (random, c, shared) => (shared * (c - 1) + random.normal() + c) * unit;
const digit = (random, c) => random.below(3 + c) - 2;
const category = (size) => (random, c) => `k${random.below(size - (c === 0))}`;
const gappy = (column) => (random, c, shared) => (random.below(5 + c) === 0 ? null : column(random, c, shared));
const MIXED = [normal(1), category(3), digit, normal(81), category(9)];

const ALL = Object.keys(textbook);
const OF_CELLS = ["single", "pairs", "additive"];
const TABLES = [
  ["complete rows", MIXED],
  ["gaps", MIXED.map(gappy)],
  ["gaps in some columns", [gappy(digit), category(3), normal(1), gappy(category(2))]],
  ["one column", [gappy(normal(1))]],
  ["duplicate columns", [(_, c, shared) => shared + c, digit, (_, c, shared) => shared + c]],
  ["empty and constant columns", [() => null, () => 7, digit, gappy(() => 0.5), () => "a", gappy(digit)]],
  ["a class with no value in a column", [digit, (random, c) => (c === 1 ? null : random.normal())]],
  ["an outlier", [(random) => (random.below(40) === 0 ? 1e12 : random.uniform()), digit]],
  ["32 and 33 categories", [(_, __, ___, r) => `k${r % 32}`, digit, (_, __, ___, r) => `k${r % 33}`, category(2)]],
  ["one block of 32", times(32, () => (random) => random.below(2)), OF_CELLS],
  ["two blocks of 33", times(33, () => (random) => random.below(2))],
  ["subnormals", [(random) => (random.below(61) - 30) * 5e-324, (random) => random.pick([0, -0, 5e-324])], OF_CELLS],
  ["every magnitude", [(random) => random.pick([-1, 0, 1]) * 2 ** (random.below(1300) - 1074), digit], OF_CELLS],
];

function draw(columns, length, seed) {
  const random = generator(seed);
  return times(length, (r) => {
    const [y, shared] = [r % 3, random.normal()];
    return { x: columns.map((column) => column(random, y, shared, r)), y, w: random.pick([1, 1, 0.25, 3]) };
  });
}

describe.each(TABLES.map(([name, columns, members = ALL]) => [name, columns, members]))("%s", (_, columns, members) => {
  const training = draw(columns, 90, 1);
  // Some of these have a gap, or a category, that training never had.
  const odd = (value, r, j) => (r % 4 !== j ? value : typeof value === "string" && r > 3 ? "new" : null);
  const fresh = draw(columns, 8, 2).map((row, r) => ({ ...row, x: row.x.map((value, j) => odd(value, r, j)) }));

  test.each(members)("%s scores new rows, and rows that are left out, by its definition", (member) => {
    const [model, defined, held] = [blendOf(training), textbook[member](training), training.slice(0, 6)];
    expect(scoresOf(model, member, fresh)).toBeNear(fresh.map(({ x }) => levelled(defined(x))));
    expect(scoresOf(model, member, held, true)).toBeNear(held.map(({ x }, r) => levelled(defined(x, r))));
  });

  test("saved shards, which each lack some classes, merge into the same members", () => {
    const shards = times(4, (s) => training.filter(({ y }, r) => (y === 2 ? s === 0 : 1 + ((r % 7) % 3) === s)));
    const merged = shards.map((rows) => loadModel(JSON.stringify(blendOf(rows)))).reduce((a, b) => a.merge(b));
    const whole = blendOf(training);
    for (const member of members) expect(scoresOf(merged, member, fresh)).toBeNear(scoresOf(whole, member, fresh));
  });

  test.runIf(members === ALL)("a row's score is its members' by the weights for rows with a gap, or without", () => {
    const model = blendOf(training);
    const { calibration } = model.toJSON();
    const defined = calibration.members.map((member) => textbook[member](training));
    const hasGap = (x) => x.some((value, j) => value === null && training.some((row) => row.x[j] !== null));
    const rows = [...fresh, ...training.slice(0, 2)];
    const expected = rows.map(({ x }) => {
      const { weights, offsets } = hasGap(x) ? calibration.gaps : calibration;
      const scores = defined.map((score) => score(x));
      const weighed = (c) => sum(weights.map((weight, m) => weight * scores[m][c]));
      return levelled(model.classPrior.map((prior, c) => Math.log(prior) + offsets[c] + weighed(c)));
    });
    expect(model.predictJointLogProba(recordsOf(rows)).toArray().map(levelled)).toBeNear(expected);
    expect(recordsOf(rows).map((row) => model.predictProbaOne(row))).toBeNear(model.predictProba(recordsOf(rows)));
  });
});

test("ratios that are left out multiply past the range of a number", () => {
  const rows = times(4, (r) => ({
    x: times(6, (j) => (r < 2 ? (r + j) % 2 : 0)),
    y: Number(r === 3),
    w: r < 2 ? 1e100 : 1,
  }));
  expect(scoresOf(blendOf(rows), "pairs", [rows[2]], true)).toBeNear([levelled(textbook.pairs(rows)(rows[2].x, 2))]);
});

test.each([false, true])("shards keep their digits at an offset of 1e9, with gaps = %s", (gaps) => {
  const rounded = (random, c, shared) => Math.round(normal(1024)(random, c, shared)) / 1024;
  const near = draw(
    times(4, () => (gaps ? gappy(rounded) : rounded)),
    300,
    3,
  );
  const far = near.map((row) => ({ ...row, x: row.x.map((value) => (value === null ? null : value + 1e9)) }));
  const merged = times(10, (s) => blendOf(far.slice(30 * s, 30 * s + 30))).reduce((a, b) => a.merge(b));
  for (const member of ["linear", "joint"]) {
    const defined = textbook[member](near);
    const expected = near.slice(0, 9).map(({ x }) => levelled(defined(x)));
    expect(scoresOf(merged, member, far.slice(0, 9))).toBeNear(expected, 1e-5);
  }
});

test("unlearning leaves the members of the other rows, down to an empty column and an empty class", () => {
  const rows = draw(
    [gappy(digit), gappy(category(3)), digit, (random, _, __, r) => (r < 12 ? random.below(3) : null)],
    90,
    4,
  );
  const isGone = ({ y }, r) => r < 12 || y === 2;
  const rest = rows.filter((row, r) => !isGone(row, r));
  const model = blendOf(rows).unlearn(...argumentsOf(rows.filter(isGone)));
  for (const member of ALL) {
    const defined = textbook[member](rest);
    expect(scoresOf(model, member, rest.slice(0, 6))).toBeNear(rest.slice(0, 6).map(({ x }) => levelled(defined(x))));
  }
});
