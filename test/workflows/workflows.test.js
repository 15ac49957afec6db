import { createReadStream, readdirSync, readFileSync } from "node:fs";
import { tableFromJSON } from "apache-arrow";
import { describe, expect, test } from "vitest";
import { crossValidate, NaiveBayes, stratifiedKFold, tune as tuneInMemory } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { COLUMN_TYPES } from "../../src/models/columns/column-types.js";
import { createReport } from "../../src/report/report.js";
import { evaluate, inspect, predict, train, tune, validate } from "../../src/workflows/index.js";

const PATH = "examples/data/penguins.csv";
const penguins = new Blob([readFileSync(PATH)]);
const table = await readTable(penguins);
const [X, y] = [table.drop("species"), table.column("species")];
const target = "species";
const cv = stratifiedKFold(10, { seed: 0 });
const fitted = new NaiveBayes().fit(X, y);

/** More than one batch: the rows over and over. */
const [header, ...lines] = readFileSync(PATH, "utf8").split(/(?<=\n)/);
const large = new Blob([header, lines.join("").repeat(80)]);

const metrics = ({ accuracy, confusion, logLoss, rocAuc, folds }) => ({ accuracy, confusion, logLoss, rocAuc, folds });
const refusal = (code, message) => ({ code, message: expect.stringMatching(message) });

async function collect(predictions) {
  const batches = [];
  for await (const batch of predictions) batches.push(batch);
  return batches;
}

describe("equals the library on a table in memory", () => {
  test("train, from a stream", async () => {
    const { model, dataset } = await train(createReadStream(PATH), { target, types: { body_mass_g: "binned" } });
    const expected = new NaiveBayes({ columns: { body_mass_g: "binned" } }).fit(X, y);
    expect(model.predictProba(X).data).toEqual(expected.predictProba(X).data);
    expect(dataset).toMatchObject({
      rows: 344,
      target,
      features: X.names.map((name, j) => ({ name, type: X.types[j] })),
    });
  });

  test("validate", async () => {
    const options = { target: table.names.indexOf(target) + 1, alpha: 3, folds: 4, seed: 7, predictions: true };
    const result = await validate(penguins, options);
    const expected = crossValidate(new NaiveBayes({ alpha: 3 }), X, y, { cv: stratifiedKFold(4, { seed: 7 }) });
    expect(metrics(result)).toEqual(metrics(expected));
    expect(result.outOfFold).toEqual(expected.outOfFold);
  });

  test("tune", async () => {
    const result = await tune(penguins, { target, numeric: "binned", bins: [3, 8], alpha: 2, scoring: "logLoss" });
    const grid = { numeric: ["binned"], bins: [3, 8], alpha: [2] };
    const expected = tuneInMemory(new NaiveBayes(), X, y, { cv, grid, scoring: "logLoss" });
    expect(result.results).toEqual(expected.results);
    expect(result.bestModel.predict(X)).toEqual(expected.bestModel.predict(X));
    expect(result.validation.logLoss).toBeCloseTo(expected.bestScore, 12);
  });

  test("predict, batch by batch", async () => {
    const batches = await collect(predict(fitted, large.stream(), { keep: [target], proba: true }));
    const whole = await readTable(large);
    expect(batches.length).toBeGreaterThan(1);
    expect(batches.flatMap(({ predicted }) => predicted)).toEqual(fitted.predict(whole));
    expect(batches.flatMap(({ kept }) => kept.column(target))).toEqual(whole.column(target));
    expect(batches[0].probabilities.row(5)).toEqual(fitted.predictProba(X).row(5));
    expect(batches[0].explain(5)).toEqual(fitted.explain(X.row(5)));
  });

  test("evaluate, batch by batch", async () => {
    const rows = [];
    const result = await evaluate(fitted, large.stream(), { target, onPredictions: (batch) => rows.push(batch.rows) });
    expect(result.accuracy.pooled).toBeCloseTo(fitted.score(X, y), 12);
    expect(rows.length).toBeGreaterThan(1);
    expect(rows.flat()).toEqual([...Array(344 * 80).keys()]);
  });

  test("inspect", async () => {
    const { rows, names, columns, likelyTargets } = await inspect(penguins, { ignore: ["island"] });
    const masses = table.column("body_mass_g").filter((mass) => mass !== null);
    expect({ rows, names, best: likelyTargets[0] }).toEqual({ rows: 344, names: table.names, best: target });
    expect(columns.map(({ name }) => name)).toEqual(table.drop("island").names);
    expect(columns).toContainEqual({
      name: "body_mass_g",
      type: "number",
      missing: 344 - masses.length,
      min: Math.min(...masses),
      max: Math.max(...masses),
    });
  });

  test("a report", async () => {
    const { facts, ...report } = createReport(await validate(penguins, { target, model: "naive", report: true }));
    const { facts: _, ...expected } = createReport(crossValidate(fitted, X, y, { cv }), { model: fitted, table: X });
    expect(report).toEqual(expected);
    expect(facts).toContainEqual(["Target", 'column "species", 3 classes']);
  });
});

describe("rows that do not fit in memory", () => {
  const tight = { target, maxMemory: 0 };

  test("a function is called for each pass, and the result is the same", async () => {
    const passes = new Set();
    let opened = 0;
    const open = async () => ++opened && large.stream();
    const result = await validate(open, { ...tight, onProgress: ({ pass }) => passes.add(pass) });
    expect(result).toEqual(await validate(large.stream(), { target }));
    expect(opened).toBeGreaterThan(1);
    expect(passes.size).toBe(opened);
  });

  test.each([
    ["a Blob", penguins],
    ["bytes", readFileSync(PATH)],
    ["an ArrayBuffer", new Uint8Array(readFileSync(PATH)).buffer],
    ["an Arrow table", tableFromJSON(y.map((species, r) => ({ species, island: table.row(r).island })))],
  ])("%s is read again", async (_, source) => {
    expect(metrics(await validate(source, tight))).toEqual(metrics(await validate(source, { target })));
  });

  test("a stream is refused, with the option to change", async () => {
    await expect(validate(penguins.stream(), tight)).rejects.toMatchObject({
      code: "LIMIT_EXCEEDED",
      remedies: [{ option: "maxMemory" }],
    });
  });
});

test("rows count among all of the source's, labelled or not", async () => {
  const source = new Blob(["x,y\n1,\n1,a\n2,a\n5,\n9,b\n8,b\n1.5,b\n"]);
  const { model } = await train(new Blob(["x,y\n1,a\n2,a\n8,b\n9,b\n"]));
  const { outOfFold, mistakes } = await evaluate(model, source, { report: true });
  expect([...outOfFold.rows]).toEqual([1, 2, 4, 5, 6]);
  expect(mistakes).toMatchObject([{ row: 6, actual: "b", where: "line 8", cells: [{ name: "x", value: 1.5 }] }]);
  const [once] = (await evaluate(model, source.stream(), { report: true })).mistakes;
  expect([once.row, once.where]).toEqual([6, "line 8"]);
});

describe("a stream is let go", () => {
  test.each([
    ["when its columns are refused", (stream) => inspect(stream, { ignore: ["none"] }).catch(() => {})],
    [
      "when a loop over predictions stops",
      async (stream) => {
        for await (const _ of predict(fitted, stream)) break;
      },
    ],
  ])("%s", async (_, use) => {
    let cancelled = false;
    const stream = new ReadableStream({
      start: (controller) => controller.enqueue(Buffer.from(header)),
      pull: (controller) => controller.enqueue(Buffer.from(lines.join(""))),
      cancel() {
        cancelled = true;
      },
    });
    await use(stream);
    expect(cancelled).toBe(true);
  });
});

describe("options", () => {
  const calls = {
    validate: (options) => validate(penguins, options),
    tune: (options) => tune(penguins, options),
    train: (options) => train(penguins, options),
    predict: async (options) => collect(predict(fitted, penguins, options)),
    evaluate: (options) => evaluate(fitted, penguins, options),
    inspect: (options) => inspect(penguins, options),
  };

  test.each(Object.keys(calls))("%s refuses a misspelt one", async (name) => {
    await expect(calls[name]({ ignored: [] })).rejects.toMatchObject(
      refusal("INVALID_OPTION", `^${name} has no option "ignored"`),
    );
  });

  test.each([
    [{ ignore: "island" }, /^ignore must be an array/],
    [{ types: { island: "words" } }, /^types must be/],
    [{ folds: 1 }, /^folds must be/],
    [{ separator: "ab" }, /^separator must be/],
    [{ folds: "loo", testSize: 0.2 }, /^`folds: "loo"` cannot go with `testSize`/],
    [{ width: 2 }, /^`width` does not apply to `model: "auto"`/],
    [{ target: "kind" }, /^`target`: .* has no column "kind"/],
  ])("%j is refused in the library's words", async (options, message) => {
    await expect(calls.validate(options)).rejects.toMatchObject(refusal("INVALID_OPTION", message));
  });

  test("warnings name options", async () => {
    const rows = Array.from({ length: 30 }, (_, r) => `${r},${r % 3},${"ab"[r % 2]}\n`);
    const { model, warnings } = await train(new Blob(["n,x,y\n", ...rows]));
    expect(warnings).toEqual([expect.stringMatching(/counts the rows.*with `ignore`\.$/)]);
    const predictions = predict(model, new Blob(["n,x\n1,1\n\n2,2\n"]));
    await collect(predictions);
    expect(predictions.warnings).toEqual([expect.stringMatching(/Match rows up with `keep`\.$/)]);
  });

  test.each(Object.entries(COLUMN_TYPES))("the column type %s", async (type, { holds }) => {
    const source = new Blob(["x,y\n11,a\n12,a\n18,b\n19,b\n"]);
    const { model, dataset } = await train(source, { types: { x: type } });
    expect([model.options.columns.x.type, dataset.features[0].type]).toEqual([type, holds]);

    const simple = train(source, { types: { x: type }, model: "multinomial" });
    if (holds !== "number" || type === "gaussian") await expect(simple).resolves.toHaveProperty("model");
    else await expect(simple).rejects.toMatchObject(refusal("INVALID_OPTION", /needs `model: "naive"`/));
  });
});

test("no workflow imports from Node, a report or the command", () => {
  const files = readdirSync("src/workflows", { recursive: true }).filter((name) => name.endsWith(".ts"));
  const forbidden = /(?:from |import ?\(?)"(?:node:|[./]*(?:report|cli)\/)/;
  expect(files).toContain("train.ts");
  expect(files.filter((name) => forbidden.test(readFileSync(`src/workflows/${name}`, "utf8")))).toEqual([]);
});
