import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { csvEncoder } from "../../src/cli/shared/encoders.js";

test("CSV is written as csv-stringify writes it", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a é,";\t\r\n\\') }).filter((cell) => !/^[\t\r]/.test(cell));
  const cell = fc.oneof(text, fc.double({ noNaN: true }), fc.boolean(), fc.constant(null));
  const tables = fc
    .integer({ min: 1, max: 3 })
    .chain((width) => fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 2 }));
  fc.assert(
    fc.property(tables, (table) => {
      const [header, ...rows] = table;
      const written = [...csvEncoder().encode({ header, count: rows.length, rowAt: (r) => rows[r] })].join("");
      const texts = table.map((row) => row.map((value) => String(value ?? "")));
      expect(written).toBe(
        stringify(texts, { quoted_match: /[;\t\r\n]/, quoted_empty: header.length === 1 || undefined }),
      );
    }),
  );
});
