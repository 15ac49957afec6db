import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { BlendNB, calibrate, GaussianNB, MultinomialNB, NaiveBayes, TextNB } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { toJavaScript } from "../../src/targets/js/index.js";
import { FITTED_BLENDS } from "../support/blends.js";
import { around, example, generator, times } from "../support/data.js";
import { AWKWARD_TEXTS, importSource } from "../support/modules.js";
import { BLENDS, WORD_CHOICES, ZOO } from "../support/zoo.js";

const moduleOf = (model) => importSource(toJavaScript(model));
const gzipped = (model) => gzipSync(toJavaScript(model)).length;

/** The model's answers come from its batch methods, which share no scorer with a module. */
async function expectSame(model, rows) {
  const module = await moduleOf(model);
  const expected = model.predictProba(rows).toArray().flat();
  const errors = rows.flatMap(module.predictProbaOne).map((p, i) => Math.abs(p - expected[i]));
  expect(errors.length).toBe(expected.length);
  expect(Math.max(...errors)).toBeLessThan(1e-4);
  expect(module.classes).toEqual(model.classes);
  expect(rows.map(module.predictOne)).toEqual(rows.map((row) => model.predictOne(row)));
  expect(rows.map(module.decideOne)).toEqual(model.decide(rows));
  return module;
}

function documents(words, classes, rows) {
  const random = generator(1);
  const vocabulary = times(words, () =>
    times(4 + random.below(6), () => (10 + random.below(26)).toString(36)).join(""),
  );
  const word = (c) => vocabulary[(Math.floor(words ** random.uniform()) + 7 * c) % words];
  const y = times(rows, (r) => r % classes);
  return { X: y.map((c, r) => [vocabulary[r % words], ...times(30, () => word(c))].join(" ")), y };
}

function numbers(columns, classes, rows, seed = 1) {
  const random = generator(seed);
  const y = times(rows, (r) => r % classes);
  const rowOf = (c, shared) => times(columns, (j) => random.normal() / 2 + Math.sin(shared * (j + c)));
  return { X: y.map((c) => rowOf(c, random.uniform())), y };
}

describe.each([...ZOO, ...BLENDS, ...WORD_CHOICES])("$name", ({ create, sample }) => {
  const { X, y } = sample(1, 80);
  const rows = [...X, ...sample(2, 150).X];

  test("answers as its model does", async () => {
    const model = create().fit(X, y);
    const { predictTop } = await expectSame(model, rows);
    expect(predictTop(rows[0], 2)).toBeNear(model.predictTop(rows[0], 2), 1e-4);
  });

  test("keeps a threshold and a minimum confidence", async () => {
    const decision = { threshold: { a: 0.2371 }, minConfidence: 0.4713 };
    await expectSame(create().fit(X, y).withDecision(decision), rows);
  });

  test("keeps a calibration", async () => {
    await expectSame(calibrate(create(), X, y, { cv: 3 }), rows);
  });
});

test.each(FITTED_BLENDS)("answers as a blend does: $name", async ({ create }) => {
  const { model, rows } = create();
  await expectSame(model, rows);
});

describe("precision", () => {
  test("a long document magnifies no error", async () => {
    const { X, y } = documents(50, 2, 200);
    const model = new TextNB().fit(X, y);
    const odds = (word) => Math.log(model.predictProbaOne(word).reduce((a, b) => a / b));
    const words = [...new Set(X.join(" ").split(" "))].sort((a, b) => odds(a) - odds(b));
    const [low, high] = [words[0], words.at(-1)];
    const balanced = `${low} `.repeat(50_000) + `${high} `.repeat(Math.round((-50_000 * odds(low)) / odds(high)));
    expect(Math.min(...model.predictProbaOne(balanced))).toBeGreaterThan(0.05);
    await expectSame(model, [balanced]);
  });

  test.each([
    ["timestamps", (x) => 1.8e12 + 10 * x],
    ["tiny variances", (x) => 1 + 1e-9 * x],
    ["huge counts", (x) => 1e6 + 1e3 * x],
  ])("%s", async (_, convert) => {
    const { X, y } = numbers(8, 3, 300);
    const rows = X.map((row) => row.map(convert));
    for (const Type of [GaussianNB, MultinomialNB, BlendNB]) await expectSame(new Type().fit(rows, y), rows);
  });

  test("a bin's edge is exact", async () => {
    const X = times(200, (r) => ({ x: r / 7 }));
    const y = times(200, (r) => (r % 3) + (r % 5 > 2));
    const model = new NaiveBayes({ numeric: "binned", bins: 40 }).fit(X, y);
    const edges = JSON.parse(toJavaScript(model).match(/edges:(\[.*?\])/)[1]);
    expect(edges.length).toBeGreaterThan(16);
    await expectSame(
      model,
      edges.flatMap(around).map((x) => ({ x })),
    );
  });

  test("a threshold and a minimum confidence are exact", async () => {
    const model = new GaussianNB().fit([[1], [2], [4], [6]], [false, false, true, true]);
    const [low, high] = model.predictProbaOne([2.5]).sort();
    const answers = (decisions) =>
      Promise.all(decisions.map(async (decision) => (await moduleOf(model.withDecision(decision))).decideOne([2.5])));
    expect(await answers(around(low).map((p) => ({ threshold: { true: p } })))).toEqual([true, true, false]);
    expect(await answers(around(high).map((p) => ({ minConfidence: p })))).toEqual([false, false, null]);
  });
});

describe("size", () => {
  const iris = example("iris");

  test("a small Gaussian model is under 2 kB gzipped", async () => {
    const table = await readTable(readFileSync("examples/data/iris.csv"));
    expect(gzipped(new GaussianNB().fit(table.drop("species"), table.column("species")))).toBeLessThan(2000);
  });

  test("1,000 words and four classes are under 16 kB gzipped", () => {
    const { X, y } = documents(1000, 4, 4000);
    expect(gzipped(new TextNB().fit(X, y))).toBeLessThan(16_000);
  });

  test.each([
    ["text of many classes", TextNB, documents(5000, 40, 2000)],
    ["a wide Gaussian model", GaussianNB, numbers(200, 5, 100)],
    // The file has a small count for each pair of cells, where the module has a logarithm.
    ["a blend", BlendNB, numbers(10, 6, 3000), 2],
  ])("%s is about as large as its file, or smaller", async (_, Type, { X, y }, ratio = 1.25) => {
    const model = new Type().fit(X, y);
    expect(toJavaScript(model).length).toBeLessThan(ratio * JSON.stringify(model).length);
    await expectSame(model, X.slice(0, 300));
  });

  test("only a model of text has the tokeniser", () => {
    expect(toJavaScript(new TextNB().fit(["one"], ["a"]))).toContain("NFKC");
    expect(toJavaScript(new BlendNB().fit(iris.X, iris.y))).not.toContain("NFKC");
  });
});

describe("text", () => {
  const X = [
    "Déjà vu, ＦＵＬＬ width!",
    "東京都に住む",
    " Привет (a+b) ",
    "the 😀 cat the hat",
    "",
    "__proto__ constructor",
  ];
  const y = times(X.length, (r) => r % 3);

  test.each([
    {},
    { model: "bayes" },
    { analyzer: "char", ngramRange: [1, 3] },
    { analyzer: "char_wb", ngramRange: [2, 4] },
    { stopWords: ["THE"], ngramRange: [1, 2] },
  ])("is split as with %j", async (options) => {
    await expectSame(new TextNB(options).fit(X, y), [...X, "déjà full 東京", "привет cat hat!", null]);
  });

  test("a custom tokenizer is refused", () => {
    const tokenizer = (text) => text.split(" ");
    for (const model of ["multinomial", "bayes"]) {
      expect(() => toJavaScript(new TextNB({ model, tokenizer }).fit(X, y))).toThrow(/TextNB has a custom tokenizer/);
    }
    const records = X.map((note) => ({ note }));
    for (const Type of [NaiveBayes, BlendNB]) {
      const model = new Type({ columns: { note: { type: "text", tokenizer } } }).fit(records, y);
      expect(() => toJavaScript(model)).toThrow(/custom tokenizer for column "note"/);
    }
  });

  test("labels, names, categories and words stay text", async () => {
    const rows = AWKWARD_TEXTS.map((text) => Object.fromEntries(AWKWARD_TEXTS.map((name) => [name, text])));
    const columns = { [AWKWARD_TEXTS[0]]: { type: "text", analyzer: "char", ngramRange: [1, 9] } };
    const model = new NaiveBayes({ columns }).fit(rows, AWKWARD_TEXTS);
    const { predictOne } = await expectSame(model, rows);
    expect(rows.map(predictOne)).toEqual(AWKWARD_TEXTS);
    expect(toJavaScript(model)).not.toMatch(/<\/script|<!--|[\u2028\u2029\u202e\p{Surrogate}]|(?!\n)\p{Cc}/iu);
  });
});

test("bad input is refused", async () => {
  const model = new NaiveBayes().fit([{ size: 1 }, { size: 2 }], ["a", "b"]);
  const { predictOne, predictTop } = await moduleOf(model);
  expect(() => predictOne({ size: "1" })).toThrow('The row, column "size": "1" is not a number.');
  expect(() => predictOne([1])).toThrow(/must be a record/);
  for (const k of [0, -1, 1.5, undefined]) expect(() => predictTop({ size: 1 }, k)).toThrow(/k must be a whole number/);
  expect(predictTop({ size: 1 }, 1)).toHaveLength(1);
  expect(() => toJavaScript(model.toJSON())).toThrow(/Expected a fitted model/);
  expect(() => toJavaScript(new NaiveBayes())).toThrow(expect.objectContaining({ code: "NOT_FITTED" }));
});

test("a model of numbers alone checks its rows too", async () => {
  const open = (Type) => moduleOf(new Type().fit([[1], [9]], ["low", "high"]));
  const [gaussian, multinomial] = [await open(GaussianNB), await open(MultinomialNB)];
  expect(() => gaussian.predictOne(["1"])).toThrow(/is not a number/);
  expect(() => gaussian.predictOne([Infinity])).toThrow(/is not finite/);
  expect(() => gaussian.predictOne([1e200])).toThrow(/too large/);
  expect(() => gaussian.predictOne([1, 2])).toThrow(/must be an array of 1/);
  expect(() => multinomial.predictOne([-1])).toThrow(/is not from 0/);
});

test("changing the exported classes changes no answer", async () => {
  const { classes, predictOne } = await moduleOf(new GaussianNB().fit([[1], [9]], ["low", "high"]));
  classes.reverse();
  expect(predictOne([1])).toBe("low");
});
