import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { crossValidate, GaussianNB, NaiveBayes, repeatedKFold } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { createReport } from "../../src/report/report.js";
import { evaluate, inspect, train, tune, validate } from "../../src/workflows/index.js";
import { generator, times } from "../support/data.js";
import { csvOf, tickets } from "../support/tickets.js";

const source = (records) => new Blob([csvOf(records)]);
const penguins = new Blob([readFileSync("examples/data/penguins.csv")]);
const featuresOf = async (from, options) => createReport(await validate(from, { ...options, report: true })).features;
const viewOf = ({ features }, name) => features.find((feature) => feature.name === name).view;
const byName = (columns) => Object.fromEntries(columns.flatMap(({ name, bits }) => (bits >= 0 ? [[name, bits]] : [])));

test.each([
  ["a table", penguins, { target: "species" }],
  ["text", source(tickets(300)), { target: "team", types: { title: "text", body: "text" } }],
])("the ranking of %s is inspect's, whatever the model and however the rows are held", async (_, from, options) => {
  const expected = byName((await inspect(from, options)).columns);
  for (const more of [{}, { model: "blend" }, { maxMemory: 0 }]) {
    expect(byName((await featuresOf(from, { ...options, ...more })).ranking)).toEqual(expected);
  }
  const { validation } = await tune(from, { ...options, folds: 2, blend: false });
  expect(byName(createReport(validation).features.ranking)).toEqual(expected);
});

test("nothing is measured unless a report is wanted", async () => {
  const { model } = await train(penguins);
  const { validation } = await tune(penguins, { folds: 2, blend: false, report: false });
  for (const result of [validation, await validate(penguins), await evaluate(model, penguins)]) {
    expect(result).not.toHaveProperty("profile");
  }
});

test("crossValidate's result is ranked on the table, with each row once, and not at all without it", async () => {
  const table = await readTable(penguins);
  const [X, y] = [table.drop("species"), table.column("species")];
  const result = crossValidate(new NaiveBayes(), X, y, { cv: repeatedKFold(2, { repeats: 2 }) });
  const model = new NaiveBayes().fit(X, y);
  const expected = byName((await inspect(penguins, { target: "species" })).columns);
  expect(byName(createReport(result, { model, table }).features.ranking)).toEqual(expected);

  const { ranking, features } = createReport(result, { model }).features;
  expect(ranking).toEqual([]);
  expect(features.map(({ name, bits }) => [name, bits])).toEqual(X.names.slice(0, 6).map((name) => [name, undefined]));
});

test("a spread is the rows' own percentiles, and a class with no values has none", async () => {
  const records = times(300, (r) => ({ x: [1 + r / 3, r % 2 ? 500 : null, null][r % 3], y: "abc"[r % 3] }));
  const [{ byClass }] = viewOf(await featuresOf(source(records), { varSmoothing: 1 }), "x").series;
  expect(byClass).toEqual([
    { marks: [5, 25, 50, 75, 95], missing: 0 },
    { marks: [500, 500, 500, 500, 500], missing: 0.5 },
    null,
  ]);
});

test("categories past twenty are pooled and counted, so that a class's shares sum to 1", async () => {
  const records = times(600, (r) => ({ shop: r % 7 ? `s${r % 30}` : null, y: r % 2 }));
  const { values, pooled, series } = viewOf(await featuresOf(source(records)), "shop");
  expect([values.length, pooled.count]).toEqual([19, 11]);
  const [{ byClass, missing }] = series;
  expect(byClass.map((shares, c) => shares.reduce((a, b) => a + b, missing[c]))).toBeNear([1, 1]);
});

test("a sparse row's unwritten cells are zeros", async () => {
  const lines = times(200, (r) => `${r % 2} 1:${1 + (r % 3)}${r % 2 ? " 30000:7" : ""}\n`);
  const profile = await featuresOf(new Blob(lines), { name: "rows.libsvm" });
  expect(profile.ranking[0].bits).toBeGreaterThan(0.99);
  const { values, series } = profile.features[0].view;
  expect([values, series[0].byClass.flat(), profile.columnCount]).toEqual([["0", "7"], [1, 0, 0, 1], 30_000]);
});

describe("evaluate", () => {
  const training = times(400, (r) => ({ x: 10 * (r % 2) + (r % 4 < 2 ? -1 : 1), y: "ab"[r % 2] }));
  const shifted = training.slice(0, 40).map(({ x, y }) => ({ x: x + 100, y }));
  const compare = async (options, learned = training, others = shifted) => {
    const { model } = await train(source(learned), options);
    return createReport(await evaluate(model, source(others).stream(), { report: true })).features;
  };

  test("gives the moments of both sets of rows, with no smoothing", async () => {
    const { series } = viewOf(await compare({ varSmoothing: 1 }), "x");
    expect(series.map(({ rows }) => rows)).toEqual(["training", "evaluated"]);
    expect(series.flatMap(({ byClass }) => byClass.flatMap(({ marks }) => marks))).toBeNear([
      -1, 0, 1, 9, 10, 11, 99, 100, 101, 109, 110, 111,
    ]);
  });

  test.each([{ model: "blend" }, { numeric: "binned" }])("counts rows in the bins of %o", async (options) => {
    const [learned, evaluated] = viewOf(await compare(options), "x").series;
    expect(learned.byClass.flat()).toEqual([0.5, 0.5, 0, 0, 0, 0, 0.5, 0.5]);
    expect(evaluated.byClass.flat()).toEqual([0, 0, 0, 1, 0, 0, 0, 1]);
    const [, same] = viewOf(await compare(options, training, training), "x").series;
    expect(same.byClass).toEqual(learned.byClass);
  });

  test("joins neighbouring bins, and loses none", async () => {
    const rows = times(640, (x) => ({ x, y: "ab"[x >= 320 ? 1 : 0] }));
    const { values, series } = viewOf(await compare({ numeric: "binned", bins: 32 }, rows, rows), "x");
    expect([values.length, values[0], values.at(-1)]).toEqual([16, "≤ 39", "> 599"]);
    expect(series[1].byClass[1]).toBeNear(times(16, (v) => (v < 8 ? 0 : 1 / 8)));
  });

  test("draws a column that has drifted, or has gone, though it says nothing any more", async () => {
    const { normal } = generator(1);
    const columns = (r) => Object.fromEntries(times(12, (j) => [`x${j}`, normal() + 3 * (r % 2)]));
    const rows = (count, changes) => times(count, (r) => ({ ...columns(r), ...changes, y: r % 2 }));
    const profile = await compare({}, rows(400), rows(100, { x10: 50, x11: null }));
    const drifted = profile.features.filter(({ drifted }) => drifted).map(({ name }) => name);
    expect(drifted.slice(0, 2).sort()).toEqual(["x10", "x11"]);
    expect(viewOf(profile, "x11").series[1].byClass).toEqual([null, null]);
  });

  test("finds the columns of a model that has no names for them", async () => {
    const model = new GaussianNB().fit(
      training.map(({ x }) => [x]),
      training.map(({ y }) => y),
    );
    const { features } = createReport(await evaluate(model, source(shifted), { report: true }));
    expect(viewOf(features, "x").series.map(({ byClass }) => byClass[0].marks[1])).toBeNear([0, 100]);
  });
});
