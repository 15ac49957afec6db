import { expect, test } from "vitest";
import { keysOf, tableOf } from "../../src/data/records.js";

test("records are read by their own keys, in whatever order and however many", () => {
  const records = [
    { a: 1, b: 2, c: null },
    { b: 3, a: 4, other: {} },
    Object.create({ a: "inherited", b: "inherited", c: "inherited" }),
    Object.defineProperty({ a: Number.NaN, c: true }, "b", { value: "hidden" }),
    JSON.parse('{ "__proto__": 5, "b": 2 }'),
  ];
  expect(keysOf(records)).toEqual(["a", "b", "c", "other", "__proto__"]);
  const table = tableOf(records, ["a", "b", "c", "__proto__", "absent"]);
  expect(table.types).toEqual(["number", "categorical", "categorical", "number", "number"]);
  expect(table.names.map((name) => table.column(name))).toEqual([
    [1, 4, null, null, null],
    [2, 3, null, "hidden", 2],
    [null, null, null, true, null],
    [null, null, null, null, 5],
    [null, null, null, null, null],
  ]);
  expect(JSON.stringify(table.row(4))).toBe('{"a":null,"b":2,"c":null,"__proto__":5,"absent":null}');
});
