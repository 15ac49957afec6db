import { describe, expect, test } from "vitest";
import {
  CategoricalNB,
  crossValidate,
  GaussianNB,
  leaveOneOut,
  loadModel,
  NaiveBayes,
  stratifiedKFold,
  TextNB,
} from "../../src/index.js";
import { example, generator, times } from "../support/data.js";

const { X, y } = example("iris");
const reopened = (model, options) => loadModel(JSON.stringify(model), options);
const named = (model, row) => model.explain(row).features.map(({ name }) => name);

describe("NaiveBayes", () => {
  test("is the product of its columns' models, with the prior counted once", () => {
    const codes = X.map((row) => [Math.floor(row[3])]);
    const records = X.map((row, r) => ({ length: row[0], width: `w${codes[r]}` }));
    const lengths = X.map((row) => [row[0]]);
    const a = new GaussianNB({ varSmoothing: 1e-3 }).fit(lengths, y).predictJointLogProba(lengths).data;
    const b = new CategoricalNB().fit(codes, y).predictJointLogProba(codes).data;
    expect(new NaiveBayes().fit(records, y).predictJointLogProba(records).data).toBeNear(
      a.map((value, i) => value + b[i] + Math.log(3)),
    );
  });

  test("is not swamped by a column of timestamps", () => {
    const random = generator(1);
    const stamped = X.map((row) => [...row, 1.7e9 + random.below(3e7)]);
    const cv = stratifiedKFold(10, { seed: 0 });
    expect(crossValidate(new GaussianNB(), stamped, y, { cv }).accuracy.mean).toBeLessThan(0.5);
    expect(
      crossValidate(
        new NaiveBayes(),
        stamped.map((row) => ({ ...row })),
        y,
        { cv },
      ).accuracy.mean,
    ).toBeGreaterThan(0.94);
  });

  test("skips missing cells, unseen values and extra columns", () => {
    const model = new NaiveBayes().fit(
      [
        { a: "x", n: 1 },
        { a: "y", n: 2 },
        { a: "y", n: 4 },
      ],
      [true, false, false],
    );
    expect(model.predictProbaOne({ a: "new", extra: 5 })).toBeNear([2 / 3, 1 / 3]);
    expect(model.explain({ a: "new" }).features.map(({ skipped }) => skipped)).toEqual([true, true]);
    expect(reopened(model).classes).toEqual([false, true]);
  });

  test("refuses a value of another type than the column's first", () => {
    expect(() => new NaiveBayes().fit([{ a: 1 }, { a: "x" }], [1, 2])).toFailWith("INVALID_DATA", /Row 1, column "a"/);
    expect(() => new NaiveBayes().fit([{ a: "x" }], [1]).partialFit([{ a: 1 }], [2])).toFailWith("INVALID_DATA", /"a"/);
  });

  test("cuts bins of equal frequency, closed on the right", () => {
    const rows = times(8, (i) => ({ x: i + 1 }));
    const model = new NaiveBayes({ numeric: "binned", bins: 4, alpha: 0 }).fit(rows, [..."aabbccdd"]);
    expect(model.predict([-99, 2, 2.01, 4, 6, 6.01, 99].map((x) => ({ x }))).join("")).toBe("aabbcdd");
  });

  test("bins alike however a column of many values is batched or held out", () => {
    const random = generator(2);
    const labels = times(6000, () => random.below(2));
    const rows = labels.map((c) => ({ x: random.normal() + c }));
    const trained = (from, to) =>
      new NaiveBayes({ numeric: "binned" }).fit(rows.slice(from, to), labels.slice(from, to));
    expect(trained(5000).merge(trained(0, 5000)).predictProba(rows)).toBeNear(trained().predictProba(rows));
    const { probabilities } = crossValidate(new NaiveBayes({ numeric: "binned" }), rows, labels, {
      cv: leaveOneOut(),
    }).outOfFold;
    expect(probabilities.row(0)).toBeNear(trained(1).predictProbaOne(rows[0]));
  });
});

test("a label, column or word may be called constructor or __proto__", () => {
  const labels = ["constructor", "__proto__"];
  const records = labels.map((label) => JSON.parse(`{ "__proto__": "${label}", "constructor": "${label}" }`));
  const columns = JSON.parse('{ "__proto__": "text" }');
  const table = reopened(new NaiveBayes({ columns }).fit(records, labels));
  expect(table.predict(records)).toEqual(labels);
  expect(table.predictProbaOne({})).toBeNear([0.5, 0.5]);
  expect(reopened(new TextNB().fit(labels, labels)).predict(labels)).toEqual(labels);
});

describe("TextNB", () => {
  const model = new TextNB().fit(["win money now", "lunch at noon", "see you at lunch"], [2, 1, 1]);

  test("gives the priors for an empty document, or unknown words", () => {
    expect(model.predictProba(["", "zebra", null])).toBeNear(times(3, () => [2 / 3, 1 / 3]));
  });

  test("keeps probabilities finite on a 1,200-word document", () => {
    expect(model.predictProbaOne("win money ".repeat(600))).toBeNear([0, 1]);
  });

  test.each([
    ["東京タワー 犬", ["東京", "京タ", "タワ", "ワー", "犬"]],
    ["我爱iPhone手机", ["我爱", "iphone", "手机"]],
    ["Привет, МИР и я", ["привет", "мир"]],
    ["مرحبا بالعالم", ["مرحبا", "بالعالم"]],
    ["ＡＢＣ cafe\u0301 नमस्ते", ["abc", "café", "नमस्ते"]],
  ])("splits %s", (document, words) => {
    expect(named(model, document)).toEqual(words);
  });

  test("saves its tokeniser's settings", () => {
    expect(named(reopened(new TextNB({ analyzer: "char", ngramRange: [2, 2] }).fit(["ab"], [1])), "abc")).toEqual([
      "ab",
      "bc",
    ]);
  });

  test("does not load without its custom tokenizer", () => {
    const tokenizer = (text) => text.split("/");
    const custom = new TextNB({ tokenizer }).fit(["a/b"], [1]);
    expect(() => reopened(custom)).toFailWith("INVALID_MODEL", /tokenizer/);
    expect(named(reopened(custom, { tokenizer }), "b/c d")).toEqual(["b", "c d"]);
  });
});
