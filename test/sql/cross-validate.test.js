import { describe, expect, test, vi } from "vitest";
import { BernoulliNB, BlendNB, ComplementNB, crossValidate, GaussianNB, NaiveBayes, TextNB } from "../../src/index.js";
import { crossValidateSql } from "../../src/targets/sql/index.js";
import { Relation } from "../../src/targets/sql/source/relation.js";
import { foldsByRow } from "../../src/targets/sql/validation/folds.js";
import { generator, times } from "../support/data.js";
import { engines } from "../support/engines.js";
import { figuresOf, foldOf, groupedFiguresOf, splitsOf } from "../support/hash-folds.js";

const LABELS = ["it's", "b\\; --", "é"];
const WORDS = ["red", "green", "blue", "dark", "pale", "wide", "thin"];

function table(rows, classes) {
  const { uniform: random, below: pick } = generator(rows + classes);
  return times(rows, (r) => {
    const c = pick(classes);
    return {
      key: `k'é${r >> 1}`,
      size: pick(10) === 0 ? null : 1e9 + c + 3 * random(),
      spread: random() * (2 + c),
      calls: pick(3 + c),
      colour: pick(10) === 0 ? null : WORDS[c + pick(4)],
      note: times(1 + pick(4), () => WORDS[c + pick(5)]).join(" "),
      w: pick(4) / 2,
      y: LABELS[c],
    };
  });
}

const only = (rows, ...names) => rows.map((row) => Object.fromEntries(names.map((name) => [name, row[name]])));
const column = (rows, name) => rows.map((row) => row[name]);

describe.each(engines)("$dialect", ({ dialect, query, load }) => {
  const run = (model, from, options) => crossValidateSql(model, { query, dialect, from, target: "y", ...options });
  const failure = (...args) => run(...args).catch((error) => error);
  /** Spark takes seconds for each query, and these cases turn on nothing that is its own. */
  const brief = dialect === "spark";

  /** Validates in the engine and locally, on the same folds. */
  async function both(model, rows, { folds = 3, weight, X = (features) => features } = {}) {
    const names = Object.keys(rows[0]).filter((name) => !["key", "y", weight].includes(name));
    const result = await run(model, await load(rows), { folds, foldBy: "key", weight });
    const local = crossValidate(model, X(only(rows, ...names)), column(rows, "y"), {
      cv: splitsOf(rows.map(({ key }) => foldOf(key, folds))),
      sampleWeight: weight && column(rows, weight),
    });
    return { result, expected: groupedFiguresOf(local), local };
  }
  const matrix = (rows) => rows.map(Object.values);

  test("gives local validation's result for every type of column, with gaps and weights", async () => {
    const model = new NaiveBayes({ columns: { spread: "binned", calls: "poisson", note: "text" } });
    const { result, expected, local } = await both(model, table(300, 3), { weight: "w" });
    expect(result).toBeNear(expected, 1e-6);
    expect(Object.keys(result)).toEqual(Object.keys(local).filter((name) => name !== "outOfFold"));
    expect(result.settings).toEqual({ ...local.settings, cv: { splitter: "hash", folds: 3, foldBy: "key" } });
    expect(() => model.classes).toFailWith("NOT_FITTED");
  });

  test("gives the blend local validation's result, in as many queries whatever the folds", async () => {
    const rows = only(table(300, 3), "key", "spread", "calls", "colour", "y").map((row, r) => ({ ...row, key: r }));
    const [from, model] = [await load(rows), new BlendNB()];
    const result = await run(model, from, { folds: 4, foldBy: "key" });
    const groups = rows.map(({ key }) => foldOf(key, 4));
    const local = crossValidate(model, only(rows, "spread", "calls", "colour"), column(rows, "y"), {
      cv: { split: () => splitsOf(groups) },
      groups,
    });
    expect(result.logLoss).toBeCloseTo(local.logLoss, 2);
    expect(result.accuracy.mean).toBeCloseTo(local.accuracy.mean, 1);
    const queries = async (folds) => {
      const watched = vi.fn(query);
      await run(model, from, { folds, query: watched });
      return watched.mock.calls.length;
    };
    if (!brief) expect(await queries(8)).toBe(await queries(2));
  });

  test("ranks ties between two classes, and follows a threshold and a least confidence", async () => {
    const rows = only(table(200, 2), "key", "colour", "y").map((row, r) => ({
      ...row,
      key: r,
      y: row.y === LABELS[0],
    }));
    const model = new NaiveBayes().withDecision({ threshold: { true: 0.41 }, minConfidence: 0.57 });
    const { result, expected } = await both(model, rows);
    expect(result).toBeNear(expected);
    expect(result.answered.share).toBeGreaterThan(0);
    expect(result.answered.share).toBeLessThan(1);
  });

  test("survives an outlier, tiny probabilities and a class that a fold never sees", async () => {
    const rows = table(120, 2).map(({ key, spread }, r) => ({ key, x: spread + 14 * (r % 2), y: (r % 2) / 2 }));
    rows.push({ key: "far", x: 1e12, y: 0 }, { key: "alone", x: 7, y: 9 });
    const { result, expected } = await both(new GaussianNB({ varSmoothing: 1e-30 }), rows, { X: matrix });
    expect(result).toBeNear(expected, 1e-7);
    expect(result.warnings).toEqual([
      "1 class has fewer rows than the 3 folds: 9.",
      "1 class is absent from some fold's training rows, and cannot be predicted there: 9.",
    ]);
  });

  test.skipIf(brief)("reads two classes from one ranking where probabilities round to 1", async () => {
    const { normal } = generator(5);
    // Far-off rows of the wrong class, which only their tiny probability of the second class puts in order.
    const rows = times(600, (r) => ({ key: r, x: normal() + (r % 2 && r > 5 ? 14 : 0), y: r % 2 }));
    const wide = rows.map(({ key, x, y }) => ({ key, ...times(3, () => x), y }));
    const { result, expected } = await both(new GaussianNB(), wide, { X: matrix });
    expect(result).toBeNear(expected, 1e-7);
  });

  test.skipIf(brief).each([
    ["ComplementNB", new ComplementNB(), ["calls", "spread"], matrix],
    ["BernoulliNB", new BernoulliNB({ binarize: 1 }), ["calls", "spread"], matrix],
    ["priors", new GaussianNB({ priors: [0.7, 0.2, 0.1] }), ["calls", "spread"], matrix],
    [
      "each fold's own words",
      new TextNB({ ngramRange: [1, 2], minCount: 4 }),
      ["note"],
      (rows) => column(rows, "note"),
    ],
  ])("agrees under %s", async (_, model, names, X) => {
    const { result, expected } = await both(model, only(table(150, 3), "key", ...names, "y"), { folds: 5, X });
    expect(result).toBeNear(expected);
  });

  test.skipIf(brief)("keeps a class that has no weight, and leaves out folds that have no rows", async () => {
    const rows = only(table(90, 3), "key", "spread", "w", "y").map((row, r) => ({
      ...row,
      key: r % 4,
      w: row.y === LABELS[2] ? 0 : row.w,
    }));
    const { result, expected } = await both(new NaiveBayes(), rows, { folds: 10, weight: "w" });
    expect(result).toBeNear(expected);
    expect(result.warnings[0]).toBe("No row falls in 7 of the 10 folds, so there are 3.");
  });

  test.skipIf(brief)("takes weights that decay to nearly nothing, but not those that all do", async () => {
    const rows = only(table(150, 2), "key", "spread", "y").map((row, r) => ({ ...row, w: r % 3 ? 1 : 10 ** (-2 * r) }));
    const { result, expected } = await both(new NaiveBayes(), rows, { weight: "w" });
    expect(result).toBeNear(expected);
    const faint = await load(rows.map((row) => ({ ...row, w: 1e-200 })));
    expect(await failure(new NaiveBayes(), faint, { weight: "w", foldBy: "key" })).toFailWith("INVALID_DATA", /Scale/);
  });

  describe("without foldBy", () => {
    async function foldedRows(from, folds) {
      const options = { query, dialect, from, target: "y" };
      const { relation, fold } = await foldsByRow(await Relation.open(options), folds);
      return query(`SELECT source.*, ${fold} AS placed FROM ${relation.source} AS source`);
    }

    test("hashes whole rows, whatever their order", async () => {
      const rows = only(table(300, 2), "spread", "y");
      const result = await run(new NaiveBayes(), await load(rows), { folds: 3 });
      const placed = await foldedRows(await load(rows.toReversed()), 3);
      const cv = splitsOf(column(placed, "placed").map(Number));
      const local = crossValidate(new NaiveBayes(), only(placed, "spread"), column(placed, "y"), { cv });
      expect(result).toBeNear(figuresOf(local));
      expect(Math.min(...result.folds.map(({ testSize }) => testSize))).toBeGreaterThan(70);
    });

    test("deals the copies of a row round the folds", async () => {
      const rows = times(120, (r) => ({
        dealt: r % 2 ? "a" : null,
        other: r % 2 ? null : "a",
        y: r % 8 < 6 ? r % 2 : 1 - (r % 2),
      }));
      const { folds } = await run(new NaiveBayes({ columns: { dealt: "categorical" } }), await load(rows), {
        folds: 3,
      });
      expect(folds.map(({ testSize }) => testSize)).toEqual([40, 40, 40]);
      expect(new Set(folds.map(({ accuracy }) => accuracy)).size).toBe(1);
    });
  });

  test.skipIf(brief)("makes the same scans, and fetches no more rows, as the data grows", async () => {
    async function cost(rows, width, folds) {
      const { uniform: random } = generator(1);
      const from = await load(times(rows, (r) => ({ ...times(width, () => random()), y: r % 2 })));
      const counts = { scans: 0, rows: 0 };
      async function counting(sql) {
        const found = await query(sql);
        counts.scans += sql.split(from).length - 1;
        counts.rows = Math.max(counts.rows, found.length);
        return found;
      }
      await run(new GaussianNB(), from, { query: counting, folds });
      return counts;
    }
    const [small, wide, long] = [await cost(200, 2, 2), await cost(200, 20, 10), await cost(9000, 2, 2)];
    expect([wide.scans, long.scans]).toEqual([small.scans, small.scans]);
    // The sample in which leaks are looked for: 2,000 rows for each of the two folds to train on.
    expect(long.rows).toBe(4000);
  });

  test.skipIf(brief)("notices rows that change before they are scored", async () => {
    const from = await load(only(table(60, 2), "key", "spread", "y"));
    for (const change of [
      `UPDATE ${from} SET y = 'new' WHERE spread < 0.3`,
      `DELETE FROM ${from} WHERE spread > 1.7`,
    ]) {
      const changing = async (sql) =>
        sql.includes("GROUPING SETS") ? query(change).then(() => query(sql)) : query(sql);
      const error = await failure(new GaussianNB(), from, { query: changing, foldBy: "key", folds: 2 });
      expect(error).toFailWith("INVALID_DATA", /changed between two scans/);
    }
  });

  test.skipIf(brief)("refuses what gives no folds", async () => {
    const from = await load(times(20, (r) => ({ x: r, same: 1, gappy: r < 2 ? null : r, y: r % 2 })));
    const refused = (options, model = new NaiveBayes()) => failure(model, from, options);
    expect(await refused({ foldBy: "same" })).toFailWith("INVALID_DATA", /one fold.*"same" has too few values/);
    expect(await refused({ foldBy: "gappy" })).toFailWith("INVALID_DATA", /"gappy".*missing in 2 rows/);
    expect(await refused({ foldBy: "y" })).toFailWith("INVALID_OPTION", /another column than the target/);
    expect(await refused({ foldBy: "nope" })).toFailWith("INVALID_OPTION", /no column "nope"/);
    expect(await refused({ folds: 101 })).toFailWith("INVALID_OPTION", /from 2 to 100/);
    expect(await refused({ cv: 3 })).toFailWith("INVALID_OPTION", /no option "cv"/);
  });
});
