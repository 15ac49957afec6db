import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BlendNB, crossValidate, NaiveBayes, stratifiedKFold } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { tooManyRefits } from "../../src/workflows/fallback.js";
import { train, tune, validate } from "../../src/workflows/index.js";
import { generator, times } from "../support/data.js";
import { csvOf, tickets } from "../support/tickets.js";

const penguins = new Blob([readFileSync("examples/data/penguins.csv")]);
const table = await readTable(penguins);
const [X, y] = [table.drop("species"), table.column("species")];
const texts = new Blob([csvOf(tickets(60))]);
const sparse = new Blob(times(40, (r) => `${r % 2} ${1 + (r % 2)}:2 3:${1 + (r % 3)}\n`));
const numbers = (rows) => new Blob(["x,y\n", ...times(rows, (r) => `${(r % 2) + (r % 7) / 5},c${r % 2}\n`)]);

test("the default is the blend, and naive is NaiveBayes", async () => {
  const cv = stratifiedKFold(3, { seed: 0 });
  for (const [model, Model] of [
    [undefined, BlendNB],
    ["auto", BlendNB],
    ["naive", NaiveBayes],
  ]) {
    const trained = await train(penguins, { model });
    expect(trained.model.predictProba(X)).toBeNear(new Model().fit(X, y).predictProba(X));
    const { logLoss, settings } = await validate(penguins, { model, folds: 3 });
    expect(logLoss).toBeNear(crossValidate(new Model(), X, y, { cv }).logLoss);
    expect([trained.fallback, settings.fallback]).toEqual([undefined, undefined]);
  }
});

test.each([
  [{ minCount: 2 }, texts],
  [{ calibrate: false, priors: "uniform", types: { body_mass_g: "categorical", bill_depth_mm: "number" } }, penguins],
])("%j keeps the blend", async (options, source) => {
  expect((await train(source, options)).model).toBeInstanceOf(BlendNB);
});

test.each([
  [{ numeric: "gaussian" }, penguins, "`numeric` belongs"],
  [{ varSmoothing: 0 }, penguins, "`varSmoothing` belongs"],
  [{ alpha: 2 }, penguins, "`alpha` belongs"],
  [{ bins: 4 }, penguins, "`bins` belongs"],
  [{ calibrate: true }, penguins, "`calibrate` belongs"],
  [{ types: { body_mass_g: "poisson" } }, penguins, '`types: { body_mass_g: "poisson" }` belongs'],
  [{ ngrams: 2 }, texts, "`ngrams` belongs"],
  [{ analyzer: "char" }, texts, "`analyzer` belongs"],
  [{}, sparse, "sparse rows"],
])("%j falls back to naive Bayes, and says why", async (options, source, reason) => {
  const why = expect.stringContaining(reason);
  const { model, fallback } = await train(source, options);
  expect(model.toJSON()).toEqual((await train(source, { ...options, model: "naive" })).model.toJSON());
  expect(fallback).toEqual(why);
  expect((await validate(source, { ...options, folds: 2 })).settings.fallback).toEqual(why);
  expect((await tune(source, { ...options, folds: 2 })).blend).toEqual({ score: null, reason: why });
});

test("a long leave-one-out is naive Bayes's, and a short one the blend's", async () => {
  const long = await validate(numbers(501), { folds: "loo" });
  expect(long.settings).toMatchObject({ model: "NaiveBayes", fallback: expect.stringContaining("500 times") });
  expect(long.logLoss).toBe((await validate(numbers(501), { folds: "loo", model: "naive" })).logLoss);
  expect((await tune(numbers(501), { folds: "loo" })).blend.score).toBeNull();
  expect((await validate(numbers(12), { folds: "loo" })).settings.model).toBe("BlendNB");
  expect(tooManyRefits(500, { folds: "loo" })).toBeUndefined();
  expect([22, 23].map((rows) => Boolean(tooManyRefits(rows, { folds: "loo", nested: true })))).toEqual([false, true]);
});

describe("tune", () => {
  const options = { target: "sex", folds: 3, seed: 5, priors: { female: 0.2, male: 0.8 } };

  test("ranks the blend by what validate gives it, and returns it when it wins", async () => {
    const { logLoss } = await validate(penguins, options);
    const { results, blend, bestModel, bestOptions } = await tune(penguins, { ...options, scoring: "logLoss" });
    expect([results[0].params, bestOptions]).toEqual([{ model: "blend" }, { model: "blend" }]);
    expect([results[0].score, blend.score]).toBeNear([logLoss, logLoss]);
    expect(bestModel).toBeInstanceOf(BlendNB);
  });

  test.each([{ blend: false }, { model: "naive" }])("leaves the blend out under %j", async (more) => {
    const tuning = await tune(penguins, { ...options, ...more });
    expect(tuning.bestModel).toBeInstanceOf(NaiveBayes);
    expect([tuning.bestOptions.model, tuning.blend]).toEqual(["naive", undefined]);
  });

  test("tries the options of text on the blend too", async () => {
    const { results } = await tune(texts, { folds: 2, minCount: [1, 3] });
    const blends = results.filter(({ params }) => params.model === "blend");
    expect(blends.map(({ params }) => params.minCount).sort()).toEqual([1, 3]);
  });
});

test("groups reach the weights of every final model, and are no feature", async () => {
  const { normal } = generator(2);
  const plots = times(24, (g) => ({ plot: `p${g}`, a: normal() + (g % 2), b: normal(), kind: `k${g % 2}` }));
  const rows = plots.flatMap((plot) =>
    times(8, () => ({ ...plot, a: plot.a + normal() / 20, b: plot.b + normal() / 20 })),
  );
  const [features, kinds] = [rows.map(({ a, b }) => ({ a, b })), rows.map(({ kind }) => kind)];
  const expected = new BlendNB().fit(features, kinds, { groups: rows.map(({ plot }) => plot) });
  expect(expected.weights).not.toEqual(new BlendNB().fit(features, kinds).weights);

  const source = new Blob([JSON.stringify(rows)]);
  const options = { target: "kind", group: "plot", model: "blend" };
  for (const model of [
    (await train(source, options)).model,
    (await validate(source, { ...options, folds: 2, report: true })).model,
    (await tune(source, { ...options, folds: 2 })).bestModel,
  ]) {
    expect(model.predictProba(features)).toBeNear(expected.predictProba(features), 1e-6);
  }
});
