import { beforeAll, describe, expect, it } from "vitest";
import {
  BernoulliNB,
  BlendNB,
  CategoricalNB,
  calibrate,
  GaussianNB,
  MultinomialNB,
  NaiveBayes,
  PatternNB,
  TextNB,
} from "../../src/index.js";
import { fitSql } from "../../src/targets/sql/index.js";
import { times } from "../support/data.js";
import { engines } from "../support/engines.js";

const X = times(20, (r) => [r]);
const y = times(20, (r) => r % 2);

describe("fitSql, before any query", () => {
  const options = { query: () => expect.unreachable(), dialect: "duckdb", from: "t", target: "label" };

  it.each([
    ["PatternNB cannot", () => new PatternNB()],
    ["A calibrated model cannot", () => calibrate(new GaussianNB(), X, y)],
    ['The model "bayes" cannot', () => new TextNB({ model: "bayes" })],
    ["must be one of bayesfold's", () => ({})],
  ])("refuses a model: %s", async (message, create) => {
    await expect(fitSql(create(), options)).rejects.toThrow(message);
  });

  it.each([
    [{ dialect: "mysql" }, "dialect must be one of"],
    [{ target: undefined }, "target must be the name of a column"],
    [{ weights: "w" }, 'fitSql has no option "weights"'],
    [{ from: "a; b" }, "one table or one query"],
    [{ query: async () => ({ rows: [] }) }, "query must give an array"],
    [{ query: async () => [["x", "DOUBLE"]] }, "a row is an array"],
    [{ query: async () => [{ columnName: "x" }] }, 'a row without "column_name"'],
  ])("refuses the options %o", async (changes, message) => {
    await expect(fitSql(new GaussianNB(), { ...options, ...changes })).rejects.toThrow(message);
  });
});

describe.each(engines)("fitSql on $dialect refuses", ({ dialect, query, load }) => {
  let table;
  beforeAll(async () => {
    const odd = (r, value) => (r === 17 ? value : r % 3);
    const row = (r) => ({ x: r, word: `w${r % 3}`, label: r % 2, zero: 0, long: 2n ** 53n + BigInt(r % 2) });
    table = await load(
      times(20, (r) => ({
        ...row(r),
        inf: odd(r, Infinity),
        huge: odd(r, 1e200),
        minus: odd(r, -1),
        gap: odd(r, null),
      })),
    );
  });
  const list = dialect === "spark" ? "array(x)" : "ARRAY[x]";
  const typed = (columns) => new NaiveBayes({ columns });

  it.each([
    ['column "inf": Infinity is too large', new GaussianNB(), "inf"],
    ['column "huge": 1e+200 is too large', new GaussianNB(), "huge"],
    ['column "inf": Infinity is not finite', typed({ inf: "binned" }), "inf"],
    ['column "minus": -1 is negative', typed({ minus: "poisson" }), "minus"],
    ['column "huge": 1e+200 is too large', new MultinomialNB(), "huge"],
    ["is not from 0 to 1", new BernoulliNB({ binarize: null }), "x"],
    ['column "minus": -1 is not a category code', new CategoricalNB(), "minus"],
    ["1e+200 is too large a code", new CategoricalNB(), "huge"],
    ['Column "minus" has the weight -1', new GaussianNB(), "x, minus", { weight: "minus" }],
    ['Column "inf" has the weight Infinity', new GaussianNB(), "x, inf", { weight: "inf" }],
    ['Column "gap" has a missing weight', new GaussianNB(), "x, gap", { weight: "gap" }],
    ["no rows with any weight", new GaussianNB(), "x, zero", { weight: "zero" }],
    ["but weights are numbers", new GaussianNB(), "x, word", { weight: "word" }],
    ['Column "gap" has no label in 1 row', new GaussianNB(), "gap", { target: "gap" }],
    ["too large. Cast it to text", new GaussianNB(), "long", { target: "long" }],
    ["too large. Cast it to text", new GaussianNB(), "CAST(long AS decimal(30, 0)) AS exact", { target: "exact" }],
    ['There is no column "Label"', new GaussianNB(), "x", { target: "Label" }],
    ['There is no column "z" to make binned', typed({ z: "binned" }), "x"],
    ["no columns to learn from", typed({ x: "ignore" }), "x"],
    ["which GaussianNB does not take", new GaussianNB(), "word"],
    ["which cannot be poisson", typed({ word: "poisson" }), "word"],
    ['pass `columns: { items: "ignore" }`', new NaiveBayes(), `${list} AS items`],
    ["at most 64 columns", new BlendNB(), times(65, (j) => `x AS x${j}`).join()],
    ['column "inf": Infinity is not finite', new BlendNB(), "inf"],
    ["TextNB takes one column", new TextNB(), "word, x"],
    ["analyzer", new TextNB({ analyzer: "char" }), "word"],
    ["tokenizer", new TextNB({ tokenizer: (text) => [text] }), "word"],
    ["priors", new GaussianNB({ priors: [0.2, 0.3, 0.5] }), "x"],
  ])("%s", async (message, model, cells, more) => {
    const from = `SELECT ${cells}, label FROM ${table}`;
    await expect(fitSql(model, { query, dialect, from, target: "label", ...more })).rejects.toThrow(message);
    expect(() => model.classes).toThrow("not fitted");
  });

  it("an empty table, and the model keeps what it had learned", async () => {
    const model = new GaussianNB().fit(X, y);
    const saved = JSON.stringify(model);
    const from = `SELECT x, label FROM ${table} WHERE x < 0`;
    await expect(fitSql(model, { query, dialect, from, target: "label" })).rejects.toThrow("no rows to learn from");
    expect(JSON.stringify(model)).toBe(saved);
  });

  it.each(["poisson", "categorical", "binned"])("rows that change before the scan of a %s column", async (type) => {
    let scans = 0;
    const shrinking = (sql) => query(sql.includes("GROUP BY") && scans++ > 0 ? sql.replace("x < 99", "x < 19") : sql);
    const from = `SELECT x, zero, label FROM ${table} WHERE x < 99`;
    const fitting = fitSql(typed({ zero: type }), { query: shrinking, dialect, from, target: "label" });
    await expect(fitting).rejects.toThrow("The rows changed between two scans");
  });
});
