// The engine's work must not grow with the columns or the folds, nor the client's with the rows.

import { describe, expect, it } from "vitest";
import { GaussianNB, NaiveBayes } from "../../src/index.js";
import { fitSql } from "../../src/targets/sql/index.js";
import { Relation } from "../../src/targets/sql/source/relation.js";
import { countTotals } from "../../src/targets/sql/totals/totals.js";
import { times } from "../support/data.js";
import { engines } from "../support/engines.js";
import { computed, expectSameFit } from "../support/sql-fits.js";

const TYPES = ["gaussian", "poisson", "categorical", "binned", "text"];

describe.each(engines)("fitSql on $dialect", ({ dialect, query }) => {
  /** A scan is a mention of the source that neither describes it nor takes only its first rows. */
  function watched() {
    const work = { scans: 0, returned: 0 };
    async function counting(sql) {
      const rows = await query(sql);
      if (!sql.startsWith("DESCRIBE")) work.scans += sql.match(/numbers\(i\)(?!\s*\) AS source LIMIT)/g)?.length ?? 0;
      work.returned += rows.length;
      return rows;
    }
    return { work, options: { query: counting, dialect, target: "label" } };
  }

  async function workFor({ rows, each, folds }) {
    const columns = Object.fromEntries(TYPES.flatMap((type) => times(each, (k) => [`${type}${k}`, type])));
    const cells = Object.keys(columns).map((name) => [name, "10 + i % 7"]);
    const { work, options } = watched();
    const from = computed(dialect, rows, { ...Object.fromEntries(cells), id: "i", label: "i % 2" });
    const grouping = { folds: { expression: `source.id % ${folds}`, count: folds }, excluded: ["id"] };
    await countTotals(new NaiveBayes({ columns }), await Relation.open({ ...options, from }), grouping);
    return work;
  }

  it("makes a scan for each type of column, and fetches no more from more rows", async () => {
    const small = await workFor({ rows: 500, each: 1, folds: 1 });
    expect(small.scans).toBe(TYPES.length);
    expect((await workFor({ rows: 500, each: 4, folds: 5 })).scans).toBe(small.scans);
    expect(await workFor({ rows: 20_000, each: 1, folds: 1 })).toEqual(small);
  });

  it.each([30, 1200])("fits %i Gaussian columns in one scan", async (width) => {
    const cells = times(width, (j) => [`x${j}`, `1000000000 + i * ${1 + (j % 10)} % 11`]);
    const { work, options } = watched();
    const from = computed(dialect, 40, { ...Object.fromEntries(cells), label: "i % 2" });
    const model = await fitSql(new GaussianNB(), { ...options, from });
    const X = times(40, (i) => times(width, (j) => 1e9 + ((i * (1 + (j % 10))) % 11)));
    expectSameFit(
      model,
      new GaussianNB().fit(
        X,
        times(40, (i) => i % 2),
      ),
      X,
    );
    expect(work.scans).toBe(1);
  });

  it("refuses labels that are identifiers, without fetching them all", async () => {
    const { work, options } = watched();
    const from = computed(dialect, 50_000, { x: "i", label: "i" });
    await expect(fitSql(new GaussianNB(), { ...options, from })).rejects.toThrow("more than 10,000 classes");
    expect(work.returned).toBeLessThan(10_100);
  });
});
