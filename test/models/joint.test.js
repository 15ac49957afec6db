// The blend's joint term alone, against its definition worked out from the rows.

import { describe, expect, test } from "vitest";
import { readMatrix } from "../../src/data/matrix.js";
import { invertFactor } from "../../src/engine/matrices/matrices.js";
import { Classifier } from "../../src/models/classifier.js";
import { Itemized } from "../../src/models/explain.js";
import { Terms } from "../../src/models/terms.js";
import { jointTerm } from "../../src/terms/covariance/term.js";
import { RunningTotal } from "../../src/terms/scorer.js";
import { scoreMembers } from "../../src/terms/scoring/members.js";
import { generator, times } from "../support/data.js";
import { floats, ints, matrix, sum, withGaps } from "../support/kernels.js";

const has = (x) => !Number.isNaN(x);

/** Correlated columns of unlike units. The last class has no rows. */
function sample({ rows = 60, cols = 5, classes = 4, gaps = false, weighted = false, seed = 1 } = {}) {
  const random = generator(seed);
  const y = times(rows, (r) => r % (classes - 1));
  const shared = times(rows, random.normal);
  const X = matrix(rows, cols, (r, j) => (shared[r] * (y[r] - 1) + random.normal() + y[r]) * 3 ** (j % 5));
  const w = weighted ? y.map(() => 0.2 + 3 * random.uniform()) : undefined;
  return { X: gaps ? withGaps(X, random) : X, y, w, classes };
}

const edited = (data, edit) => ({ ...data, X: data.X.map((row, r) => row.map((x, j) => edit(x, r, j))) });
const termsOf = (ids) =>
  Terms.of(
    jointTerm(
      ids.map((id) => `c${id}`),
      ids,
    ),
  );
const termsFor = (X) => termsOf([...X[0].keys()]);
const encode = (terms, X) => terms.encode({ data: { ...readMatrix(X), names: terms.list[0].names }, rows: X.length });

/** A summary for each group. */
function count({ X, y, w, classes }, groups = 1, groupOf = () => 0, terms = termsFor(X)) {
  const ofRow = ints(y.map((c, r) => (groupOf(r) < 0 ? -1 : groupOf(r) * classes + c)));
  return terms.accumulate(encode(terms, X), { groups, classes, ofRow, weights: w && floats(w) });
}

const classifierOf = (data, summary = count(data)[0]) =>
  new Classifier({ settings: {} }, termsFor(data.X), [...summary.weights.keys()], summary);

/** By the block scorer. With `learned`, the rows are taken out. */
function scores(model, { X, y, w, classes }, learned = false) {
  const batch = encode(model.terms, X);
  const all = [];
  const strata = { groups: 1, classes, ofRow: ints(y), weights: w && floats(w) };
  const bind = () => model.bindMembers(batch, learned);
  scoreMembers(batch, strata, bind, (_own, _weight, row) => all.push([...row]));
  return all;
}

function scoreRow(model, row) {
  const total = new RunningTotal(new Float64Array(model.labels.length));
  model.scoreRow(floats(row), total);
  return total.sums;
}

/** By Gaussian elimination: z' inverse(S) z, and the log determinant. */
function solve(S, z) {
  const rows = S.map((row, j) => [...row, z[j]]);
  for (const [j, pivot] of rows.entries()) {
    for (let i = j + 1; i < rows.length; i++) rows[i] = rows[i].map((x, k, row) => x - (row[j] / pivot[j]) * pivot[k]);
  }
  return [sum(rows.map((row, j) => row.at(-1) ** 2 / row[j])), sum(rows.map((row, j) => Math.log(row[j])))];
}

function textbook({ X, y, w = y.map(() => 1), classes }, learned = false) {
  const total = (of, c) => sum(y.map((own, r) => ((c ?? own) === own && has(of(r)) ? w[r] * of(r) : 0)));
  const mean = (of, c) => total(of, c) / total((r) => 1 + 0 * of(r), c);
  const columns = [...X[0].keys()]
    .map((j) => X.map((row) => row[j]))
    .filter((column) => new Set(column.filter(has)).size > 1)
    .map((column) => column.map((x) => x - column.find(has)))
    .map((column) => column.map((x) => x - mean((r) => column[r])))
    .map((column) => column.map((x) => x / Math.sqrt(mean((r) => column[r] ** 2))));
  const d = columns.length;
  const means = matrix(classes, d, (c, j) => mean((r) => columns[j][r], c) || 0);
  const within = columns.map((column, j) => mean((r) => (column[r] - means[y[r]][j]) ** 2));
  const byClass = times(classes, (c) => {
    const z = (r, j) => columns[j][r] - means[c][j] || 0;
    const roots = columns.map((column) => Math.sqrt(total((r) => 1 + 0 * column[r], c) + d));
    const S = matrix(d, d, (j, k) => {
      const products = total((r) => z(r, j) * z(r, k), c);
      return (products + (j === k) * d * within[j]) / (roots[j] * roots[k]) + (j === k) * 0.01;
    });
    return X.map((_, r) => {
      const p = columns.filter((column) => has(column[r])).length;
      let [q, logDet] = solve(
        S,
        times(d, (j) => z(r, j)),
      );
      logDet *= p / d;
      if (learned && y[r] === c) {
        const n = total(() => 1, c);
        const [k, h] = [n / (n - w[r]), n + d];
        const u = Math.max(1 - (w[r] * k * q) / h, 1e-6);
        q *= (k * k * (h - w[r])) / h / u;
        logDet += Math.log(u) + p * Math.log(h / (h - w[r]));
      }
      return -0.5 * logDet - 0.5 * (8 + p) * Math.log1p(q / 8);
    });
  });
  return matrix(X.length, classes, (r, c) => byClass[c][r]);
}

const gappy = sample({ gaps: true, weighted: true });
const CASES = {
  "complete rows": sample(),
  weights: sample({ weighted: true }),
  "gaps and weights": gappy,
  "gaps in one class": edited(sample(), (x, r, j) => (r % 6 === 0 && j === r % 5 ? Number.NaN : x)),
  "one column": sample({ cols: 1, gaps: true }),
  "more columns than rows": sample({ rows: 9, cols: 14 }),
  "duplicate columns": edited(gappy, (x, r, j) => (j === 3 ? gappy.X[r][0] : x)),
  "a constant column": edited(gappy, (x, _, j) => (j === 1 ? 0.1 : x)),
  "a column of gaps": edited(gappy, (x, _, j) => (j === 0 ? Number.NaN : x)),
  "a class with no value in a column": edited(gappy, (x, r, j) => (j === 2 && r % 3 === 1 ? Number.NaN : x)),
  "an outlier": edited(gappy, (x, r, j) => (r === 0 && j === 2 ? 1e12 : x)),
};

describe.each(Object.entries(CASES))("with %s", (_, data) => {
  const expected = textbook(data);

  test("blocks, single rows and held-out rows score as defined", () => {
    const model = classifierOf(data);
    expect(scores(model, data)).toBeNear(expected);
    expect(data.X.map((row) => scoreRow(model, row))).toBeNear(expected);
    expect(scores(model, data, true)).toBeNear(textbook(data, true));
  });

  test("saved parts merge to the whole, with their classes in another order", () => {
    const terms = termsFor(data.X);
    const [{ save, load }] = terms.algebras;
    const whole = terms.empty(data.classes);
    const reversed = { ...data, y: data.y.map((c) => 3 - c) };
    for (const { weights, totals } of count(reversed, 7, (r) => r % 7)) {
      const copy = load(JSON.parse(JSON.stringify(save(totals[0]))), data.classes);
      terms.merge(whole, { weights, totals: [copy] }, [3, 2, 1, 0]);
    }
    expect(scores(classifierOf(data, whole), data)).toBeNear(expected);
  });
});

describe("co-moments", () => {
  test.each([false, true])("keep their digits at an offset of 1e9, with gaps = %s", (gaps) => {
    const near = edited(sample({ gaps, rows: 300 }), (x) => Math.round(x * 1024) / 1024);
    const terms = termsFor(near.X);
    const far = terms.empty(near.classes);
    const moved = edited(near, (x) => x + 1e9);
    for (const part of count(moved, 20, (r) => r % 20)) terms.merge(far, part);
    const squares = ({ totals }) => totals[0].byClass.slice(0, 3).map(({ products }) => products);
    expect(squares(far)).toBeNear(squares(count(near)[0]), gaps ? 1e-5 : 1e-11);
    expect(scores(classifierOf(moved, far), moved)).toBeNear(textbook(near), 1e-6);
  });

  test("align by id with totals that lack some columns", () => {
    const ids = [1, 3, 4];
    const data = edited(sample(), (x, r, j) => (r < 30 && !ids.includes(j) ? Number.NaN : x));
    const narrow = { ...data, X: data.X.map((row) => ids.map((j) => row[j])) };
    const [whole] = count(data, 1, (r) => (r < 30 ? -1 : 0));
    termsFor(data.X).merge(whole, count(narrow, 1, (r) => (r < 30 ? 0 : -1), termsOf(ids))[0]);
    expect(scores(classifierOf(data, whole), data)).toBeNear(textbook(data));
  });

  test("subtract, down to an empty column and an empty class", () => {
    const removed = (r) => r < 12 || r % 3 === 2;
    const data = edited(sample({ gaps: true }), (x, r, j) => (j === 1 && r >= 12 ? Number.NaN : x));
    const [rest, part] = count(data, 2, (r) => Number(removed(r)));
    expect(termsFor(data.X).subtract(count(data)[0], part)).toBe("rounded");
    expect(scores(classifierOf(data, part), data)).toBeNear(scores(classifierOf(data, rest), data));
  });

  test("are lost by subtracting an outlier", () => {
    const data = CASES["an outlier"];
    const [part] = count(data, 1, (r) => (r < 6 ? 0 : -1));
    expect(termsFor(data.X).subtract(count(data)[0], part)).toBe("lost");
  });

  test.each([
    ["ids", (ids) => ids.with(0, 9)],
    ["widths", (widths) => widths.with(0, 2)],
    ["centres", (centres) => centres.with(0, 1e200)],
    ["counts", (counts) => counts.with(1, 3)],
    ["sums", (sums) => sums.slice(1)],
    ["products", (products) => products.with(2, -1)],
  ])("refuse damaged %s", (field, damage) => {
    const data = sample();
    const [{ save, load }] = termsFor(data.X).algebras;
    const saved = save(count(data)[0].totals[0]);
    expect(() => load({ ...saved, [field]: damage(saved[field]) }, 4)).toFailWith("INVALID_MODEL", new RegExp(field));
  });

  test("refuse too many classes for their columns, and a variance that overflows", () => {
    const wide = { X: matrix(1, 128, () => 1), y: [0], classes: 10_000 };
    expect(() => count(wide)).toFailWith("LIMIT_EXCEEDED");
    const far = { X: matrix(2, 2, (r, j) => r * j * 1e150), y: [0, 1], w: [1e100, 1e100], classes: 2 };
    expect(() => termsFor(far.X).check(count(far)[0])).toFailWith("INVALID_DATA", /"c1" overflows/);
  });
});

describe("the joint term", () => {
  test("scores a class's only row, held out, as a class with no rows does", () => {
    const data = sample({ rows: 5 });
    const lone = scores(classifierOf(data), data, true)[2];
    expect(lone[2]).toBeNear(lone[3]);
  });

  test("is finite with 1,000 classes, and for a far-off row", () => {
    const data = sample({ rows: 1200, cols: 3, classes: 1000, gaps: true });
    const model = classifierOf(data);
    const some = { ...data, X: data.X.slice(190, 210), y: data.y.slice(190, 210) };
    const all = [...scores(model, some, true).flat(), ...scoreRow(model, [1e12, -1e12, 0])];
    expect(all.filter(Number.isFinite)).toHaveLength(21_000);
  });

  test("is one feature of an explanation, skipped if no column says anything", () => {
    const explain = (data) => {
      const items = new Itemized(data.classes);
      classifierOf(data).scoreRow(floats(data.X[0]), items);
      return items.contributions();
    };
    const feature = { name: "(joint)", value: null };
    expect(explain(sample())).toBeNear([{ ...feature, skipped: false, contributions: textbook(sample())[0] }]);
    const constant = edited(sample(), () => 2);
    expect(explain(constant)).toEqual([{ ...feature, skipped: true, contributions: [0, 0, 0, 0] }]);
    expect(new Set(scores(classifierOf(constant), constant, true).flat())).toEqual(new Set([0]));
  });

  test.each([
    [Infinity, 2],
    [-1e200, 2],
    [Infinity, 1],
  ])("refuses %d in column %i by its place", (value, column) => {
    const data = CASES["a constant column"];
    const spoilt = edited(data, (x, r, j) => (r === 7 && j === column ? value : x));
    const where = new RegExp(`^Row 7, column "c${column}": .* too large`);
    expect(() => count(spoilt)).toFailWith("INVALID_DATA", where);
    expect(() => scores(classifierOf(data), spoilt)).toFailWith("INVALID_DATA", where);
    expect(() => scoreRow(classifierOf(data), spoilt.X[7])).toFailWith("INVALID_DATA", new RegExp(`"c${column}"`));
  });

  test("takes a column that spoils the factorisation to be independent", () => {
    const lower = floats([4, 7, 9]);
    expect(invertFactor(lower, 2, 0.005)).toBeNear(Math.log(36));
    expect(lower).toBeNear([1 / 2, 0, 1 / 3]);
  });
});
