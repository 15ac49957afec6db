import { describe, expect, test, vi } from "vitest";
import { BlendNB, crossValidate, loadModel, NaiveBayes, stratifiedKFold, TextNB } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { WordCounter } from "../../src/terms/text/word-counter.js";
import { predict, train, tune, validate } from "../../src/workflows/index.js";
import { at } from "../support/data.js";
import { csvOf, tickets } from "../support/tickets.js";

const rows = tickets(150);
const column = (name) => rows.map((row) => row[name]);
const y = column("team");
const both = new Blob([csvOf(rows)]);
const bodies = new Blob([csvOf(rows, ["body", "team"])]);
const MODELS = ["multinomial", "complement", "bernoulli"];
const refusal = (code, message) => ({ code, message: expect.stringContaining(message) });

const OPTIONS = [
  [{ ngrams: "1-2" }, { ngramRange: [1, 2] }],
  [{ ngrams: 2 }, { ngramRange: [2, 2] }],
  [
    { analyzer: "char_wb", ngrams: "2-3" },
    { analyzer: "char_wb", ngramRange: [2, 3] },
  ],
  [{ minCount: 3 }, { minCount: 3 }],
  [{ maxFeatures: 20 }, { maxFeatures: 20 }],
  [{ stopWords: ["the", "refund"] }, { stopWords: ["the", "refund"] }],
];

describe.each(OPTIONS)("%j", (options, settings) => {
  const cv = stratifiedKFold(3, { seed: 0 });

  test.each(MODELS)("validates one column as TextNB's %s does", async (model) => {
    const { logLoss } = await validate(bodies, { ...options, model, folds: 3 });
    expect(logLoss).toBeNear(crossValidate(new TextNB({ ...settings, model }), column("body"), y, { cv }).logLoss);
  });

  test("goes to every text column, whether or not the rows are kept", async () => {
    const own = { type: "text", ...settings };
    const model = new NaiveBayes({ columns: { title: own, body: own, team: "ignore" } });
    const expected = crossValidate(model, rows, y, { cv }).logLoss;
    expect((await validate(both, { ...options, model: "naive", folds: 3 })).logLoss).toBeNear(expected);
    expect((await validate(both, { ...options, model: "naive", folds: 3, maxMemory: 0 })).logLoss).toBeNear(expected);
  });
});

describe.each(MODELS)("%s on a title and a body", (model) => {
  const options = { model, ngrams: "1-2", minCount: 2, alpha: 0.5 };

  test("adds the columns' scores, counts any prior once, and is saved whole", async () => {
    const [title, body] = ["title", "body"].map((name) =>
      new TextNB({ model, ngramRange: [1, 2], minCount: 2, alpha: 0.5 }).fit(column(name), y),
    );
    const prior = title.classPrior.map((share) => (model === "complement" ? 0 : Math.log(share)));
    const ofBody = [...body.predictJointLogProba(column("body"))];
    const expected = [...title.predictJointLogProba(column("title"))].map((joint, r) =>
      Array.from(joint, (score, c) => score + ofBody[r][c] - prior[c]),
    );
    const file = (await train(both, options)).model.toJSON();
    const saved = loadModel(file);
    expect([...saved.predictJointLogProba(rows)]).toBeNear(expected);

    for await (const batch of predict(saved, both)) {
      const { baseline, features } = batch.explain(0);
      expect(features.map(({ name }) => name)).toEqual(["title", "body"]);
      const sums = baseline.map((start, c) => features.reduce((sum, each) => sum + each.contributions[c], start));
      expect(sums).toBeNear(expected[0]);
    }
  });

  test("leaves one out as refitting does", async () => {
    const few = rows.slice(0, 40);
    const source = new Blob([csvOf(few)]);
    const { outOfFold, model: whole } = await validate(source, { ...options, folds: "loo", report: true });
    const columns = { title: "text", body: "text", team: "ignore" };
    const refits = few.map((row, r) => {
      const refit = new NaiveBayes({ ...whole.options, columns }).fit(
        few.toSpliced(r, 1),
        y.slice(0, 40).toSpliced(r, 1),
      );
      return refit.predictProba([row]).row(0);
    });
    expect([...outOfFold.probabilities]).toBeNear(refits);
  });
});

describe.each([
  ["stopWords", ["refund", "the"], []],
  ["minCount", 4, 1],
  ["maxFeatures", 20, null],
])("the blend's %s", (name, value, none) => {
  const own = { type: "text", [name]: value };
  const blend = () => new BlendNB({ columns: { title: own, body: own, team: "ignore" } });

  test("goes to every text column, and is saved", async () => {
    const { model } = await train(both, { model: "blend", [name]: value });
    expect(loadModel(model.toJSON()).predictProba(rows)).toBeNear(blend().fit(rows, y).predictProba(rows));
  });

  test.each([2 ** 30, 0])("is validated as by a refit in each fold, with a maxMemory of %d", async (maxMemory) => {
    const options = { model: "blend", [name]: value, folds: 3, predictions: true, maxMemory };
    const { outOfFold } = await validate(both, options);
    const expected = [];
    for (const fold of stratifiedKFold(3, { seed: 0 }).split(y)) {
      const refit = blend().fit(at(rows, fold.train), at(y, fold.train));
      for (const r of fold.test) expected[r] = refit.predictProbaOne(rows[r]);
    }
    expect(outOfFold.probabilities).toBeNear(expected);
  });

  test("is tuned with a calibration for each value", async () => {
    const options = { model: "blend", folds: 2 };
    const { results } = await tune(both, { ...options, [name]: [none, value], scoring: "logLoss" });
    expect(new Set(results.map(({ score }) => score)).size).toBe(2);
    for (const { params, score } of results) {
      expect((await validate(both, { ...options, ...params })).logLoss).toBeNear(score);
    }
  });
});

test("complement text beside a number keeps the prior that the number needs", () => {
  const model = new NaiveBayes({ text: "complement", columns: { body: "text" } });
  const records = rows.map(({ body }, age) => ({ body, age }));
  expect(model.fit(records, y).explain(records[0]).baseline).toBeNear(model.classPrior.map(Math.log));
});

test("a title that looks like a category is read as text, unless it is said to be one", async () => {
  const source = new Blob([csvOf(rows.map((row, r) => ({ ...row, title: r % 2 ? "urgent" : "question" })))]);
  const { dataset } = await train(source, { model: "complement" });
  expect(dataset.features.map(({ type }) => type)).toEqual(["text", "text"]);
  await expect(train(source, { model: "complement", types: { title: "categorical" } })).rejects.toMatchObject(
    refusal("INVALID_DATA", 'text beside "title"'),
  );
});

test("a text that only later records have gets the options too", async () => {
  const early = Array.from({ length: 30_000 }, (_, r) => ({ body: rows[r % 150].body, team: y[r % 150] }));
  const source = new Blob([[...early, ...rows].map((row) => JSON.stringify(row)).join("\n")]);
  const { model } = await train(source, { target: "team", ngrams: 2 });
  const { words } = model.explain(rows[0]).features.find(({ name }) => name === "title");
  expect(words.map(({ name }) => name.split(" ").length)).toEqual([2, 2]);
});

describe("tune", () => {
  const search = { folds: 3, blend: false, scoring: "logLoss" };
  const lists = { ngrams: [1, "1-2"], minCount: [1, 3], maxFeatures: [30, null], stopWords: [[], ["the", "my"]] };

  test.each([
    ["a lone column", bodies, { bins: 4 }, 96],
    ["two columns", both, {}, 32],
    ["two columns under bernoulli", both, { model: "bernoulli", calibrate: true }, 32],
  ])("names the options that make the winner on %s", async (_, source, options, candidates) => {
    const tuning = await tune(source, { ...search, ...lists, ...options, alpha: [0.3, 3] });
    expect(tuning.results).toHaveLength(candidates);
    expect((await validate(source, { ...tuning.bestOptions, folds: 3 })).logLoss).toBeNear(tuning.bestScore);
    const { model } = await train(source, tuning.bestOptions);
    const X = (await readTable(source)).drop("team");
    expect(model.predictProba(X)).toBeNear(tuning.bestModel.predictProba(X));
  });

  test("scores each candidate as validate does", async () => {
    const { results } = await tune(both, { ...search, minCount: [1, 3], maxFeatures: [30, null], alpha: 1, ngrams: 2 });
    for (const { params, score } of results) {
      expect((await validate(both, { ...params, ngrams: 2, folds: 3 })).logLoss).toBeNear(score);
    }
  });

  test("tries stop words only on words", async () => {
    const options = { ...search, model: "multinomial", alpha: 1, analyzer: ["char", "word"], stopWords: ["the"] };
    const { results } = await tune(bodies, options);
    expect(Object.fromEntries(results.map(({ params }) => [params.analyzer, params.stopWords]))).toEqual({
      word: ["the"],
      char: undefined,
    });
  });

  test.each([
    ["one column", bodies],
    ["two columns", both],
  ])("does not read %s again for minCount or maxFeatures", async (_, source) => {
    const documentsRead = async (options) => {
      const spy = vi.spyOn(WordCounter.prototype, "endRow");
      await tune(source, { ...search, model: "complement", alpha: 1, ...options });
      const { length } = spy.mock.calls;
      spy.mockRestore();
      return length;
    };
    const once = await documentsRead({});
    expect(await documentsRead({ minCount: [1, 2, 3], maxFeatures: [10, null] })).toBe(once);
    expect(await documentsRead({ ngrams: [1, 2] })).toBeGreaterThan(once);
  });
});

test.each([
  [{ ngrams: [1, 2] }, '"1-2"'],
  [{ ngrams: "2-1" }, '"1-2"'],
  [{ stopWords: "the" }, "an array of strings"],
  [{ stopWords: ["the"], analyzer: "char" }, '`stopWords` cannot go with `analyzer: "char"`'],
  [{ ngrams: 2, model: "blend" }, '`ngrams` does not apply to `model: "blend"`'],
  [{ minCount: 2, model: "categorical" }, "reads no text"],
  [{ model: "complement", bins: 3 }, "`bins` does not apply"],
  [{ maxFeatures: 9, types: { title: "categorical", body: "categorical" } }, "`maxFeatures` is for text columns"],
])("%j is refused", async (options, message) => {
  await expect(train(both, options)).rejects.toMatchObject(refusal("INVALID_OPTION", message));
});
