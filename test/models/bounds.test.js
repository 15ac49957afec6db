// Each comparison that decides an answer, tried just below its bound, at it, and just above it.

import { describe, expect, test } from "vitest";
import { BernoulliNB, BlendNB, crossValidate, GaussianNB, NaiveBayes, TextNB } from "../../src/index.js";
import { sampleOf } from "../../src/models/calibration/sampling.js";
import { times } from "../support/data.js";

/** A positive number, between the doubles on either side of it. */
function around(x) {
  const [bits] = new BigInt64Array(Float64Array.of(x).buffer);
  return Array.from(new Float64Array(BigInt64Array.of(bits - 1n, bits, bits + 1n).buffer));
}

describe("a decision", () => {
  // Every class has the same mean and variance, so each has a probability of exactly 1/4.
  const X = times(8, (r) => [r % 2]);
  const y = times(8, (r) => "abcd"[r >> 1]);
  const model = new GaussianNB().fit(X, y);
  const row = [0.5];

  test("picks the class whose probability reaches its threshold", () => {
    const answers = around(0.25).map((c) => {
      const decided = model.withDecision({ threshold: { c } });
      return [decided.predict([row])[0], decided.predictOne(row), decided.explain(row).predicted].join("");
    });
    expect(answers).toEqual(["ccc", "ccc", "aaa"]);
  });

  test("picks the first of the rest when they tie", () => {
    expect(model.withDecision({ threshold: { a: 0.5 } }).predict([row])).toEqual(["b"]);
  });

  test("answers when the probability reaches minConfidence", () => {
    const decided = around(0.25).map((minConfidence) => model.withDecision({ minConfidence }));
    expect(decided.map((each) => each.decide([row])[0])).toEqual(["a", "a", null]);
  });

  test("has the same bounds in validation", () => {
    const cv = [{ train: times(8, (r) => r), test: [8] }];
    const run = (options) => crossValidate(new GaussianNB(), [...X, row], [...y, "c"], { cv, ...options });
    expect(around(0.25).map((c) => run({ threshold: { c } }).accuracy.mean)).toEqual([1, 1, 0]);
    expect(around(0.25).map((minConfidence) => run({ minConfidence }).answered.share)).toEqual([1, 1, 0]);
  });
});

describe.each([
  ["dense", (values) => values.map((x) => [x])],
  [
    "sparse",
    (values) => ({
      data: Float64Array.from(values),
      indices: new Int32Array(values.length),
      indptr: Int32Array.from(times(values.length + 1, (r) => r)),
      rows: values.length,
      cols: 1,
    }),
  ],
])("binarize takes only a value above it as present, in %s rows", (_, rowsOf) => {
  const values = around(2.5);

  test("when counting", () => {
    const presence = (binarize, cells) =>
      new BernoulliNB({ binarize }).fit(rowsOf(cells), [0, 1, 2]).toJSON().statistics;
    expect(presence(2.5, values)).toEqual(presence(null, [0, 0, 1]));
  });

  test("when scoring", () => {
    const model = new BernoulliNB({ binarize: 2.5 }).fit([[0], [9]], ["absent", "present"]);
    const expected = ["absent", "absent", "present"];
    expect(model.predict(rowsOf(values))).toEqual(expected);
    // With nothing below the bound, no entry sends the block down the slower path.
    expect(model.predict(rowsOf(values.slice(1)))).toEqual(expected.slice(1));
    expect(values.map((x) => model.predictOne([x]))).toEqual(expected);
  });
});

test.each([
  ["NaiveBayes", new NaiveBayes({ numeric: "binned", bins: 2 })],
  ["BlendNB", new BlendNB()],
])("a value at an edge is in the lower bin of %s", (_, blank) => {
  const rows = (values) => values.map((x) => ({ x }));
  const model = blank.fit(
    rows(times(40, (r) => 1 + 4 * (r % 2))),
    times(40, (r) => r % 2),
  );
  const values = rows(around(1));
  // The blend also has members that are smooth in the value, so the test is of where its probability jumps.
  const jumps = (p) => [1, 2].map((i) => Math.abs(p[i][1] - p[i - 1][1]) > 1e-9 * p[i][1]);
  expect(jumps(model.predictProba(values).toArray())).toEqual([false, true]);
  expect(jumps(values.map((row) => model.predictProbaOne(row)))).toEqual([false, true]);
});

describe("the words that a model keeps", () => {
  const documents = ["once twice thrice", "twice thrice thrice"];
  const kept = (options) => new TextNB(options).fit(documents, [0, 1]).prune().toJSON().statistics[0].keys;

  test("are those seen at least minCount times", () => {
    expect(kept({ minCount: 2 })).toEqual(["twice", "thrice"]);
  });

  test("are at most maxFeatures", () => {
    expect([2, 3, 4].map((maxFeatures) => kept({ maxFeatures }).length)).toEqual([2, 3, 3]);
  });
});

describe("a calibration's sample", () => {
  const sizesOf = (codes) => times(2, (c) => sampleOf(Int32Array.from(codes), 2).filter((code) => code === c).length);

  test("has every one of 2,000 rows, and no row that is not trained on", () => {
    expect(sizesOf([-1, ...times(2000, (r) => r % 2)])).toEqual([1000, 1000]);
    expect(sizesOf(times(4000, (r) => r % 2))).toBeNear([1000, 1000], 0.003);
  });

  test("has the whole of a rare class, up to its share of 1,000 rows", () => {
    const sampled = (rare) => sizesOf(times(20_000, (r) => Number(r < rare)))[1];
    expect([sampled(1), sampled(500)]).toEqual([1, 500]);
    expect(sampled(1000)).toBeNear(500, 0.005);
  });
});
