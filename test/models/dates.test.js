import { afterEach, describe, expect, test, vi } from "vitest";
import { BlendNB, crossValidate, loadModel, NaiveBayes } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { toJavaScript } from "../../src/targets/js/index.js";
import { MONTH_ENDS, visits } from "../support/dates.js";
import { importSource } from "../support/modules.js";

const [X, y] = visits(300);
const ROWS = [...visits(40, 2)[0], ...MONTH_ENDS];
const scores = (model, rows) => Array.from(model.predictProba(rows).data);

/** The parts, as `toUTCString` spells them. */
function byHand({ when, size }) {
  const [weekday, , month, , hour] = when?.toUTCString().split(/[, :]+/) ?? [];
  return {
    "when: time": when && when / 1000,
    "when: month": month,
    "when: weekday": weekday,
    "when: hour": hour,
    size,
  };
}

afterEach(() => vi.unstubAllEnvs());

describe.each([NaiveBayes, BlendNB])("%o", (Model) => {
  test.each(["UTC", "Pacific/Kiritimati", "America/St_Johns"])("learns a date as its parts, in the zone %s", (zone) => {
    vi.stubEnv("TZ", zone);
    const expected = scores(new Model().fit(X.map(byHand), y), ROWS.map(byHand));
    const model = loadModel(JSON.stringify(new Model().fit(X, y)));
    expect(scores(model, ROWS)).toBeNear(expected, 1e-12);
    expect(ROWS.flatMap((row) => model.predictProbaOne(row))).toBeNear(expected, 1e-9);
    expect(Object.fromEntries(model.explain(X[0]).features.map(({ name, value }) => [name, value]))).toEqual(
      byHand(X[0]),
    );
  });

  test("learns the same from a file, and from text with the type date", async () => {
    const texts = JSON.parse(JSON.stringify(X));
    const expected = scores(new Model().fit(X, y), ROWS);
    const table = await readTable(new Blob([JSON.stringify(X)]));
    expect(scores(new Model().fit(table, y), ROWS)).toBeNear(expected, 1e-12);
    expect(scores(new Model({ columns: { when: "date" } }).fit(texts, y), ROWS)).toBeNear(expected, 1e-12);
    expect(crossValidate(new Model(), X, y).accuracy).toEqual(crossValidate(new Model(), X.map(byHand), y).accuracy);
  });

  test("exports a module that takes a Date or its text", async () => {
    const model = new Model().fit(X, y);
    const { predictProbaOne } = await importSource(toJavaScript(model));
    for (const rows of [ROWS, JSON.parse(JSON.stringify(ROWS))]) {
      expect(rows.flatMap((row) => predictProbaOne(row))).toBeNear(scores(model, ROWS), 1e-4);
    }
    expect(() => predictProbaOne({ when: 5 })).toThrow(/"when".*not a date/);
    expect(toJavaScript(new Model().fit(X.map(byHand), y))).not.toContain("getUTCMonth");
  });

  test("takes dates in a column that had no value at first", () => {
    const model = new Model().partialFit([X[7]], [y[7]]).partialFit(X, y);
    expect(
      model
        .explain(X[0])
        .features.map(({ name }) => name)
        .sort(),
    ).toEqual(Object.keys(byHand(X[0])).sort());
    expect(model.score(X, y)).toBeGreaterThan(0.8);
  });

  test("refuses what is no date, a name that a part has, and a merge with categories", () => {
    const model = new Model().fit(X, y);
    expect(() => model.predict([X[0], { when: "05/27/2004" }])).toThrow(/Row 1, column "when".*not a date/);
    expect(() => model.predictOne({ when: 1e9 })).toThrow(/"when".*not a date/);
    expect(() => new Model().fit([{ ...X[0], "when: month": "x" }], ["a"])).toThrow(/name of a part/);
    expect(() => model.merge(new Model().fit([{ when: "x", size: 1 }], ["rest"]))).toThrow(/"when" is date in one/);
  });
});

test("dates with no time give no hour", () => {
  const model = new NaiveBayes().fit([{ day: new Date("1960-05-27") }], ["a"]);
  expect(model.toJSON().columns).toMatchObject({ names: ["day: time", "day: month", "day: weekday"], dates: ["day"] });
});

test("batches, merging and unlearning agree with one fit", () => {
  const part = (from, to) => [X.slice(from, to), y.slice(from, to)];
  const expected = scores(new NaiveBayes().fit(...part(0, 200)), ROWS);
  const fitted = (from, to) => new NaiveBayes().fit(...part(from, to));
  expect(scores(fitted(0, 90).partialFit(...part(90, 200)), ROWS)).toBeNear(expected, 1e-9);
  expect(scores(fitted(0, 90).merge(fitted(90, 200)), ROWS)).toBeNear(expected, 1e-9);
  expect(scores(fitted(0, 300).unlearn(...part(200, 300)), ROWS)).toBeNear(expected, 1e-9);
});
