// The corners of unlearning and renaming. correction-laws.test.js has what holds of every model.

import { describe, expect, test } from "vitest";
import * as bayesfold from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { generator, times } from "../support/data.js";

const { BernoulliNB, BlendNB, CategoricalNB, calibrate, GaussianNB, loadModel, MultinomialNB, NaiveBayes, TextNB } =
  bayesfold;

const column = (values) => values.map((value) => [value]);
const statisticsOf = (model) => model.toJSON().statistics;

function expectRefusal(model, rows, pattern = /has not learned these rows/) {
  const before = JSON.stringify(model);
  expect(() => model.unlearn(...rows)).toFailWith("INVALID_DATA", pattern);
  expect(JSON.stringify(model)).toBe(before);
}

describe("rows that were never learned", () => {
  const mail = (options) => new TextNB(options).fit(["win cash", "win big", "see you"], ["spam", "spam", "ham"]);

  test.each([
    ["a new word", ["win prizes"], ["spam"]],
    ["another label", ["win cash"], ["ham"]],
    ["a word too often", ["cash cash"], ["spam"]],
    ["a class's last row, less a word", ["see"], ["ham"]],
    ["a good row beside a bad one", ["win cash", "lunch"], ["spam", "ham"]],
  ])("%s", (_, X, y) => expectRefusal(mail(), [X, y]));

  test("a row that lacks what every row of its class has", () => {
    expectRefusal(mail({ model: "bernoulli" }), [["cash"], ["spam"]]);
    expectRefusal(new BernoulliNB().fit(column([1, 1]), ["a", "a"]), [[[0]], ["a"]]);
    for (const type of ["gaussian", "binned", "poisson", "categorical"]) {
      const X = [1, 2].map((x) => ({ x, other: "same" }));
      for (const Model of [NaiveBayes, BlendNB]) {
        expectRefusal(new Model({ columns: { x: type } }).fit(X, ["a", "a"]), [[{ other: "same" }], ["a"]]);
      }
    }
  });

  test("a column that the model lacks", () => {
    const model = new NaiveBayes().fit([{ x: "u" }, { x: "v" }], ["a", "a"]);
    expectRefusal(model, [[{ x: "u", z: 1 }], ["a"]]);
    expect(model.unlearn([{ x: "u", z: null }], ["a"]).toJSON().classWeights).toEqual([1]);
  });

  test("a measurement that its class cannot have had", () => {
    const model = new NaiveBayes().fit(
      [1, 2, 3, 7].map((x) => ({ x })),
      [..."aaab"],
    );
    expectRefusal(model, [[{ x: 9 }], ["a"]], /as "a", going by column "x"/);
    expectRefusal(model, [[{ x: 8 }], ["b"]]);
  });
});

describe("fractional weights", () => {
  test("leave no dust of a word, a category or a class", () => {
    const model = new NaiveBayes({ columns: { note: "text" } }).fit([{ note: "hello", kind: "old" }], ["a"]);
    const expected = model.toJSON();
    const row = { note: "rare", kind: "new" };
    for (const weight of [0.1, 0.2, 0.3]) model.partialFit([row], ["b"], { sampleWeight: [weight] });
    for (const weight of [0.1, 0.3, 0.2]) model.unlearn([row], ["b"], { sampleWeight: [weight] });
    expect(model.toJSON()).toEqual(expected);
  });

  test("leave none after thousands of rows have come and gone", () => {
    const random = generator(1);
    const sampleWeight = times(3000, random.uniform);
    const X = times(3000, () => [1e5 * (3 + random.normal())]);
    const model = new GaussianNB().fit(X, Array(3000).fill("a"), { sampleWeight });
    for (const [r, row] of X.entries()) model.unlearn([row], ["a"], { sampleWeight: [sampleWeight[r]] });
    expect(model.toJSON().classes).toEqual([]);
  });

  test("are refused where they dwarf the rest, though whole ones are exact", () => {
    const modelOf = (light) => new MultinomialNB().fit(column([1, 1]), ["a", "a"], { sampleWeight: [1e9, light] });
    const heavy = [[[1]], ["a"], { sampleWeight: [1e9] }];
    expectRefusal(modelOf(0.3), heavy, /would lose its precision/);
    expect(statisticsOf(modelOf(1).unlearn(...heavy))).toEqual(statisticsOf(new MultinomialNB().fit([[1]], ["a"])));
  });
});

describe.each([GaussianNB, BlendNB])("moments of %o", (Model) => {
  /** Class a has `values` and the row that is to go, and class b has `others`. */
  const modelOf = (values, others) =>
    new Model().fit(column([...values, ...others]), [...values.map(() => "a"), ...others.map(() => "b")]);
  const m2Of = (model) => statisticsOf(model).at(-1)[Model === BlendNB ? "products" : "m2"];

  test.each([
    [[1, 2, 3], 1e9, [4, 6]],
    [[-1, 0, 1], 1e9, []],
    [[1.7e9 + 1, 1.7e9 + 2], 0, [1.7e9, 1.7e9 + 5]],
    [[0.3], 1e17, [4, 6]],
  ])("%j are not passed off as constant once %d has swamped them", (values, outlier, others) => {
    expectRefusal(modelOf([...values, outlier], others), [[[outlier]], ["a"]], /would lose its precision/);
  });

  test("survive a milder outlier", () => {
    expect(m2Of(modelOf([1.1, 2.3, 3.2, 1000], [4, 6]).unlearn([[1000]], ["a"]))).toBeNear([2.22, 2]);
  });

  test.each([
    [[0.1], 0.7, [4, 6]],
    [[0, 0, 0], 1, [0, 1]],
    [[0.1, 0.1, 0.1], 123.4, [4, 6]],
    [[1e9 + 0.1], 1e9 + 0.7, [1e9, 1e9 + 2]],
    [[52_000.5], 310_000.25, []],
  ])("%j have a variance of exactly 0 without %d", (values, gone, others) => {
    expect(m2Of(modelOf([...values, gone], others).unlearn([[gone]], ["a"]))[0]).toBe(0);
  });

  test.each([0, 0.1, Math.PI])("a column that is left with %d alone says nothing", (value) => {
    const model = modelOf([value, value, value, 0.7], [value, value]).unlearn([[0.7]], ["a"]);
    expect(model.explain([9]).features.at(-1).contributions).toBeNear([0, 0]);
  });
});

describe("what only those rows had", () => {
  test("a column of records is gone, and may come back as another type", () => {
    const rows = [
      [{ x: 1 }, { x: 2 }],
      ["a", "b"],
    ];
    const model = new NaiveBayes().fit(...rows).partialFit([{ z: "word" }], ["a"]);
    expect(model.unlearn([{ z: "word" }], ["a"]).toJSON()).toEqual(new NaiveBayes().fit(...rows).toJSON());
    expect(model.partialFit([{ z: 3 }], ["a"]).toJSON().columns.types).toEqual(["gaussian", "gaussian"]);
  });

  test("a column of a table stays, with no type", async () => {
    const table = await readTable(new Blob(["x,z\n1,\n2,\n3,5\n"]));
    const model = new NaiveBayes().fit(table, [..."abc"]).unlearn(table.take([2]), ["c"]);
    expect(model.toJSON()).toEqual(new NaiveBayes().fit(table.take([0, 1]), [..."ab"]).toJSON());
  });

  test("the largest code is no longer a category", () => {
    const model = new CategoricalNB().fit(column([0, 1, 9]), [..."aba"]).unlearn([[9]], ["a"]);
    expect(model.toJSON()).toEqual(new CategoricalNB().fit(column([0, 1]), [..."ab"]).toJSON());
  });

  test.each([
    ["a sketch", () => new NaiveBayes({ numeric: "binned" }), (saved) => saved[0].shift],
    ["a grid", () => new BlendNB(), (saved) => saved[1].levels[0]],
  ])("%s keeps its coarseness, and learns on", (_, create, coarseness) => {
    const X = times(5000, (r) => ({ x: Math.sqrt(r) }));
    const y = times(5000, (r) => r % 2);
    const model = create().fit(X, y);
    const [before, expected] = [coarseness(statisticsOf(model)), statisticsOf(model)];
    const rest = loadModel(model.unlearn(X.slice(1000), y.slice(1000)).toJSON());
    expect(before).toBeGreaterThan(0);
    expect(coarseness(statisticsOf(rest))).toBe(before);
    expect(statisticsOf(rest.partialFit(X.slice(1000), y.slice(1000)))).toBeNear(expected);
  });

  test("priors and a threshold wait for a class that is gone, as they would before it came", () => {
    const model = new TextNB({ priors: [0.3, 0.7] }).withDecision({ threshold: { spam: 0.9 } });
    const expected = model.fit(["see you", "win"], ["ham", "spam"]).toJSON();
    model.unlearn(["win"], ["spam"]);
    expect(() => model.predictOne("win")).toFailWith("INVALID_OPTION", /2 priors, but the data has 1 class/);
    expect(() => model.renameClasses([["ham", "z"]])).toFailWith("INVALID_OPTION", /2 priors/);
    expect(model.withOptions({ priors: null }).withDecision({ threshold: false }).predictOne("win")).toBe("ham");
    expect(model.partialFit(["win"], ["spam"]).toJSON()).toEqual(expected);
  });
});

describe("renameClasses", () => {
  const [X, y] = [column([1, 2, 3, 4, 5, 7, 8, 9]), [..."aabbbccc"]];
  const model = new GaussianNB({ priors: [0.5, 0.125, 0.375] }).fit(X, y).withDecision({ threshold: { a: 0.2 } });

  test("priors and a threshold follow their classes, and priors add up where those join", () => {
    const swapped = model.renameClasses([
      ["a", "b"],
      ["b", "a"],
    ]);
    expect([swapped.classPrior, swapped.decision.threshold.label]).toEqual([[0.125, 0.5, 0.375], "b"]);
    const joined = loadModel(model.renameClasses(new Map([["a", "c"]])).toJSON());
    expect([joined.classPrior, joined.decision.threshold.label]).toEqual([[0.125, 0.875], "c"]);
    const counts = new MultinomialNB({ classPrior: [1, 2, 4] }).fit(X, y);
    expect(counts.renameClasses([["a", "z"]]).options.classPrior).toEqual([2, 4, 1]);
  });

  test("labels may all change type, and then sort as that type does", () => {
    const numbered = model.renameClasses([
      ["a", 10],
      ["b", 9],
      ["c", -0],
    ]);
    expect([numbered.classes, numbered.predictOne([1])]).toEqual([[0, 9, 10], 10]);
  });

  test("classes that join keep the probability that they had between them before any evidence", () => {
    const calibrated = calibrate(new GaussianNB(), X, y);
    const [a, b, c] = calibrated.predictProbaOne([Number.NaN]);
    expect(calibrated.renameClasses([["c", "a"]]).predictProbaOne([Number.NaN])).toBeNear([a + c, b], 1e-12);
  });

  test("keeps how the training file was read", () => {
    const trained = model.withOptions({});
    trained.source = { target: "kind", columns: ["x", "kind"], header: true };
    expect(trained.renameClasses([["a", "z"]]).toJSON().source).toEqual(trained.source);
  });

  test.each([
    [[["x", "a"]], /no class "x" to rename. The classes are "a", "b", "c"/],
    [[["a", 1]], /differ in type/],
    [
      [
        ["a", "x"],
        ["a", "z"],
      ],
      /both "x" and "z"/,
    ],
    [[["a", null]], /pairs of labels/],
    [["ab"], /pairs of labels/],
    [{ a: "b" }, /pairs of labels/],
  ])("refuses %j", (renames, pattern) => {
    expect(() => model.renameClasses(renames)).toFailWith("INVALID_OPTION", pattern);
  });
});

test("a model with no rows needs its tokenizer again, and opens only as its own class", () => {
  const tokenizer = (text) => text.split("-");
  const json = JSON.stringify(new TextNB({ tokenizer }));
  expect(() => loadModel(json)).toFailWith("INVALID_MODEL", /tokenizer/);
  expect(() => GaussianNB.fromJSON(json)).toFailWith("INVALID_MODEL", /not a GaussianNB/);
  expect(loadModel(json, { tokenizer }).options.tokenizer).toBe(tokenizer);
});

describe("a pruned model", () => {
  const [X, y] = [["win cash", "win cash now", "see you", "see you", "win"], [..."sshhs"]];
  const modelOf = (rows, labels, options) => new TextNB({ minCount: 2, ...options }).fit(rows, labels);
  const scoresOf = (model) => model.predictJointLogProba(X).data;

  test("unlearns a text whose words it kept, and leaves its parent alone", () => {
    const whole = modelOf(X, y);
    const rest = whole.prune().unlearn([X[0]], [y[0]]);
    expect(scoresOf(rest)).toBeNear(scoresOf(modelOf(X.slice(1), y.slice(1))));
    expect(whole.toJSON()).toEqual(modelOf(X, y).toJSON());
  });

  test("refuses a text with a word that it dropped, and says why", () => {
    expectRefusal(loadModel(modelOf(X, y).prune().toJSON()), [[X[1]], [y[1]]], /If the model was pruned/);
  });

  test("takes new labels and tighter limits", () => {
    const changed = modelOf(X, y)
      .prune()
      .renameClasses([["s", "a"]])
      .withOptions({ maxFeatures: 2 });
    const expected = modelOf(X, [..."aahha"], { maxFeatures: 2 });
    expect(scoresOf(changed)).toBeNear(scoresOf(expected));
    expect(changed.predictTop("win", 1)).toEqual(expected.predictTop("win", 1));
  });
});
