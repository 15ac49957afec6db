import { describe, expect, test } from "vitest";
import { GaussianNB, NaiveBayes, TextNB } from "../../src/index.js";
import { toSql } from "../../src/targets/sql/index.js";
import { engines } from "../support/engines.js";
import { expectAgreement, expectScores, loadRows, scored } from "../support/scoring.js";

const VARIABLE = `$\{spark.app.name}`;
const AWKWARD = [`it's`, `a"b`, "a`b", "back\\slash\\", "'); SELECT 1; --", "/* $$ ? :x", "é 😀", "a.b,{c}", "a\nb"];
const line = (y = ["a", "b"]) => new GaussianNB().fit([[0], [1]], y);

describe.each(engines)("$dialect", (engine) => {
  const { dialect, query } = engine;

  test("keeps names, labels and categories as text", async () => {
    const texts = [...AWKWARD, VARIABLE];
    const X = texts.map((_, r) => Object.fromEntries(texts.map((name, j) => [name, texts[(r + j) % texts.length]])));
    const substitute = (on) => dialect === "spark" && query(`SET spark.sql.variable.substitute = ${on}`);
    await substitute(false);
    const from = await loadRows(engine, X).finally(() => substitute(true));
    const model = new NaiveBayes().fit(X, texts);
    expectScores(await scored(engine, model, from), model, X);
  });

  test("reads columns that are named like its own parts", async () => {
    const X = ["aa bb", "cc"].map((word, i) => ({ word, i, source: i, total: `t${i}`, select: i, layer0: i }));
    await expectAgreement(engine, new NaiveBayes({ columns: { word: "text" } }).fit(X, ["a", "b"]), X);
  });

  test("returns the source's columns, then predicted, then each probability", async () => {
    const from = "SELECT 'kept' AS note, 1 AS x0, 0 AS id; -- a query";
    const rows = await scored(engine, line(), from);
    expect(Object.keys(rows[0])).toEqual(["note", "x0", "id", "predicted", "proba_a", "proba_b"]);
    expectScores(rows, line(), [[1]]);
  });

  test("reads a category that is a constant of the query", async () => {
    const model = new NaiveBayes().fit([{ plan: "free" }, { plan: "0.5" }], ["a", "b"]);
    expectScores(await scored(engine, model, "SELECT 'free' AS plan"), model, [{ plan: "free" }]);
  });

  test("gives no wrong score for a source with the name of one of its steps", async () => {
    const outcome = await scored(engine, line(), "SELECT 1 AS x0, 1e9 AS _bf_score0").then(
      ([row]) => row.predicted,
      (error) => error.message,
    );
    expect(outcome).toMatch(/^b$|ambiguous/i);
  });

  test("can be kept as a view", async () => {
    const X = ["aa bb", "cc"].map((note, i) => ({ note, size: i, colour: `c${i}` }));
    const model = new NaiveBayes({ columns: { note: "text" } }).fit(X, ["a", "b"]);
    const view = engine.newName();
    await query(`CREATE VIEW ${view} AS ${toSql(model, { dialect, from: await loadRows(engine, X) })}`);
    const rows = await query(`SELECT * FROM ${view} ORDER BY id`).finally(() => query(`DROP VIEW ${view}`));
    expectScores(rows, model, X);
  });

  test.each(["predicted", "proba_b"])("stops at a source that already has %s", async (name) => {
    await expect(scored(engine, line(), `SELECT 1 AS x0, 'old' AS ${name}`)).rejects.toThrow(/ambiguous/i);
  });

  test("can be filtered by its results, however many classes there are", async () => {
    const X = Array.from({ length: 40 }, (_, i) => [i]);
    const model = new GaussianNB().fit(
      X,
      X.map(([i]) => i >> 1),
    );
    const sql = toSql(model, { dialect, from: await loadRows(engine, X) });
    const rows = await query(`SELECT id FROM (${sql}) AS scored WHERE predicted = 2 AND proba_2 > 0.5 ORDER BY id`);
    expect(rows).toEqual([{ id: 4 }, { id: 5 }]);
  });
});

describe("refuses", () => {
  const write = (model, dialect = "duckdb") => toSql(model, { dialect, from: "t" });

  test.each(["parts/0.parquet", "parts/*.parquet", "/data/*/*/*.csv", "C:\\rows.csv"])("the bare path %s", (from) => {
    expect(() => toSql(line(), { dialect: "duckdb", from })).toThrow(`is a path. Write it in SQL: '${from}'`);
    expect(() => toSql(line(), { dialect: "postgres", from })).toThrow("is a path. Give a table or a query.");
  });

  test("names that an engine would cut or confuse", () => {
    expect(() => write(line(["a", "A"]))).toThrow('"proba_A" and "proba_a", which are one name to DuckDB');
    expect(write(line(["a", "A"]), "postgres")).toContain('"proba_A"');
    expect(() => write(line(["a", "é".repeat(29)]), "postgres")).toThrow("to 63 bytes");
    expect(write(line(["a", "e".repeat(57)]), "postgres")).toContain("e".repeat(57));
    expect(() => write(new NaiveBayes().fit([{ predicted: 1 }], ["a"]))).toThrow('"predicted" and "predicted"');
    expect(() => write(line(["a", "\0"]))).toThrow("holds a NUL");
  });

  test.each([
    [{ analyzer: "char" }, 'not "char"'],
    [{ tokenizer: (text) => text.split(" ") }, "custom tokenizer"],
    [{ model: "bayes" }, '"bayes"'],
  ])("text that only JavaScript can split (%#)", (options, message) => {
    expect(() => write(new TextNB(options).fit(["aa", "bb"], ["a", "b"]))).toThrow(message);
  });

  test("bad arguments", () => {
    expect(() => write(new GaussianNB())).toThrow(expect.objectContaining({ code: "NOT_FITTED" }));
    expect(() => write({})).toThrow("Expected a fitted model");
    expect(() => write(line(), "mysql")).toThrow("dialect must be one of");
    expect(() => toSql(line(), { from: "t" })).toThrow("dialect must be one of");
    expect(() => toSql(line(), { dialect: "spark" })).toThrow("from must be a table or a query");
    expect(() => toSql(line(), { dialect: "spark", from: "t; SELECT 1" })).toThrow("one table or one query");
  });
});
