// Rows to fit both in a database and locally, and the comparison of the two models.

import { expect } from "vitest";
import { generator } from "./data.js";

const WORDS = ["the", "Red", "green", "BLUE", "café", "x", "don't", "2024", "東京都", "snake_case", "sky,"];

/** Three classes, with a column of each type. A tenth of the cells are missing, and some weights are 0. */
export function mixedRows(count) {
  const { uniform: random, below } = generator(1);
  const gappy = (cell) => (random() < 0.1 ? null : cell);
  return Array.from({ length: count }, (_, r) => {
    const c = r % 3;
    return {
      height: gappy(c + 3 * random() - 2),
      far: gappy(1e9 + c + 4 * random()),
      size: gappy(Math.exp(5 * random() + c) - 20),
      calls: gappy(below(3 + 2 * c)),
      colour: gappy(["red", "Red", "green", "blue"][below(2 + c)]),
      flag: gappy(random() < 0.3 + 0.2 * c),
      code: gappy(below(2 + c) * 2),
      share: gappy([0, 1e-7, 0.25, 1][below(2 + c)]),
      note: gappy(Array.from({ length: below(7) }, () => WORDS[below(7 + 2 * c)]).join(" ")),
      empty: null,
      w: [0, 0.5, 1, 2.25][below(4)],
      label: ["a", "b", "c"][c],
    };
  });
}

export function only(rows, ...names) {
  return rows.map((row) => Object.fromEntries(names.map((name) => [name, row[name]])));
}

export function expectSameFit(model, local, X, tolerance = 1e-7) {
  expect(model.classes).toEqual(local.classes);
  const [ours, theirs] = [model, local].map((each) => each.predictProba(X).data);
  expect(ours.reduce((most, p, at) => Math.max(most, Math.abs(p - theirs[at])), 0)).toBeLessThan(tolerance);
}

/** A table of the numbers `i` from 0, with an expression of them for each column. It is not stored. */
export function computed(dialect, rows, columns) {
  const numbers = dialect === "postgres" ? `generate_series(0::bigint, ${rows - 1})` : `range(${rows})`;
  const cells = Object.entries(columns).map(([name, expression]) => `${expression} AS ${name}`);
  return `SELECT ${cells.join(", ")} FROM ${numbers} AS numbers(i)`;
}
