import { describe, expect, test } from "vitest";
import { withDatabase } from "../../src/cli/database/database.js";
import { GaussianNB, MultinomialNB, NaiveBayes, PatternNB, TextNB } from "../../src/index.js";
import { toSql } from "../../src/targets/sql/index.js";
import { generator, times } from "../support/data.js";
import { engines } from "../support/engines.js";
import { expectAgreement, expectScores, scored } from "../support/scoring.js";

const PATIENCE = 300_000;
const labels = (count) => times(count, (c) => `c${c}`);

function counts(rows, columns) {
  const random = generator(1);
  return times(rows, () => times(columns, () => 50 + random.below(3)));
}

describe.each(engines)("$dialect", { timeout: PATIENCE }, (engine) => {
  test("scores more columns than an expression can be deep", async () => {
    const columns = engine.dialect === "postgres" ? 1660 : 1100;
    const model = new MultinomialNB().fit(counts(2, columns), labels(2));
    const row = times(columns, (j) => j % 3);
    const from = `SELECT 0 AS id, ${row.map((count, j) => `${count} AS x${j}`)}`;
    expectScores(await scored(engine, model, from), model, [row]);
  });

  test("scores 200 classes", async () => {
    const X = times(400, (i) => [i + (i % 3) / 2]);
    const model = new GaussianNB().fit(
      X,
      times(400, (i) => `c${i >> 1}`),
    );
    await expectAgreement(engine, model, [[0], [77.25], [398], [1e4]]);
  });

  test("scores 50,000 words and 5,000 categories", async () => {
    const X = times(5000, (i) => ({ code: `é${i}`, note: times(10, (j) => `w${10 * i + j}`).join(" ") }));
    const model = new NaiveBayes({ columns: { code: "categorical", note: "text" } }).fit(
      X,
      X.map((_, i) => i % 3 > 0),
    );
    await expectAgreement(engine, model, [
      ...X.filter((_, i) => i % 98 === 1),
      { code: "é", note: "w1 w49999 w50000" },
    ]);
  });

  test.each([64, 65, 96, 129, 257])("finds each of %i categories, and none of their neighbours", async (count) => {
    const stems = ["a", "B", "é", "\uff5e", "😀", ",", ":", "'"];
    const known = times(count, (i) => `${stems[i % stems.length]}${"x".repeat(i / stems.length)}`);
    const X = known.flatMap((code, i) => times(2 + (i % 7), () => ({ code })));
    const y = X.map((_, r) => r % 5 < 2);
    const model = new NaiveBayes({ columns: { code: "categorical" } }).fit(X, y);
    const others = ["!", "😀😀", "ax,", null, ...known.map((code) => `${code}w`)];
    const rows = [...known, ...others].map((code) => ({ code }));
    await expectAgreement(engine, model, rows);
  });
});

test.each([2, 200])("DuckDB matches %i words byte by byte, whatever its collation", async (count) => {
  const X = times(count, (i) => `${"eêéë"[i % 4]}x${i >> 2}`);
  const y = X.map((_, i) => i % 2);
  const model = new TextNB().fit(X, y);
  await withDatabase("duckdb:", async (database) => {
    // In Danish, AA is a letter, and comes last.
    await database.query("SET default_collation = 'da.noaccent'");
    const from = `SELECT * FROM (VALUES ${X.map((word, id) => `(${id}, '${word}')`)}) AS words(id, x0)`;
    expectScores(await scored(database, model, from), model, X);
  });
});

describe("refuses", () => {
  const write = (model, dialect = "duckdb") => toSql(model, { dialect, from: "t" });

  test("more columns than PostgreSQL returns", () => {
    const model = new MultinomialNB().fit(counts(2, 1662), labels(2));
    expect(() => write(model, "postgres")).toThrow("PostgreSQL returns at most 1,664 columns");
  });

  test("a query too large to plan", () => {
    expect(() => write(new MultinomialNB().fit(counts(101, 1000), labels(101)))).toThrow("100,000 products");
    const documents = times(500, (c) => times(16, (j) => `w${c}_${j}`).join(" "));
    expect(() => write(new TextNB().fit(documents, labels(500)))).toThrow("4,000,000 constants");
  });

  test("patterns whose steps no integer holds", () => {
    expect(() => write(new PatternNB().fit([[0], [1e20]], labels(2)))).toThrow("Use a larger width");
  });
});
