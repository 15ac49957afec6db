// Where floating point could set a database's totals apart from ours.

import { describe, expect, it } from "vitest";
import { GaussianNB, NaiveBayes } from "../../src/index.js";
import { unpacked } from "../../src/models/file/saved-statistics.js";
import { fitSql } from "../../src/targets/sql/index.js";
import { Relation } from "../../src/targets/sql/source/relation.js";
import { countTotals } from "../../src/targets/sql/totals/totals.js";
import { generator, times } from "../support/data.js";
import { engines } from "../support/engines.js";
import { computed, expectSameFit, only } from "../support/sql-fits.js";

const statisticsOf = (model) => model.toJSON().statistics.map(unpacked);

describe.each(engines)("fitSql on $dialect", ({ dialect, query, load }) => {
  const fitOn = (model, from, more) => fitSql(model, { query, dialect, from, target: "label", ...more });

  it.each([undefined, "w"])("keeps the digits of awkward columns, with the weight %s", async (weight) => {
    const { normal, uniform } = generator(2);
    const rows = times(200, (r) => {
      const c = Number(r >= 100);
      return {
        offset: 1e9 + c + normal(),
        apart: c * 1e9 + normal(),
        constant: c ? 0.1 : 1 / 3,
        zero: c ? 0 : uniform(),
        late: r < 50 ? null : 1e12 + normal(),
        swamped: c ? normal() : 1e140 * (2 + uniform()),
        tiny: r % 3 ? 1e-300 * uniform() : 1e-100 * uniform(),
        w: 0.1 + uniform(),
        label: c,
      };
    });
    const X = rows.map(({ label, w, ...cells }) => Object.values(cells).map((x) => x ?? Number.NaN));
    const sampleWeight = weight && rows.map(({ w }) => w);
    const local = new GaussianNB().fit(
      X,
      times(200, (r) => rows[r].label),
      { sampleWeight },
    );
    const model = await fitOn(new GaussianNB(), await load(rows), { weight });
    for (const [j, { means, m2 }] of statisticsOf(local).entries()) {
      const ours = statisticsOf(model)[j];
      for (const c of [0, 1]) {
        expect(Math.abs(ours.means[c] - means[c])).toBeLessThanOrEqual(
          1e-13 * Math.sqrt(m2[c]) + 2e-16 * Math.abs(means[c]),
        );
        expect(Math.abs(ours.m2[c] - m2[c])).toBeLessThanOrEqual(1e-11 * m2[c]);
      }
    }
  });

  it("has the cells of a local sketch, at the edges of the doubles too", async () => {
    const powers = times(80, (k) => 2 ** (26 * k - 1070));
    const near = powers.flatMap((x) => [x, x * (1 - 2 ** -53), -x * (1 + 2 ** -52), x * Math.SQRT2]);
    const values = [0, -0, 5e-324, -5e-324, 2 ** -1022, 2 ** -1021, Number.MAX_VALUE, Number.NaN, null, ...near];
    const rows = values.map((x, r) => ({ x, label: r % 2 }));
    const create = () => new NaiveBayes({ numeric: "binned" });
    const local = create().fit(
      only(rows, "x"),
      rows.map(({ label }) => label),
    );
    expect(statisticsOf(await fitOn(create(), await load(rows)))).toEqual(statisticsOf(local));
  });

  it("coarsens a sketch exactly as far as a local fit does, however the rows are sorted", async () => {
    const rows = 40_000;
    const columns = {
      mixed: ["(i * 7919 % 30011 - 9000) / CAST(7 AS float)", (i) => (((i * 7919) % 30011) - 9000) / 7],
      sorted: ["1000000000 + i", (i) => 1e9 + i],
      full: ["i % 4097", (i) => i % 4097],
      over: ["i % 4098 - 2000", (i) => (i % 4098) - 2000],
    };
    const double = dialect === "postgres" ? "float8" : "double";
    const sql = Object.entries(columns).map(([name, [expression]]) => [
      `${name}_x`,
      expression.replace("float", double),
    ]);
    const X = times(rows, (i) =>
      Object.fromEntries(Object.entries(columns).map(([name, [, of]]) => [`${name}_x`, of(i)])),
    );
    const create = () => new NaiveBayes({ numeric: "binned" });
    const local = create().fit(
      X,
      times(rows, (i) => i % 2),
    );
    const model = await fitOn(create(), computed(dialect, rows, { ...Object.fromEntries(sql), label: "i % 2" }));
    expect(statisticsOf(local).map(({ shift }) => shift > 0)).toEqual([true, true, false, true]);
    expect(statisticsOf(model)).toEqual(statisticsOf(local));
  });

  it("gives each fold the totals of its own rows, whatever the others hold", async () => {
    const rows = 10_000;
    // The first fold has a finer sketch than the second, and none of its huge values.
    const from = computed(dialect, rows, {
      part: "i % 2",
      binned: "CASE WHEN i % 2 = 0 THEN i % 100 ELSE i END",
      normal: "i % 7 + i % 2 * 1000000000000",
      label: "i % 3",
    });
    const create = () => new NaiveBayes({ columns: { binned: "binned" } });
    const relation = await Relation.open({ query, dialect, from, target: "label" });
    const folds = { expression: "source.part", count: 2 };
    const { terms, summaries } = await countTotals(create(), relation, { folds, excluded: ["part"] });
    for (const fold of [0, 1]) {
      const own = times(rows / 2, (k) => 2 * k + fold);
      const X = own.map((i) => ({ binned: fold ? i : i % 100, normal: (i % 7) + fold * 1e12 }));
      const [sketch, moments] = statisticsOf(
        create().fit(
          X,
          own.map((i) => i % 3),
        ),
      );
      const ours = terms.algebras.map((algebra, j) => algebra.save(summaries[fold].totals[j]));
      expect(ours[0]).toEqual(sketch);
      expect(ours[1].m2).toEqual(moments.m2.map((m2) => expect.closeTo(m2, 6)));
    }
  });

  it("coarsens by the first rows before it sorts, though a fold is empty", async () => {
    const rows = 100_000;
    const from = computed(dialect, rows, { part: "i % 2", x: "i", label: "i % 3" });
    let last;
    const watched = (sql) => {
      last = sql;
      return query(sql);
    };
    const create = () => new NaiveBayes({ numeric: "binned" });
    const relation = await Relation.open({ query: watched, dialect, from, target: "label" });
    const folds = { expression: "source.part", count: 3 };
    const { terms, summaries } = await countTotals(create(), relation, { folds, excluded: ["part"] });
    expect(Number(/bits % CAST\((\d+)/.exec(last)[1])).toBeGreaterThan(1);
    const X = times(rows / 2, (k) => ({ x: 2 * k + 1 }));
    const local = create().fit(
      X,
      X.map(({ x }) => x % 3),
    );
    expect(terms.algebras[0].save(summaries[1].totals[0])).toEqual(statisticsOf(local)[0]);
  });

  it("reads every type of number, and takes NaN for a gap", async () => {
    const rows = times(30, (r) => ({
      a: r % 7,
      b: r % 5,
      c: (r % 9) / 4,
      d: r % 4 ? Math.fround(r / 10) : Number.NaN,
      label: r % 2,
    }));
    const from = await load(rows, { a: "smallint", b: "bigint", c: "decimal(9, 2)", d: "float", label: "bigint" });
    const X = only(rows, "a", "b", "c", "d");
    expectSameFit(
      await fitOn(new NaiveBayes(), from),
      new NaiveBayes().fit(
        X,
        rows.map(({ label }) => label),
      ),
      X,
    );
  });
});
