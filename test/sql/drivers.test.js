import { describe, expect, test } from "vitest";
import { engines } from "../support/engines.js";

describe.each(engines)("$dialect", ({ query, load }) => {
  test("doubles, 64-bit integers, text and nulls come back exactly, under their names", async () => {
    const doubles = [0.1 + 0.2, 1e9 + 1 / 3, 5e-324, -Number.MAX_VALUE, 2 ** -1022, Infinity, Number.NaN, null];
    const integers = [0n, -1n, 2n ** 53n + 1n, -(2n ** 63n), 2n ** 63n - 1n, null, 2n ** 32n];
    const texts = ["", null, "it's", "a\\b", "é😀", "two\nlines"];
    const rows = Array.from({ length: 40 }, (_, id) => ({
      id,
      "a.b": doubles[id % doubles.length],
      n: integers[id % integers.length],
      text: texts[id % texts.length],
      early: id === 0 ? null : id % 2 === 0,
    }));
    const found = await query(`SELECT * FROM ${await load(rows)} ORDER BY id`);
    expect(found.map((row) => ({ ...row, n: row.n === null ? null : BigInt(row.n) }))).toEqual(rows);
  });

  test("a result of many pages comes back whole", async () => {
    const table = await load(Array.from({ length: 160 }, (_, i) => ({ i })));
    const found = await query(`SELECT NULLIF(a.i * 160 + b.i, 12345) AS k FROM ${table} a CROSS JOIN ${table} b`);
    const expected = Array.from({ length: 160 ** 2 }, (_, k) => (k === 12345 ? null : k));
    expect(found.map(({ k }) => k).sort()).toEqual(expected.sort());
  });
});
