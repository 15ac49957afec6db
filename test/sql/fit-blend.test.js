import { describe, expect, it } from "vitest";
import { BlendNB, loadModel } from "../../src/index.js";
import { fitSql } from "../../src/targets/sql/index.js";
import { train } from "../../src/targets/sql/workflows.js";
import { generator, times } from "../support/data.js";
import { engines } from "../support/engines.js";
import { computed, expectSameFit, mixedRows, only } from "../support/sql-fits.js";

const labelsOf = (rows) => rows.map(({ label }) => label);

function totalsOf({ fitted: { terms, columns, summary } }, name) {
  const at = columns.count + terms.shared.indexOf(name);
  return terms.algebras[at].save(summary.totals[at]);
}

/** Columns of small whole numbers, with a few gaps. */
function wideRows(count, columns, classes) {
  const { normal, uniform } = generator(5);
  const cell = (c, j) => (uniform() < 0.02 ? null : Math.round(normal() + Math.sin(c * j + c)) + 0);
  return times(count, (r) => ({
    ...Object.fromEntries(times(columns, (j) => [`x${j}`, cell(r % classes, j)])),
    label: r % classes,
  }));
}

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
    expect(model.toJSON().rows).toBe(rows.filter(({ w }) => w > 0).length);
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
    expect(totalsOf(model, "cells")).toEqual(totalsOf(local, "cells"));
    expectSameFit(model, local, X, 0.08);
  });

  it.each([
    ["two blocks of pairs", wideRows(120, 34, 2)],
    ["too many classes for pairs", wideRows(560, 16, 140)],
  ])("has the local totals and weights with %s", async (_, rows) => {
    const X = rows.map(({ label, ...row }) => row);
    const local = new BlendNB().fit(X, labelsOf(rows));
    const model = await fitOn(new BlendNB(), await load(rows));
    expect(totalsOf(model, "cells")).toEqual(totalsOf(local, "cells"));
    expect(totalsOf(model, "linear 0")).toBeNear(totalsOf(local, "linear 0"), 1e-9);
    expectSameFit(model, local, X);
  });

  it("leaves a row out with its copies, whatever their weights", async () => {
    const rows = wideRows(40, 8, 2).flatMap((row) => [0.25, 0.25, 1].map((w) => ({ ...row, w })));
    const X = rows.map(({ label, w, ...row }) => row);
    const local = new BlendNB().fit(X, labelsOf(rows), { sampleWeight: rows.map(({ w }) => w) });
    expectSameFit(await fitOn(new BlendNB(), await load(rows), { weight: "w" }), local, X);
  });

  it("samples all of a rare class, and the other at the common rate", async () => {
    const from = computed(dialect, 20_000, { x: "i", label: "CASE WHEN i % 500 = 0 THEN 1 ELSE 0 END" });
    expect((await fitOn(new BlendNB(), from)).toJSON().calibration.rows).toBe(40 + 19_960 / 10);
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
    expect(totalsOf(model, "cells")).toEqual(totalsOf(local, "cells"));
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
    // Each pair of words goes out with its row's copies, so that member keeps its starting weight.
    expect(model.weights.map(({ weight }) => Math.sign(weight - 0.25))).toEqual([1, 0, 1]);
    expect(Math.max(...model.weights.map(({ weight }) => weight))).toBeLessThan(10);
  });

  it("leaves whole groups out of its weights, so that it is not misled by near copies", async () => {
    const { normal, below } = generator(8);
    const shops = times(60, (s) => ({ shop: `s${s}`, ...times(4, () => normal()), label: below(2) }));
    const from = await load(shops.flatMap((shop) => times(10, () => ({ ...shop, 0: shop[0] + normal() / 100 }))));
    const fresh = times(200, () => ({ ...times(4, () => normal()) }));
    const sureness = async (options) => {
      const { model } = await train({ query, dialect, from }, { target: "label", model: "blend", ...options });
      return fresh.reduce((sum, row) => sum + Math.max(...model.predictProbaOne(row)), 0) / fresh.length;
    };
    // The labels are random, so nothing about a new shop is sure.
    expect(await sureness({ group: "shop" })).toBeLessThan(0.65);
    expect(await sureness({ ignore: ["shop"] })).toBeGreaterThan(0.7);
  });
});
