// Each comparison that SQL makes, at its bound and at the doubles on either side.

import { describe, expect, test } from "vitest";
import { BernoulliNB, BlendNB, CategoricalNB, GaussianNB, NaiveBayes } from "../../src/index.js";
import { crossValidateSql, fitSql } from "../../src/targets/sql/index.js";
import { around, times } from "../support/data.js";
import { engines } from "../support/engines.js";
import { expectAgreement, loadRows, scored } from "../support/scoring.js";

const [BELOW_HALF, HALF, ABOVE_HALF] = around(0.5);

describe.each(engines)("$dialect", (engine) => {
  const { dialect, query, load } = engine;
  const predictedFor = async (model, X) =>
    (await scored(engine, model, await loadRows(engine, X))).map((row) => row.predicted);

  describe("a probability of exactly one half", () => {
    const even = (decision) => new GaussianNB().fit([[-1], [1]], ["a", "b"]).withDecision(decision);

    test.each([
      [BELOW_HALF, "a"],
      [HALF, "a"],
      [ABOVE_HALF, null],
    ])("under the least confidence %d predicts %s", async (minConfidence, label) => {
      expect(await predictedFor(even({ minConfidence }), [[0]])).toEqual([label]);
    });

    test.each([
      [BELOW_HALF, "b"],
      [HALF, "b"],
      [ABOVE_HALF, "a"],
    ])("under the threshold %d for b predicts %s", async (b, label) => {
      expect(await predictedFor(even({ threshold: { b } }), [[0]])).toEqual([label]);
    });

    test.each([
      [BELOW_HALF, 1],
      [HALF, 1],
      [ABOVE_HALF, 0],
    ])("in validation under the least confidence %d answers a share of %d", async (minConfidence, share) => {
      const from = await load(times(40, (r) => ({ key: r, code: 0, y: r % 2 })));
      const model = new CategoricalNB({ fitPrior: false }).withDecision({ minConfidence });
      const result = await crossValidateSql(model, { query, dialect, from, target: "y", foldBy: "key", folds: 2 });
      expect(result.answered.share).toBe(share);
    });
  });

  describe("a cell that equals binarize is absent", () => {
    test("in scoring", async () => {
      // A skipped cell would get the prior's class, which is "present".
      const model = new BernoulliNB({ binarize: 0.1 }).fit(
        [[0], [0], [1], [1], [1]],
        ["absent", "absent", "present", "present", "present"],
      );
      const X = around(0.1).map((x) => [x]);
      expect(await predictedFor(model, X)).toEqual(["absent", "absent", "present"]);
    });

    test("in counting", async () => {
      const from = await load(around(0.1).map((x, y) => ({ x, y })));
      const model = await fitSql(new BernoulliNB({ binarize: 0.1 }), { query, dialect, from, target: "y" });
      // With one row in each class, a class has the chance 2/3 of what its row had, and 1/3 of the opposite.
      expect(model.predictProbaOne([1])).toBeNear([0.25, 0.25, 0.5]);
    });
  });

  describe("a cell at the edge of a bin falls where the model puts it", () => {
    const rows = times(40, (r) => ({ x: (r - 20) / 4, few: 1 + (r % 3) }));
    const y = times(40, (r) => r % 7 < 3);
    const near = times(100, (r) => (r - 50) / 8).flatMap((x) => around(x).map((x) => ({ x, few: x })));

    test.each([
      ["binned", new NaiveBayes({ numeric: "binned" })],
      ["blend", new BlendNB()],
    ])("in scoring: %s", (_, model) => expectAgreement(engine, model.fit(rows, y), near));

    test("in counting the blend's cells", async () => {
      const from = await load(rows.map((row, r) => ({ ...row, y: y[r] })));
      const model = await fitSql(new BlendNB(), { query, dialect, from, target: "y" });
      expect(model.predictProba(near).data).toBeNear(new BlendNB().fit(rows, y).predictProba(near).data, 1e-6);
    });
  });

  test("the last code counts, and the next is skipped", async () => {
    const model = new CategoricalNB().fit([[0], [0], [0], [2], [2]], ["a", "a", "a", "b", "b"]);
    expect(await predictedFor(model, [[2], [3]])).toEqual(["b", "a"]);
  });
});
