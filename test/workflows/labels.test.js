import { readFileSync } from "node:fs";
import { tableFromArrays } from "apache-arrow";
import { describe, expect, test } from "vitest";
import { loadModel, NaiveBayes } from "../../src/index.js";
import { evaluate, predict, train, tune, validate } from "../../src/workflows/index.js";
import { times } from "../support/data.js";
import { bytesOf, caught } from "../support/files.js";

/** Enough rows to fill the sample and the first batch. */
const MANY = 12_000;
const PADDING = " ".repeat(100);
const LONG = ["9007199254740992", "9007199254740993"];

const csv = (header, rows) => bytesOf([header, ...rows].join("\n"));
const labelled = (labels, rows = 4 * labels.length) =>
  times(rows, (r) => `${r % labels.length},${labels[r % labels.length]}`);
const file = (...labels) => csv("x,kind", labelled(labels));
const late = (early, last) => csv("x,kind", [...labelled(early, MANY).map((row) => PADDING + row), ...labelled(last)]);
const json = (...labels) => bytesOf(times(8, (r) => `{"x":${r % 2},"kind":${labels[r % 2]}}`).join("\n"));
const classesOf = async (source, options) => (await train(source, options)).model.classes;

describe("labels that look like numbers", () => {
  test.each([
    [
      ["1", "1.0", "+1", "2"],
      [1, 2],
    ],
    [
      ["01", "02"],
      [1, 2],
    ],
    [
      ["3.1", "3.10"],
      ["3.1", "3.10"],
    ],
    [
      ["01", "001", "2.0", "2"],
      ["001", "01", "2"],
    ],
    [
      ["1000", "1e3"],
      ["1000", "1e3"],
    ],
    [LONG, LONG],
  ])("%j are the classes %j", async (labels, classes) => {
    expect(await classesOf(file(...labels))).toEqual(classes);
  });

  test("keep their digits in JSON", async () => {
    expect(await classesOf(json(...LONG))).toEqual(LONG);
  });

  test("keep their digits when they come late in Parquet or Arrow", async () => {
    const parquet = readFileSync("test/fixtures/files/long-comes-late.parquet");
    expect(await classesOf(parquet)).toEqual(["1", "18446744073709551614", "18446744073709551615", "2"]);
    const kind = BigInt64Array.from([...times(MANY, () => "1"), ...LONG]);
    expect(await classesOf(tableFromArrays({ x: new Float64Array(kind.length), kind }))).toEqual(["1", ...LONG]);
  });

  test("are never rounded when they come late in text", async () => {
    const source = late(["1", "2"], LONG);
    expect(await caught(train(source))).toFailWith("INVALID_FILE", /line 12002, column "kind": 9007199254740992 /);
    expect(await classesOf(source, { types: { kind: "categorical" } })).toEqual(["1", "2", ...LONG]);
  });

  test("are told apart with a warning, whose remedy joins them", async () => {
    expect((await train(file("3.1", "3.10"))).warnings).toEqual([expect.stringMatching(/"3.1" and "3.10".*"number"/)]);
    expect(await classesOf(file("3.1", "3.10"), { types: { kind: "number" } })).toEqual([3.1]);
  });

  test("stop the reading when a second spelling comes late, and each remedy cures it", async () => {
    const source = late(["3.1", "2"], ["3.10"]);
    const error = await caught(train(source));
    expect(error).toFailWith("INVALID_FILE", /line 12002, column "kind": "3.10" and the earlier "3.1"/);
    const cured = error.remedies.map(({ option, value }) => classesOf(source, { [option]: value }));
    expect(await Promise.all(cured)).toEqual([
      ["2", "3.1", "3.10"],
      [2, 3.1],
    ]);
  });

  test("never merge in an evaluation", async () => {
    const { model } = await train(file("3.1", "2"));
    expect(await caught(evaluate(model, file("3.1", "2", "3.10")))).toFailWith("INVALID_FILE", /"3.10"/);
    expect((await evaluate(model, late(["3.1", "2"], LONG))).classes).toEqual([2, 3.1, ...LONG]);
  });
});

describe("groups", () => {
  const grouped = (groups) =>
    csv(
      "x,user,kind",
      groups.map((group, r) => `${PADDING}${r % 3},${group},${"ab"[r % 2]}`),
    );
  const sizes = async (source, folds) =>
    (await validate(source, { group: "user", folds })).folds.map(({ testSize }) => testSize);

  test.each([[LONG], [["1", "01"]], [["3.1", "3.10"]]])("%j stay apart, early or late", async (pair) => {
    const rows = times(8, (r) => pair[r >> 2]);
    expect(await sizes(grouped(rows), 2)).toEqual([4, 4]);
    expect(await sizes(grouped([...times(MANY, () => 7), ...rows]), 3)).toEqual([MANY, 4, 4]);
  });

  test("do not include one whose rows have no label", async () => {
    const source = csv("x,user,kind", ["1,u,a", "2,u,b", "1,v,a", "2,v,b", "3,w,"]);
    expect(await caught(sizes(source, 3))).toFailWith("INVALID_OPTION", /the data has 2/);
  });
});

test("predict keeps a long number as it is written", async () => {
  const { model } = await train(file("a", "b"));
  const kept = [];
  for await (const batch of predict(model, json(...LONG), { keep: ["kind"] })) kept.push(...batch.kept.column("kind"));
  expect(kept.slice(0, 2)).toEqual(LONG);
});

describe("the label option", () => {
  test.each([
    [["a.", "b", "a"], { "a.": "a" }, ["a", "b"]],
    [["0", "1.0"], { 0: "no", 1: "yes" }, ["no", "yes"]],
    [["0", "1"], { 1: "yes" }, ["0", "yes"]],
    [["no", "yes"], { no: 0, yes: 1 }, [0, 1]],
    [["a", "b"], { a: "b", b: "c" }, ["b", "c"]],
    [["NA", "ZA"], { NA: "Namibia" }, ["Namibia", "ZA"]],
    [["a", "b", "unsure"], { unsure: "" }, ["a", "b"]],
  ])("makes %j, with %j, into %j", async (labels, label, classes) => {
    expect(await classesOf(file(...labels), { label })).toEqual(classes);
  });

  test("renames booleans", async () => {
    expect(await classesOf(json(true, false), { label: { True: "yes" } })).toEqual(["false", "yes"]);
  });

  test("works in every workflow that reads labels", async () => {
    const [source, label] = [file("a.", "b."), { "a.": "a", "b.": "b" }];
    const { model } = await train(file("a", "b"));
    expect((await evaluate(model, source, { label })).accuracy.mean).toBe(1);
    expect((await validate(source, { label, folds: 2 })).classes).toEqual(["a", "b"]);
    expect((await tune(source, { label, folds: 2 })).bestModel.classes).toEqual(["a", "b"]);
  });

  test("warns of a name that no row has", async () => {
    expect((await train(file("a", "b"), { label: { c: "a" } })).warnings).toEqual([
      expect.stringMatching(/renames "c"/),
    ]);
  });
});

describe("booleans", () => {
  const sources = {
    True: csv(
      "flag,kind",
      times(8, (r) => (r % 2 ? "True,False" : "False,True")),
    ),
    TRUE: csv(
      "flag,kind",
      times(8, (r) => (r % 2 ? "TRUE,FALSE" : "FALSE,TRUE")),
    ),
    JSON: bytesOf(times(8, (r) => JSON.stringify({ flag: r % 2 === 1, kind: r % 2 === 0 })).join("\n")),
  };

  test.each(Object.keys(sources))("learned from %s are known in every spelling", async (name) => {
    const model = loadModel(JSON.stringify((await train(sources[name])).model));
    for (const source of Object.values(sources)) {
      expect(await evaluate(model, source)).toMatchObject({ accuracy: { mean: 1 }, warnings: [] });
    }
    const records = [true, "True", "TRUE", false, "False", "FALSE"].map((flag) => ({ flag }));
    const expected = times(6, (r) => model.classes[r < 3 ? 0 : 1]);
    expect(model.predict(records)).toEqual(expected);
    expect(records.map((record) => model.predictOne(record))).toEqual(expected);
  });

  test("stay apart in a model that learned two spellings", () => {
    const records = ["True", true, "other", "other"].map((flag) => ({ flag }));
    const model = loadModel(JSON.stringify(new NaiveBayes().fit(records, ["a", "b", "c", "c"])));
    expect(model.predictProba(records.slice(0, 2)).row(0)).not.toEqual(model.predictProba(records).row(1));
    expect(model.predictProba([{ flag: "TRUE" }]).row(0)).toEqual(model.predictProba([{ flag: null }]).row(0));
  });
});

test("NA stays a label of JSON when a saved model reads it", async () => {
  const { model } = await train(json('"NA"', '"ZA"'));
  const result = await evaluate(loadModel(JSON.stringify(model)), json('"NA"', '"ZA"'));
  expect(result).toMatchObject({ rows: 8, classes: ["NA", "ZA"] });
});

test("pandas' index is neither a feature nor the default target, but may be given a role", async () => {
  const source = readFileSync("test/fixtures/files/index.parquet");
  expect((await train(source)).dataset).toMatchObject({ target: "kind", features: [{ name: "size" }] });
  expect(await classesOf(source, { target: "shop" })).toEqual([7, 8]);
});
