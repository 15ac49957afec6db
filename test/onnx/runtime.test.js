// The exported file in ONNX Runtime, against the model's own predictions.

import { describe, expect, test } from "vitest";
import {
  BernoulliNB,
  BlendNB,
  CategoricalNB,
  ComplementNB,
  GaussianNB,
  MultinomialNB,
  NaiveBayes,
  PatternNB,
  TextNB,
} from "../../src/index.js";
import { toOnnx } from "../../src/targets/onnx/index.js";
import { FITTED_BLENDS } from "../support/blends.js";
import { around, generator, times } from "../support/data.js";
import { openOnnx, predictions, QUIET } from "../support/onnx.js";
import { MODELS } from "./models.js";

const exactly = (model) => openOnnx(toOnnx(model, { precision: "float64" }));

async function expectAgreement(model, rows) {
  expect(await (await exactly(model)).score(rows)).toBeNear(predictions(model, rows), 1e-11);
}

const rounded = (cell) => (typeof cell === "number" ? Math.fround(cell) : cell);
const inFloat32 = (row) =>
  Array.isArray(row) ? row.map(rounded) : Object.fromEntries(Object.entries(row).map(([k, v]) => [k, rounded(v)]));

/** Classes whose scores differ only by rounding may come out in either order. */
function expectNearly(actual, model, rows, tolerance) {
  const { label, probabilities } = predictions(model, rows);
  expect(actual.probabilities).toBeNear(probabilities, tolerance);
  const chances = (labels) => labels.map((each, r) => probabilities[r][model.classes.indexOf(each)]);
  expect(chances(actual.label)).toBeNear(chances(label), 1e-12);
}

describe.each(MODELS)("$name", ({ sample }) => {
  test.each([1, 2, 3])("agrees in float64, seed %i", async (seed) => {
    const { model, rows } = sample(seed);
    expectNearly(await (await exactly(model)).score(rows), model, rows, 1e-11);
  });

  test("agrees in float32, for many rows, one and none", async () => {
    const { model, rows } = sample(4, inFloat32);
    const { score } = await openOnnx(toOnnx(model));
    for (const some of [rows, rows.slice(0, 1)]) expectNearly(await score(some), model, some, 1e-7);
    expect(await score([])).toEqual({ label: [], probabilities: [] });
  });
});

describe("a blend", () => {
  test.each(FITTED_BLENDS.filter(({ hasText }) => !hasText))("agrees: $name", ({ create }) => {
    const { model, rows } = create();
    return expectAgreement(model, rows);
  });

  test("that has the empty string as a category takes a space for a gap", async () => {
    const kinds = ["", "x", null];
    const model = new BlendNB().fit(
      times(60, (r) => ({ kind: kinds[r % 3], size: r % 4 })),
      times(60, (r) => (r % 7 === 0 ? 0 : r % 3)),
    );
    const rowsOf = (cells) => cells.map((kind) => ({ kind, size: 1 }));
    const scored = await (await exactly(model)).score(rowsOf(["", " ", "other"]));
    expect(scored).toBeNear(predictions(model, rowsOf(["", null, "other"])), 1e-11);
  });
});

describe("inputs and outputs", () => {
  const ports = (list) => list.map(({ name, type, shape }) => `${name} ${type} ${shape}`);

  test("a numeric model takes X", async () => {
    const model = new GaussianNB().fit(
      times(3, (r) => [r, -r]),
      ["a", "b", "c"],
    );
    const { session } = await openOnnx(toOnnx(model));
    expect(ports(session.inputMetadata)).toEqual(["X float32 N,2"]);
    expect(ports(session.outputMetadata)).toEqual(["label string N", "probabilities float32 N,3"]);
  });

  test("a table takes each column that had a value, under a name of its own", async () => {
    const row = (x) => ({ size: x, label: `${x}`, input_label: x, "": x > 1, constant_9: x, 'é "/': x, empty: null });
    const { session } = await openOnnx(toOnnx(new NaiveBayes().fit([row(1), row(2)], [0, 1])));
    expect(ports(session.inputMetadata)).toEqual([
      "size float32 N,1",
      "input_input_label string N,1",
      "input_label float32 N,1",
      "input_ string N,1",
      "constant_9 float32 N,1",
      'é "/ float32 N,1',
    ]);
  });

  test.each([
    ["string", ["", "né 🐧"]],
    ["int64", [-3, 2 ** 40]],
    ["float64", [0.1, 2]],
    ["bool", [false, true]],
  ])("labels keep their type: %s", async (type, y) => {
    const { session, score } = await openOnnx(toOnnx(new GaussianNB().fit([[0], [1]], y)));
    expect([session.outputMetadata[0].type, (await score([[0], [1]])).label]).toEqual([type, y]);
  });

  test("columns of unequal lengths are an error", async () => {
    const rows = times(3, (r) => ({ size: r, colour: `c${r}` }));
    const { session, feed } = await exactly(new NaiveBayes().fit(rows, [0, 1, 1]));
    await expect(session.run({ ...feed(rows), colour: feed([rows[0]]).colour }, QUIET)).rejects.toThrow(
      /Concat|Shape mismatch/,
    );
  });
});

describe("edges", () => {
  const y = ["a", "a", "b", "b"];
  const column = (...cells) => cells.map((cell) => [cell]);

  test("an offset of 1e9 loses nothing in float64", async () => {
    const X = [0.1, 0.9, 1.3, 2.2].map((x, r) => [1e9 + x, r % 3]);
    for (const model of [new GaussianNB(), new BlendNB()]) await expectAgreement(model.fit(X, y), X);
  });

  test("scores far beyond the range of exp", () =>
    expectAgreement(new GaussianNB().fit(column(0, 1, 5, 9), y), column(-1e100, 1e5, 0, Number.NaN)));

  test("a tie goes to the first class", () =>
    expectAgreement(new GaussianNB().fit(column(-2, -1, 1, 2), y), column(0, Number.NaN)));

  test("at and beside bin edges", async () => {
    const rows = times(40, (r) => ({ x: (r - 20) / 4, few: r % 2 }));
    const labels = times(40, (r) => r % 7 < 3);
    const near = times(60, (r) => (r - 30) / 4).flatMap((x) => around(x).map((x) => ({ x, few: x })));
    for (const model of [new NaiveBayes({ numeric: "binned" }), new BlendNB()]) {
      await expectAgreement(model.fit(rows, labels), near);
    }
  });

  test("a decimal on an edge stays in its bin, though float32 rounds it up", async () => {
    // The blend's edges are the values themselves in the first column, and lie just below round numbers in the second.
    const X = times(60, (r) => [((r % 12) - 6) / 10, (r - 30) / 4]);
    const labels = times(60, (r) => r % 3);
    const records = X.map(([x, z]) => ({ x, z }));
    for (const [model, rows] of [
      [new BlendNB(), X],
      [new BernoulliNB({ binarize: 0.1 }), X],
      [new NaiveBayes({ numeric: "binned" }), records],
    ]) {
      const { score } = await openOnnx(toOnnx(model.fit(rows, labels)));
      expectNearly(await score(rows), model, rows, 1e-6);
    }
  });

  test("categories are compared as text, and those unseen are skipped", () => {
    const seen = ["é'\\", 2, true, "🐧"].map((kind) => ({ kind }));
    const model = new NaiveBayes({ columns: { kind: "categorical" } }).fit(seen, y);
    return expectAgreement(model, [...seen, ...["2", "True", "FALSE", "É'\\", null].map((kind) => ({ kind }))]);
  });

  test("codes beyond those seen", () =>
    expectAgreement(new CategoricalNB().fit(column(0, 1, 3, 3), y), column(0, 2, 3, 4, 1e6, Number.NaN)));

  test("patterns round halves away from zero, and match only whole", () => {
    const X = [-1, 1, 2 ** 40, 0].map((x, r) => [x, r]);
    const rows = [-1.5, -0.5, -0.49, 0.5, 2 ** 40, 1e300, Number.NaN].flatMap((x) => times(5, (r) => [x, r]));
    return expectAgreement(new PatternNB().fit(X, y), rows);
  });

  test.each([MultinomialNB, BernoulliNB])("with no smoothing, classes are ruled out, even all: %o", (Type) => {
    const rows = times(27, (r) => times(3, (j) => [0, 2, Number.NaN][Math.floor(r / 3 ** j) % 3]));
    const X = times(3, (r) => times(3, (j) => Number(j === Math.min(r, 1))));
    return expectAgreement(new Type({ alpha: 0 }).fit(X, ["a", "b", "b"]), rows);
  });

  test.each([null, -1, 0.5])("Bernoulli cells with binarize %o", (binarize) =>
    expectAgreement(new BernoulliNB({ binarize }).fit(column(0, 0.25, 1, 1), y), column(0, 0.25, 0.5, 1, Number.NaN)),
  );

  test("a cell that equals binarize is absent, and the next double is present", async () => {
    const { score } = await exactly(new BernoulliNB({ binarize: 0.1 }).fit(column(0, 0, 1, 1), y));
    expect((await score(column(...around(0.1)))).label).toEqual(["a", "a", "b"]);
  });

  test("a prior of 0, one class, and columns that say nothing", async () => {
    await expectAgreement(new GaussianNB({ priors: [0, 1] }).fit(column(0, 1, 5, 9), y), column(0, 9));
    await expectAgreement(new ComplementNB().fit(column(1, 2), ["a", "a"]), column(0, 9));
    const rows = times(4, () => ({ same: 1 }));
    await expectAgreement(new NaiveBayes().fit(rows, [0, 1, 1, 1]), rows);
  });

  test("2,000 columns and 200 classes", async () => {
    const random = generator(1);
    const cell = (j) => [random.normal(), `c${random.below(3)}`][j % 2];
    const rows = times(600, () => Object.fromEntries(times(2000, (j) => [`x${j}`, cell(j)])));
    const labels = times(600, (r) => r % 200);
    await expectAgreement(new NaiveBayes().fit(rows, labels), rows.slice(0, 5));
  });
});

describe("decisions", () => {
  const X = times(9, (r) => [r]);
  const fitted = () => new GaussianNB().fit(X, [..."aaabbbccc"]);
  const rows = [...times(80, (r) => [r / 8 - 1]), [-1e4]];

  test.each([{ a: 0 }, { b: 0.01 }, { b: 0.99 }, { a: 1 }])("label follows the threshold %o", (threshold) =>
    expectAgreement(fitted().withDecision({ threshold }), rows),
  );

  test.each(around(0.5))(
    "a probability of one half reaches a threshold or least confidence of %d, if no less",
    async (bound) => {
      const decision = { threshold: { b: bound }, minConfidence: bound };
      const { score } = await exactly(new GaussianNB().fit([[-1], [1]], ["a", "b"]).withDecision(decision));
      const reached = bound <= 0.5;
      expect(await score([[Number.NaN]])).toEqual({
        label: [reached ? "b" : "a"],
        probabilities: [[0.5, 0.5]],
        answered: [reached],
      });
    },
  );

  test("answered is false where decide gives null", async () => {
    const model = fitted().withDecision({ threshold: { b: 0.1 }, minConfidence: 0.8 });
    const { label, answered } = await (await exactly(model)).score(rows);
    expect(label.map((each, r) => (answered[r] ? each : null))).toEqual(model.decide(rows));
    expect(answered).toContain(false);
  });
});

describe("a run fails on what predict refuses", () => {
  test.each([
    [new GaussianNB(), Infinity, /finite/],
    [new GaussianNB(), 1e300, /too far from a class's mean/],
    [new MultinomialNB(), -1, /X must hold finite numbers from 0 to 1e\+150/],
    [new BernoulliNB({ binarize: null }), 2, /from 0 to 1,/],
    [new CategoricalNB(), 0.5, /whole numbers from 0/],
    [new CategoricalNB(), -1, /whole numbers from 0/],
    [new PatternNB({ width: 1e-10 }), 1e300, /too large to round/],
  ])("case %#", async (model, cell, message) => {
    model.fit([[0], [1], [1], [0]], [0, 0, 1, 1]);
    expect(() => model.predictProba([[1], [cell]])).toFailWith("INVALID_DATA");
    await expect((await exactly(model)).score([[1], [cell]])).rejects.toThrow(message);
  });

  test("a number too large for a blend", async () => {
    const { model, rows } = FITTED_BLENDS[0].create();
    const far = [{ ...rows[0], a: 1e300, b: 0, c: 0, colour: "red", flag: true }];
    expect(() => model.predictProba(far)).toFailWith("INVALID_DATA");
    await expect((await exactly(model)).score(far)).rejects.toThrow(/too far from a class's mean/);
  });

  test("even in a column that says nothing", async () => {
    const model = new NaiveBayes().fit([{ same: 1 }, { same: 1 }], [0, 1]);
    await expect((await exactly(model)).score([{ same: -Infinity }])).rejects.toThrow(
      /must hold finite numbers, or NaN/,
    );
  });

  test("and names a table's columns", async () => {
    const model = new NaiveBayes({ columns: { calls: "poisson" } }).fit([{ calls: 1, size: -1 }], [0]);
    await expect((await exactly(model)).score([{ calls: -1 }])).rejects.toThrow(/"calls" must hold/);
  });
});

describe("toOnnx refuses", () => {
  const table = (row, options) => new NaiveBayes(options).fit([row], ["a"]);
  const text = { columns: { note: "text" } };

  test.each([
    [() => new TextNB().fit(["hello"], ["a"]), "INVALID_OPTION", /TextNB reads documents.*as SQL/],
    [() => table({ note: "hello", x: 1 }, text), "INVALID_OPTION", /text in "note".*without text/],
    [() => new BlendNB(text).fit([{ note: "hello" }], ["a"]), "INVALID_OPTION", /BlendNB reads text in "note"/],
    [() => new PatternNB().fit([[1e20]], ["a"]), "INVALID_OPTION", /pattern beyond/],
    [() => table({ x: null }), "INVALID_OPTION", /no value in any column/],
    [() => table({ kind: "a\0b" }), "INVALID_DATA", /column "kind", the category "a\\u0000b"/],
    [() => table({ "\ud800": 1 }), "INVALID_DATA", /The column "\\ud800"/],
    [() => new GaussianNB().fit([[1]], ["\udc00"]), "INVALID_DATA", /The class/],
    [() => new GaussianNB(), "NOT_FITTED", /./],
    [() => ({}), "INVALID_OPTION", /Expected a fitted model/],
  ])("case %#", (make, code, message) => {
    const model = make();
    expect(() => toOnnx(model)).toFailWith(code, message);
  });

  test("an unknown precision", () =>
    expect(() => toOnnx(table({ x: 1 }), { precision: "half" })).toFailWith("INVALID_OPTION", /precision/));
});
