// What the blend counts and saves, and what it refuses.

import { expect, test } from "vitest";
import { BlendNB } from "../../src/index.js";
import { loadFit } from "../../src/models/file/model-file.js";
import { times } from "../support/data.js";
import { floats, matrix } from "../support/kernels.js";

const blendOf = (X) =>
  new BlendNB().fit(
    X,
    times(X.length, (r) => r % 2),
  );
const records = (...rows) => rows.map((row) => ({ ...row }));

test("cells that first appear in a later block are counted", () => {
  const { statistics } = blendOf(times(5000, (r) => [0, r < 4998 ? 1 : 2])).toJSON();
  expect(statistics.find(({ cells }) => cells)).toMatchObject({
    cells: [0, 1, 2],
    counts: [2500, 2500, 2499, 2499, 1, 1],
  });
});

test("categories match as text, and booleans however they are spelt", () => {
  const model = new BlendNB({ columns: { 0: "categorical" } }).fit(
    records(["2", "True"], ["3", "False"], [2, "True"]),
    [0, 1, 0],
  );
  expect(model.predictProba(records([2, true]))).toEqual(model.predictProba(records(["2", "True"])));
  expect(model.explain({ 0: 4, 1: true }).features).toMatchObject([
    { name: "0", skipped: true },
    { name: "1", value: true, skipped: false },
  ]);
});

test("each column with cells describes itself", () => {
  expect(blendOf(times(32, (r) => ({ a: null, b: 32 + r, c: r % 2, d: "a" }))).fitted.describe()).toMatchObject([
    { feature: "b", kind: "bins", values: [...times(15, (i) => `< ${34 + 2 * i}`), "≥ 62"] },
    { feature: "c", kind: "bins", values: ["≤ 0", "> 0"], counts: floats([16, 0, 0, 16]) },
    { feature: "d", kind: "categories", values: ["a"] },
  ]);
});

const ROWS = times(8, (r) => ({ p: r % 2 ? 1 : 2, q: r < 4 ? "a" : "b", r: null, s: r % 3 ? 3 : 4 }));

test.each([-Infinity, "b"])("a column of numbers refuses %s by its place", (value) => {
  const spoilt = ROWS.with(7, { ...ROWS[7], s: value });
  expect(() => blendOf(spoilt)).toFailWith("INVALID_DATA", /^Row 7, column "s"/);
  expect(() => blendOf(ROWS).predict(spoilt)).toFailWith("INVALID_DATA", /^Row 7, column "s"/);
  expect(() => blendOf(ROWS).predictOne(spoilt[7])).toFailWith("INVALID_DATA", /"s"/);
});

test("a variance that overflows is refused", () => {
  const far = () =>
    new BlendNB().fit(
      matrix(2, 2, (r, j) => r * j * 1e150),
      [0, 1],
      { sampleWeight: [1e100, 1e100] },
    );
  expect(far).toFailWith("INVALID_DATA", /"x1" overflows/);
});

test.each([
  ["sizes", "cells", () => [2, 2]],
  ["sizes", "cells", () => [1.5, 2.5, 0, 2]],
  ["sizes", "cells", () => [2, 1, 1, 2]],
  ["levels", "cells", (levels) => levels.with(0, 2099)],
  ["levels", "cells", (levels) => levels.with(1, 1)],
  ["cells", "cells", (cells) => cells.with(0, 5)],
  ["cells", "cells", (cells) => cells.with(1, "2")],
  ["cells", "cells", (cells) => cells.with(3, "a")],
  ["cells", "cells", (cells) => cells.with(3, 3)],
  ["counts", "cells", () => times(12, () => 0)],
  ["lostPairs", "cells", () => 0],
  ["pairs", "cells", () => times(24, () => "1")],
  ["pairs", "cells", () => []],
  ["moments", "moments", (moments) => moments.with(2, -1)],
  ["widths", "widths", (widths) => widths.with(0, 3)],
  ["centres", "widths", (centres) => centres.with(0, 1e200)],
  ["counts", "widths", (counts) => counts.with(1, 3)],
  ["sums", "widths", () => [1]],
  ["products", "widths", (products) => products.with(2, -1)],
])("loading refuses damaged %s in the totals that have %s (%#)", (field, mark, damage) => {
  const model = blendOf(ROWS);
  const file = model.toJSON();
  const statistics = file.statistics.map((saved) =>
    mark in saved ? { ...saved, [field]: damage(saved[field]) } : saved,
  );
  expect(() => loadFit({ ...file, statistics }, model.spec)).toFailWith(
    "INVALID_MODEL",
    new RegExp(`its ${field} field`),
  );
});
