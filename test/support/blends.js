// Fitted blends that every export must agree with, each with rows to score.

import { readFileSync } from "node:fs";
import { BlendNB, loadModel } from "../../src/index.js";
import { generator, times } from "./data.js";

const NUMBERS = ["a", "b", "c"];
const CATEGORIES = ["colour", "flag"];

/** The columns in `gappy` lack a fifth of their cells, and more in the first class. */
function records(seed, count, gappy, colours = ["red", "green", "blue"]) {
  const random = generator(seed);
  const y = times(count, (r) => r % 3);
  const X = y.map((c) => {
    const a = random.normal() + c;
    const row = {
      a,
      b: a * (c - 1) + random.normal(),
      c: random.below(4),
      colour: colours[random.uniform() < 0.4 ? c : random.below(colours.length)],
      flag: random.uniform() < 0.3 + 0.2 * c,
    };
    for (const name of gappy) if (random.uniform() < (c === 0 ? 0.3 : 0.15)) row[name] = null;
    return row;
  });
  return { X, y };
}

function matrix(seed, count, columns, classes, gaps) {
  const random = generator(seed);
  const y = times(count, (r) => r % classes);
  const cell = (c, j) => (random.uniform() < gaps ? Number.NaN : Math.round(random.normal() + Math.sin(c * j + c)));
  return { X: y.map((c) => times(columns, (j) => cell(c, j))), y };
}

function fitted({ X, y }, rows, options) {
  return { model: new BlendNB(options).fit(X, y), rows };
}

function fixture(name) {
  const { file } = JSON.parse(readFileSync(`test/fixtures/models/${name}.json`, "utf8"));
  return loadModel(file);
}

/** They have gaps in every column, and a colour that no model has seen. */
const newRecords = () => records(2, 120, [...NUMBERS, ...CATEGORIES], ["red", "green", "blue", "mauve"]).X;
const notes = ["hot sun", "snow cold cold", null, "reset my account", "unheard of"];

export const FITTED_BLENDS = [
  { name: "gaps seen in training", create: () => fitted(records(1, 400, [...NUMBERS, ...CATEGORIES]), newRecords()) },
  { name: "gaps seen in two columns", create: () => fitted(records(1, 400, ["b", "colour"]), newRecords()) },
  { name: "gaps never seen", create: () => fitted(records(1, 400, []), newRecords()) },
  {
    name: "categories alone",
    create: () =>
      fitted(records(1, 400, CATEGORIES), newRecords(), { columns: { a: "ignore", b: "ignore", c: "ignore" } }),
  },
  { name: "34 columns", create: () => fitted(matrix(1, 300, 34, 2, 0.01), matrix(2, 60, 34, 2, 0.02).X) },
  {
    name: "too many classes for pairs",
    // Its query has more steps than PostgreSQL allows, and takes Spark minutes to plan.
    isLarge: true,
    create: () => fitted(matrix(1, 800, 16, 140, 0.01), matrix(2, 40, 16, 140, 0.04).X),
  },
  {
    name: "text and gaps",
    hasText: true,
    create() {
      const { X, y } = records(1, 200, ["a", "colour"]);
      const noted = (row, r) => ({ ...row, note: notes[r % 7 < 4 ? r % 3 : r % 5] });
      return fitted({ X: X.map(noted), y }, newRecords().map(noted), { columns: { note: "text" } });
    },
  },
  {
    name: "a table, from a version 2 file",
    hasText: true,
    create: () => ({
      model: fixture("v2-BlendNB"),
      rows: newRecords().map(({ a, c, colour }, r) => ({ note: notes[r % 5], size: a, calls: c, colour })),
    }),
  },
  {
    name: "words, from a version 2 file",
    hasText: true,
    create: () => ({ model: fixture("v2-BlendNB-words"), rows: notes.map((body) => ({ body })) }),
  },
];
