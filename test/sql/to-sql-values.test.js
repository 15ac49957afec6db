import { describe, expect, test } from "vitest";
import {
  BernoulliNB,
  BlendNB,
  CategoricalNB,
  GaussianNB,
  MultinomialNB,
  NaiveBayes,
  PatternNB,
  TextNB,
} from "../../src/index.js";
import { parametersOf } from "../../src/targets/parameters.js";
import { around, times } from "../support/data.js";
import { engines } from "../support/engines.js";
import { expectAgreement, loadRows, scored } from "../support/scoring.js";

const column = (values) => values.map((value) => [value]);
const LINE = [column([-1, 1, 1, 3, 3, 5]), [..."aabbcc"]];

describe.each(engines)("$dialect", (engine) => {
  test("gives a tie to the first class, and a gap the priors", async () => {
    const rows = await expectAgreement(engine, new GaussianNB().fit(...LINE), column([1, 3, null, Number.NaN]));
    expect(rows.map((row) => row.predicted)).toEqual([..."abaa"]);
  });

  test("neither overflows nor underflows", async () => {
    // From 300 to 400, the odds of a class pass through the smallest doubles.
    const X = column([5e-324, -1e-200, 1e-160, -0, 1e6, -1e6, 1e149, ...times(400, (i) => 175 + i / 2)]);
    const model = new GaussianNB().fit(column([-1, 1, 1, 3, 3, 5, 3, 5, 3, 5]), [..."aabbccddee"]);
    await expectAgreement(engine, model, X);
  });

  test.each([
    ["counts", new MultinomialNB({ alpha: 0 })],
    ["patterns", new PatternNB({ width: 4 })],
    ["a blend", new BlendNB()],
  ])("takes the smallest doubles as %s", async (_, model) => {
    const X = [
      [0, 1],
      [0, 9],
      [0, 4],
      [1, 0],
      [5, 1],
      [8, 0],
    ];
    await expectAgreement(engine, model.fit(X, [..."aaabbb"]), [
      [5e-324, 1],
      [1e-200, 5e-324],
      [0, 0],
      [2, 6],
    ]);
  });

  test("keeps its precision at an offset of 1e9", async () => {
    const model = new GaussianNB().fit(column([0, 0.25, 0.5, 0.875].map((x) => 1e9 + x)), [..."aabb"]);
    await expectAgreement(engine, model, column(times(20, (i) => 1e9 + i / 21)));
  });

  test("closes every bin on the right", async () => {
    const X = times(400, (i) => ({ x: (i - 200.5) / 7 }));
    const y = times(400, (i) => "ab"[Number((i * i) % 7 < 2)]);
    const model = new NaiveBayes({ columns: { x: { type: "binned", bins: 100 } } }).fit(X, y);
    const { edges } = parametersOf(model).terms[0].tables[0].axis;
    expect(edges.length).toBeGreaterThan(64);
    const cells = [...edges.flatMap(around), -1e300, 1e300, -0, null];
    await expectAgreement(
      engine,
      model,
      cells.map((x) => ({ x })),
    );
  });

  test("never predicts a class of prior 0, and gives the priors to a row that rules out all", async () => {
    const model = new CategoricalNB({ alpha: 0, classPrior: [0, 0.25, 0.75] }).fit(
      [
        [0, 0],
        [1, 1],
        [2, 2],
      ],
      [..."abc"],
    );
    const rows = await expectAgreement(engine, model, [
      [0, 0],
      [1, 1],
      [1, 2],
      [3, 1],
      [1e300, 7],
    ]);
    expect(rows.map((row) => row.predicted)).toEqual([..."cbcbc"]);
  });

  test("rules a class out by a word that it needs, but not in a missing document", async () => {
    const model = new TextNB({ model: "bernoulli", alpha: 0 }).fit(["aa bb", "aa", "bb", "cc"], [..."xxyy"]);
    await expectAgreement(engine, model, ["aa", "bb", "aa aa bb", "aa cc", "", "zz", null]);
  });

  test("splits text outside ASCII as the model does", async () => {
    const X = ["Größe ÉTÉ naïve", "Привет, МИР", "東京都に行く", "it's a_b 12 x"];
    const model = new TextNB({ ngramRange: [1, 2] }).fit(X, [..."abcd"]);
    await expectAgreement(engine, model, [...X, "été größe 😀 мир", "京都 IT'S"]);
  });

  test("lowers a dotted İ and a final Σ as the model does", async () => {
    const X = ["İSTANBUL İyi", "istanbul iyi", "ΟΔΟΣ, ΣΟΦΟΣ ΑΣΣ ΤΗΣ", "οδοσ σοφοσ ασσ τησ", "ΑΣ.ΤΟ Α.Σ1 1Σ ΩΣ2 ΠΩΣ."];
    await expectAgreement(engine, new TextNB().fit(X, [..."abcde"]), X);
  });

  test.each([false, true])(
    "splits emoji, Korean and Turkish as the model does, legacyWords: %s",
    async (legacyWords) => {
      const X = ["so😀😀good 👍🏽 ❤️you", "산 위의 집 you", "IŞIK ışık İyi", "iyi işik 日本🇯🇵 술", "😀 산 ılık"];
      const model = new TextNB({ legacyWords, ngramRange: [1, 2], stopWords: ["ılık"] });
      await expectAgreement(engine, model.fit(X, [..."abcde"]), X);
    },
  );

  test("finds categories in columns of any type", async () => {
    const numbers = [1, 0.1, 1e-7, 12345678.5, 1e21, -2.5e-5, 2e23, 0, 7, ...times(9, (i) => i / 3e4)];
    const X = numbers.map((real, i) => ({
      real,
      whole: i,
      flag: i % 3 ? "True" : "False",
      word: ["a", "A", "a ", ""][i % 4],
    }));
    const columns = { real: "categorical", whole: "categorical" };
    const model = new NaiveBayes({ columns }).fit(
      X,
      numbers.map((_, i) => "ab"[i % 2]),
    );
    const unseen = { real: 1.5e-7, whole: 99, flag: null, word: "á" };
    const rows = [...X.map((row) => ({ ...row, flag: row.flag === "True" })), unseen, { ...unseen, real: Number.NaN }];
    await expectAgreement(engine, model, rows, { whole: "integer" });
  });

  test("applies a threshold and a least confidence", async () => {
    const model = new GaussianNB().fit(...LINE).withDecision({ threshold: { b: 0.75 }, minConfidence: 0.25 });
    const rows = await expectAgreement(engine, model, column([-3, 1.1, 1.6, 2, 2.8, 9]));
    expect(rows.map((row) => row.predicted)).toEqual(["a", "a", "a", "b", "c", "c"].with(2, null));
  });

  test.each([[[-1, 2e9]], [[0.1, 2]], [[false, true]], [["only", "only"]]])("predicts the labels %j", async (y) => {
    await expectAgreement(engine, new CategoricalNB().fit(column([0, 1]), y), column([1, 0]));
  });

  test.each([
    [new GaussianNB(), -Infinity, "finite numbers"],
    [new GaussianNB(), 1e200, "finite numbers"],
    [new MultinomialNB(), -1, "finite numbers from 0"],
    [new CategoricalNB(), 0.5, "whole numbers of at least 0"],
    [new BernoulliNB({ binarize: null }), 2, "finite numbers from 0 to 1,"],
  ])("stops at a cell that predict refuses (%#)", async (model, cell, wanted) => {
    model.fit(column([0, 1, 1, 0]), [..."aabb"]);
    expect(() => model.predict([[cell]])).toThrow();
    const table = await loadRows(engine, column([1, cell]));
    await expect(scored(engine, model, table)).rejects.toThrow(`Column "x0" takes ${wanted}`);
  });
});
