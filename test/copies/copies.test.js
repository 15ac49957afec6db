// The ES modules and the CommonJS in one program. Whatever one makes must work in the other, with the same answer.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { ENTRIES } from "../../scripts/entries.mjs";
import { examplePath } from "../support/command.js";

const require = createRequire(import.meta.url);
function copyIn(folder) {
  const entries = Object.fromEntries(ENTRIES.map(({ name }) => [name, require(`../../dist/${folder}/${name}.js`)]));
  return { ...entries.index, ...entries };
}
const [esm, cjs] = ["esm", "cjs"].map(copyIn);

const file = (name) => new Blob([readFileSync(examplePath(name))]);
const plain = (value) => JSON.parse(JSON.stringify(value));
const firstHalf = (list) => list.slice(0, list.length / 2);
const secondHalf = (list) => list.slice(list.length / 2);

const labels = Array.from({ length: 60 }, (_, r) => "abc"[r % 3]);
const numbers = labels.map((_, r) => [(r % 3) + (r % 4), (r * 7) % 5, (r % 3) * (r % 2)]);
const texts = numbers.map((row, r) => `${row.map((cell, j) => `w${j}x${cell}`).join(" ")} from${r >> 3}`);
const records = numbers.map(([size, kind], r) => ({ size: size + r / 64, kind: `k${kind}`, note: texts[r] }));
const withText = { columns: { note: "text" } };

const MODELS = [
  ["GaussianNB", {}, numbers],
  ["MultinomialNB", {}, numbers],
  ["ComplementNB", {}, numbers],
  ["BernoulliNB", {}, numbers],
  ["CategoricalNB", {}, numbers],
  ["PatternNB", {}, numbers],
  ["TextNB", {}, texts],
  ["TextNB", { tokenizer: (text) => text.split("x") }, texts],
  ["NaiveBayes", withText, records],
  ["BlendNB", withText, records],
];

test("they are two copies", () => {
  expect(cjs.GaussianNB).not.toBe(esm.GaussianNB);
});

describe.each([
  ["CommonJS in ES modules", cjs, esm],
  ["ES modules in CommonJS", esm, cjs],
])("%s", (_, maker, user) => {
  afterEach(() => user.setBackend("auto"));

  describe.each(MODELS)("%s %o", (name, options, X) => {
    /** Runs some work on a model of the other copy, and on one of its own. */
    function expectAlike(work) {
      const [foreign, own] = [maker, user].map((copy) => plain(work(new copy[name](options), copy)));
      expect(foreign).toBeNear(own, 1e-12);
    }
    /** What a model has learned, and that it goes on learning. */
    const stateOf = (model) => [
      model.predictProba(X).data,
      model.partialFit(X.slice(0, 2), ["a", "new"]).predictProbaOne(X[0]),
      model.explain(X[1]),
    ];

    test("is an instance of its own class alone", () => {
      const model = new maker[name](options);
      const classes = new Set(MODELS.map(([each]) => each));
      expect([...classes].filter((each) => model instanceof user[each])).toEqual([name]);
    });

    test.each(["wasm", "reference"])("is validated on %s, by either copy's splitter", (backend) => {
      user.setBackend(backend);
      expectAlike((model, copy) =>
        [3, copy.kFold(4), copy.leaveOneOut()].map((cv) => user.crossValidate(model, X, labels, { cv })),
      );
    });

    test("is tuned", () => {
      const grid = name === "BlendNB" ? { priors: [null, [0.2, 0.3, 0.5]] } : undefined;
      expectAlike((model) => user.tune(model, X, labels, { cv: 3, grid }).bestModel.predictProba(X).data);
    });

    test("is calibrated", () => {
      expectAlike((model) => stateOf(user.calibrate(model, X, labels, { cv: 3 })));
    });

    test("is merged", () => {
      const first = new user[name](options).fit(firstHalf(X), firstHalf(labels));
      expectAlike((model) => stateOf(first.merge(model.fit(secondHalf(X), secondHalf(labels)))));
    });

    test("is reported", () => {
      expectAlike((model, copy) =>
        user.report.createReport(copy.crossValidate(model, X, labels), { model: model.fit(X, labels) }),
      );
    });
  });

  test("calibrated models merge, and so do ones with no rows", () => {
    const calibrated = (copy, half) => copy.calibrate(new copy.GaussianNB(), half(numbers), half(labels));
    const first = calibrated(user, firstHalf);
    expect(plain(first.merge(calibrated(maker, secondHalf)))).toBeNear(
      plain(first.merge(calibrated(user, secondHalf))),
    );
    const [own, foreign] = [user, maker].map((copy) => new copy.GaussianNB().fit(numbers, labels));
    expect(own.merge(new maker.GaussianNB()).toJSON()).toEqual(own.toJSON());
    expect(new user.GaussianNB().merge(foreign).toJSON()).toEqual(own.toJSON());
  });

  test.each([
    ["NaiveBayes", "penguins"],
    ["BlendNB", "penguins"],
    ["GaussianNB", "iris"],
  ])("%s takes a table of %s", async (name, data) => {
    async function use(reader) {
      const table = await reader.io.readTable(file(data));
      const [X, y] = [table.drop("species"), table.column("species")];
      const model = new user[name]().fit(X, y);
      const result = user.crossValidate(model, X, y);
      const split = user.trainTestSplit(X, y, { seed: 0 });
      return plain([model, model.predict(X), result, split, user.report.createReport(result, { table: X })]);
    }
    expect(await use(maker)).toEqual(await use(user));
  });

  test("workflows take a model", async () => {
    async function use(trainer) {
      const { model } = await trainer.workflows.train(file("penguins"), { target: "species" });
      const { accuracy, logLoss } = await user.workflows.evaluate(model, file("penguins"));
      const batches = [];
      for await (const batch of user.workflows.predict(model, file("penguins"))) batches.push(batch.predicted);
      return { accuracy, logLoss, batches };
    }
    expect(await use(maker)).toEqual(await use(user));
  });

  test("an error is a BayesfoldError, and of no subclass", () => {
    class AppError extends user.BayesfoldError {}
    expect(() => maker.loadModel("{}")).toThrow(user.BayesfoldError);
    expect(new maker.BayesfoldError("INVALID_DATA", "")).not.toBeInstanceOf(AppError);
    expect(new AppError("INVALID_DATA", "")).toBeInstanceOf(AppError);
    expect(new AppError("INVALID_DATA", "")).toBeInstanceOf(maker.BayesfoldError);
    for (const other of [new Error(), null, "text", Object.create(null)]) {
      expect(other instanceof user.BayesfoldError).toBe(false);
    }
  });

  test("they have one backend", () => {
    user.setBackend("reference");
    expect(maker.getBackend()).toBe("reference");
  });

  test("they have one set of threads", async () => {
    const [rows, cols] = [300_000, 10];
    const data = new Float64Array(rows * cols).map((_, at) => at % 97);
    const shared = new Float64Array(new SharedArrayBuffer(data.byteLength));
    shared.set(data);
    const learned = (cells) =>
      plain(new user.GaussianNB().fit({ data: cells, rows, cols }, new Uint8Array(rows).fill(1, 99)));
    const sharesTables = async () => {
      const [{ values }] = (await user.io.readTable(file("iris"))).columns;
      return values.buffer instanceof SharedArrayBuffer;
    };
    await maker.threads.startThreads(2);
    onTestFinished(maker.threads.stopThreads);
    expect(await sharesTables()).toBe(true);
    expect(learned(shared)).toEqual(learned(data));
    user.threads.stopThreads();
    expect(await sharesTables()).toBe(false);
  });
});
