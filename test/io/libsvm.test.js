import fc from "fast-check";
import { expect, test } from "vitest";
import { crossValidate, GaussianNB, MultinomialNB, NaiveBayes, stratifiedKFold } from "../../src/index.js";
import { evaluate, inspect, predict, train, tune, validate } from "../../src/workflows/index.js";
import { generator, times } from "../support/data.js";
import { bytesOf, caught, read } from "../support/files.js";
import { survivesDamage } from "../support/fuzz.js";

const write = (X, y, first = 1) =>
  X.map((row, r) => [y[r], ...row.flatMap((x, j) => (x === 0 ? [] : `${j + first}:${x}`))].join(" ")).join("\n");

function dense({ sparse: { rows, cols, data, indices, indptr } }) {
  const X = times(rows, () => new Array(cols).fill(0));
  for (let r = 0; r < rows; r++) for (let e = indptr[r]; e < indptr[r + 1]; e++) X[r][indices[e]] = data[e];
  return X;
}

test("values are rounded as Number rounds them, on each side of 15 digits", async () => {
  const random = generator(1);
  const digits = (length) => times(length, () => random.below(10)).join("");
  const texts = [
    "1.",
    ".5",
    ...times(2000, () => `${1 + random.below(9)}${digits(random.below(9))}.${digits(random.below(11))}`),
  ];
  const table = await read(texts.map((text) => `0 1:${text} 2:1`).join("\n"));
  expect(dense(table).map(([x]) => x)).toEqual(texts.map(Number));
});

async function firstBatch(predictions) {
  const batches = [];
  for await (const batch of predictions) batches.push(batch);
  return batches[0];
}

const { below } = generator(3);
const y = times(60, (r) => r % 2);
const X = y.map((label) => times(8, (j) => below(j % 2 === label ? 4 : 2)));
const file = bytesOf(write(X, y));
const sample = "# notes\n+1 qid:7 3:2 1:.5 # a: b\r\n\n-1\tqid:8\t2:nan\n1 qid:8\n";

test("labels, query ids, comments, gaps and empty rows", async () => {
  const table = await read(sample);
  expect([table.column("label"), table.column("qid")]).toEqual([
    [1, -1, 1],
    ["7", "8", "8"],
  ]);
  expect(dense(table.drop("label").take([2, 1, 0]))).toEqual([
    [0, 0, 0],
    [0, Number.NaN, 0],
    [0.5, 0, 2],
  ]);
  expect(table.select("label").sparse).toBeUndefined();
  expect(() => new NaiveBayes().fit(table, [1, 2, 1])).toFailWith("INVALID_DATA", /sparse/);
});

test("indices count from 0 if one is 0, however late, or if the file says so", async () => {
  const late = await read(`${"1 1:1 2:1\n".repeat(12e4)}2 0:5\n`);
  expect(dense(late.take([0, 12e4]))).toEqual([
    [0, 1, 1],
    [5, 0, 0],
  ]);
  expect(dense(await read("# Column indices are zero-based\n1 1:3\n"))).toEqual([[0, 3]]);
  expect(dense(await read("1 1:3\n", { firstIndex: 0 }))).toEqual([[0, 3]]);
});

test.each([
  ["1,2 1:1\n3 2:1\n", "INVALID_FILE", /line 1.*multi-label/],
  ["1 1:1\n2 2:1 2:3\n", "INVALID_FILE", /line 2.*twice/],
  ["1 1:1\n2 2:1 3:\n", "INVALID_FILE", /line 2: "3:"/],
  ["1 1:1\n2 2:1e999\n", "INVALID_FILE", /finite/],
  ["1 1:1\n2 4294967297:1\n", "LIMIT_EXCEEDED", /16,777,216/],
])("refuses %j", async (content, code, pattern) => {
  expect(await caught(read(content))).toFailWith(code, pattern);
});

test.each(["12:30\n13:45\n", "1,2020-01-01 12:30\n2,2020-01-02 13:45\n", "n at\n1 12:30\n2 13:45\n3 14:00\n"])(
  "times of day are not LIBSVM: %j",
  async (content) => expect((await read(content)).source.format).toBe("delimited"),
);

test("any matrix comes back", () => {
  const cell = fc.oneof(
    fc.constant(0),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0),
  );
  return fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(cell, cell, cell)), fc.nat(1), async (rest, first) => {
      const rows = [...rest, [1, 0, 1]];
      expect(dense(await read(write(rows, y, first)))).toEqual(rows);
    }),
  );
});

test("a damaged file is read or refused", () => survivesDamage(sample.repeat(3), ":#, \n\r0-.e"));

test("validating and tuning equal the dense matrix's", async () => {
  const { confusion, logLoss } = crossValidate(new MultinomialNB(), X, y, { cv: stratifiedKFold(10, { seed: 0 }) });
  const result = await validate(file, { report: true });
  expect(result).toBeNear({ confusion, logLoss, dataset: { sparseColumns: 8 } });
  const [{ row, cells }] = result.mistakes;
  expect(cells.map(({ value }) => value)).toEqual(X[row].filter(Boolean));
  expect((await tune(file, { alpha: 1 })).validation).toBeNear({ confusion, logLoss });
  expect((await inspect(file)).sparse).toEqual({ columns: 8, values: X.flat().filter(Boolean).length, min: 1, max: 3 });
});

test("a later file takes the model's width and first index", async () => {
  const { model } = await train(bytesOf(write(X, y, 0)));
  const twin = new MultinomialNB().fit(X, y);
  const row = [0, 2, 1, 0, 0, 0, 0, 0];
  for (const text of ["1:2 2:1\n", "1 1:2 2:1 99:7\n"]) {
    const predictions = predict(model, bytesOf(text), { proba: true });
    const batch = await firstBatch(predictions);
    expect(batch.probabilities.row(0)).toBeNear(twin.predictProbaOne(row));
    const { features, ...rest } = twin.explain(row);
    expect(batch.explain(0)).toBeNear({ ...rest, features: features.filter(({ value }) => value > 0) });
    expect(predictions.warnings).toHaveLength(text.includes("99") ? 1 : 0);
  }
  expect((await evaluate(model, bytesOf(write(X, y, 0)))).accuracy.mean).toBeNear(twin.score(X, y));
});

test("an index 0 under a model that counts from 1 is refused, with a remedy that works", async () => {
  const { model } = await train(file);
  const shifted = bytesOf(write(X, y, 0));
  expect(await caught(evaluate(model, shifted))).toFailWith("INVALID_FILE", /firstIndex: 0/);
  expect((await evaluate(model, shifted, { firstIndex: 0 })).accuracy.mean).toBeNear(model.score(X, y));
});

test("measurements get a Gaussian model, unless they are too many to fill in", async () => {
  const signed = X.map((row) => row.map((x) => x - 1));
  const { model } = await train(bytesOf(write(signed, y)));
  expect(model.predictProba(signed).data).toBeNear(new GaussianNB().fit(signed, y).predictProba(signed).data);
  const wide = bytesOf("1 1:1\n2 500000:1\n");
  expect(await caught(train(wide, { model: "gaussian" }))).toFailWith("LIMIT_EXCEEDED", /sparse.*multinomial/);
});
