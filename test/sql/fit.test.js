import { beforeAll, describe, expect, it } from "vitest";
import {
  BernoulliNB,
  CategoricalNB,
  ComplementNB,
  GaussianNB,
  loadModel,
  MultinomialNB,
  NaiveBayes,
  TextNB,
} from "../../src/index.js";
import { fitSql } from "../../src/targets/sql/index.js";
import { engines } from "../support/engines.js";
import { expectSameFit, mixedRows, only } from "../support/sql-fits.js";

const rows = mixedRows(240);
const labels = rows.map(({ label }) => label);
const weights = rows.map(({ w }) => w);
const COLUMNS = { size: "binned", calls: "poisson", note: "text", code: "categorical", share: "categorical" };

describe.each(engines)("fitSql on $dialect", ({ dialect, query, load }) => {
  let table;
  beforeAll(async () => {
    table = await load(rows, { calls: "integer", empty: "double" });
  });
  const fitOn = (model, from, more) => fitSql(model, { query, dialect, from, target: "label", ...more });

  it.each([
    ["without weights", undefined],
    ["with weights", "w"],
  ])("fits every type of column, with gaps, %s", async (_, weight) => {
    const X = rows.map(({ label, w, ...cells }) => (weight ? cells : { ...cells, w }));
    const local = new NaiveBayes({ columns: COLUMNS }).fit(X, labels, { sampleWeight: weight && weights });
    const model = new NaiveBayes({ columns: COLUMNS });
    expect(await fitOn(model, table, { weight })).toBe(model);
    expectSameFit(model, local, X);
    expectSameFit(loadModel(JSON.stringify(model)), local, X);
    expect(model.toJSON().columns).toEqual(local.toJSON().columns);
    expectSameFit(model.merge(local), local.merge(local), X);
  });

  it.each([
    ["GaussianNB", () => new GaussianNB(), ["height", "far", "size"]],
    ["MultinomialNB", () => new MultinomialNB(), ["calls", "share"]],
    ["ComplementNB", () => new ComplementNB({ norm: true }), ["calls", "code"]],
    ["BernoulliNB", () => new BernoulliNB({ binarize: 0.5 }), ["calls", "height"]],
    ["BernoulliNB of shares", () => new BernoulliNB({ binarize: null }), ["share"]],
    ["CategoricalNB", () => new CategoricalNB(), ["calls", "code"]],
  ])("fits %s", async (_, create, names) => {
    const X = rows.map((row) => names.map((name) => row[name] ?? Number.NaN));
    const model = await fitOn(create(), `SELECT ${names}, label, w FROM ${table}`, { weight: "w" });
    const local = create().fit(X, labels, { sampleWeight: weights });
    expectSameFit(model, local, X);
    expect(model.predictOne(rows[1])).toBe(local.predictOne(X[1]));
  });

  it.each([
    [{ ngramRange: [1, 2], stopWords: ["The"], minCount: 2 }],
    [{ model: "bernoulli" }],
    [{ model: "complement", binary: true }],
  ])("fits TextNB with %j", async (options) => {
    const X = rows.map(({ note }) => note);
    const model = await fitOn(new TextNB(options), `SELECT note, label FROM ${table}`);
    expectSameFit(model, new TextNB(options).fit(X, labels), X);
  });

  it("counts each text by its own options", async () => {
    const columns = { note: { type: "text", ngramRange: [2, 2] }, again: { type: "text", stopWords: ["red"] } };
    const X = rows.map(({ note }) => ({ note, again: note }));
    const from = `SELECT note, note AS again, label FROM ${table}`;
    const create = () => new NaiveBayes({ columns, text: "bernoulli" });
    expectSameFit(await fitOn(create(), from), create().fit(X, labels), X);
  });

  it.each(["code", "share", "flag"])("keeps the type of the labels in %s", async (target) => {
    const kept = rows.filter((row) => row[target] !== null);
    const X = only(kept, "height");
    const y = kept.map((row) => row[target]);
    const from = `SELECT height, ${target} FROM ${table} WHERE ${target} IS NOT NULL`;
    expectSameFit(await fitOn(new NaiveBayes(), from, { target }), new NaiveBayes().fit(X, y), X);
  });

  it("fits a column that the query fills with constants", async () => {
    const from = `SELECT 'north' AS region, height, label FROM ${table}`;
    const X = rows.map(({ height }) => ({ region: "north", height }));
    expectSameFit(await fitOn(new NaiveBayes(), from), new NaiveBayes().fit(X, labels), X);
  });

  it("drops a class that has no weight, and whatever its cells hold", async () => {
    const some = [1, 2, 4, 8, Infinity].map((x, r) => ({ x, n: r < 4 ? x : -1, label: "aabbc"[r], w: r < 4 ? 2 : 0 }));
    const create = () => new NaiveBayes({ columns: { n: "poisson" } });
    const X = only(some.slice(0, 4), "x", "n");
    const local = create().fit(X, [..."aabb"], { sampleWeight: [2, 2, 2, 2] });
    expectSameFit(await fitOn(create(), await load(some), { weight: "w" }), local, X);
  });

  it("keeps names, labels and categories as text", async () => {
    const odd = ["it's", 'say "a"', "back\\slash\\", "a; DROP TABLE t; --", "`tick`", "Été", "a", "A", "a ", ""];
    const names = ['it\'s "x"', "b\\`; --", "10", "label", "j", "source", "fold", "__proto__"];
    const X = Array.from({ length: 40 }, (_, r) =>
      Object.fromEntries(names.map((name, j) => [name, j % 2 ? odd[(r * j) % 7] : (r % 10) * 1e6 + j + (r >> 3)])),
    );
    const y = X.map((_, r) => odd[r % 10]);
    const from = await load(X.map((row, r) => ({ ...row, "the 'class'": y[r] })));
    expectSameFit(await fitOn(new NaiveBayes(), from, { target: "the 'class'" }), new NaiveBayes().fit(X, y), X);
  });
});
