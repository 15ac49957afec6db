import { describe, expect, it } from "vitest";
import { BlendNB, loadModel } from "../../src/index.js";
import { fitSql } from "../../src/targets/sql/index.js";
import { generator, times } from "../support/data.js";
import { engines } from "../support/engines.js";
import { computed, expectSameFit, mixedRows, only } from "../support/sql-fits.js";

const labelsOf = (rows) => rows.map(({ label }) => label);

describe.each(engines)("fitSql of the blend on $dialect", ({ dialect, query, load }) => {
  const fitOn = (model, from, more) => fitSql(model, { query, dialect, from, target: "label", ...more });

  it("equals a local fit, on rows that are all in the sample", async () => {
    const rows = mixedRows(240).map((row, r) => ({ ...row, many: `m${r % 40}`, label: r === 1 ? "lone" : row.label }));
    // Records put the columns that are listed first.
    const columns = { note: "text", share: "categorical" };
    const names = ["note", "share", "height", "far", "size", "calls", "colour", "flag", "empty", "many"];
    const X = only(rows, ...names);
    const local = new BlendNB({ columns }).fit(X, labelsOf(rows), { sampleWeight: rows.map(({ w }) => w) });
    const from = await load(only(rows, ...names, "label", "w"), { empty: "double" });
    const model = await fitOn(new BlendNB({ columns }), from, { weight: "w" });
    expectSameFit(loadModel(JSON.stringify(model)), local, X);
    expectSameFit(model.merge(local), local.merge(local), X);
  });

  it("has the local totals of more rows, and nearly the local weights, though most rows repeat", async () => {
    const count = 12_000;
    const cells = { a: "i % 5", b: "i % 7 - i % 5", label: "CASE WHEN i % 5 + i % 7 + i % 11 > 10 THEN 1 ELSE 0 END" };
    const X = times(count, (i) => ({ a: i % 5, b: (i % 7) - (i % 5) }));
    const local = new BlendNB().fit(
      X,
      times(count, (i) => Number((i % 5) + (i % 7) + (i % 11) > 10)),
    );
    const model = await fitOn(new BlendNB(), computed(dialect, count, cells));
    expect(model.toJSON().statistics[2]).toEqual(local.toJSON().statistics[2]);
    expectSameFit(model, local, X, 0.08);
  });

  it("equals a local fit on columns of tiny and of huge numbers", async () => {
    const { normal } = generator(4);
    const rows = times(60, (r) => ({ tiny: 1e-100 * (normal() + (r % 2)), huge: 1e100 * normal(), label: r % 2 }));
    for (const name of ["tiny", "huge"]) {
      const X = only(rows, name);
      const model = await fitOn(new BlendNB(), await load(only(rows, name, "label")));
      expectSameFit(model, new BlendNB().fit(X, labelsOf(rows)), X);
    }
  });

  it("keeps zero apart from the least values, in a column that fills a sketch", async () => {
    const values = [0, 5e-324, -5e-324, ...times(4200, (i) => 1 + i / 4096)];
    const rows = values.map((x, r) => ({ x, label: r % 2 }));
    const local = new BlendNB().fit(only(rows, "x"), labelsOf(rows));
    const few = await load(rows.slice(0, 3));
    const many = computed(dialect, 4200, { x: "1 + i * 0.000244140625", label: "(i + 1) % 2" });
    const model = await fitOn(new BlendNB(), `SELECT x, label FROM ${few} UNION ALL ${many}`);
    expect(model.toJSON().statistics[1]).toEqual(local.toJSON().statistics[1]);
  });

  it("says that the rows changed, if a value has gone when the cells are counted", async () => {
    const from = computed(dialect, 20, { x: "i % 10", label: "i % 2" });
    const changing = (sql) => query(sql.includes("AS slots") ? sql.replace("i % 10", "i % 9") : sql);
    await expect(fitOn(new BlendNB(), from, { query: changing })).rejects.toThrow("The rows changed between two scans");
  });

  it("calibrates on text that the engine may normalise its own way", async () => {
    const { pick } = generator(3);
    const rows = times(60, (r) => ({
      note: `${pick(["ﬁne", "plain", "ＷＩＤＥ"])} ${r % 2 ? "yes" : "no"}`,
      label: r % 2,
    }));
    const model = await fitOn(new BlendNB({ columns: { note: "text" } }), await load(rows));
    expect(model.predict([{ note: "plain yes" }, { note: "plain no" }])).toEqual([1, 0]);
    expect(model.weights.every(({ weight }) => weight > 0.25 && weight < 10)).toBe(true);
  });
});
