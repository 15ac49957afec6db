import fc from "fast-check";
import { expect, test } from "vitest";
import { declare } from "../../src/targets/js/literals.js";
import { pack } from "../../src/targets/js/pack.js";
import { unpack } from "../../src/targets/js/unpack.js";
import { times } from "../support/data.js";
import { importSource } from "../support/modules.js";

const orRuledOut = (value) => fc.oneof(value, fc.constant(-Infinity));

test.each([
  ["any doubles", fc.double()],
  ["multiples of a unit", orRuledOut(fc.integer().map((n) => n / 1024))],
  ["the largest multiples", fc.constantFrom(1, 2 ** 48, -(2 ** 48), 2 ** 53 - 1)],
  ["repeats", orRuledOut(fc.constantFrom(0, 0, 0, 0, Math.PI, -Math.E))],
])("a packed table keeps %s", (_, value) => {
  const tables = fc.array(value, { maxLength: 300, size: "max" }).map((list) => Float64Array.from(list, (x) => x + 0));
  const keeps = (table, classes) => void expect(unpack(...pack(table, classes))).toEqual(table);
  fc.assert(fc.property(tables, fc.integer({ min: 1, max: 4 }), keeps), { seed: 1 });
});

test("data comes back equal, and what was shared is shared", async () => {
  const shared = { edges: [0.1, 1e300], rows: new Map(Object.entries({ yes: 0, Yes: 0, no: 1 })) };
  const data = {
    terms: [{ shared }, { shared }],
    columns: [times(20, (j) => j), times(20, (j) => j + 1)],
    tables: [Float64Array.of(-Infinity, 0.1), Int32Array.of(-1, 2), new Float64Array(40).fill(0.1, 30)],
    words: new Map([["__proto__", 0]]),
    nothing: null,
  };
  const { copy } = await importSource(`${declare("copy", data, 2)} export { copy };`);
  expect(copy).toEqual(data);
  expect(copy.terms[0].shared).toBe(copy.terms[1].shared);
});
