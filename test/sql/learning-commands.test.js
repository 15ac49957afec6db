import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BlendNB, crossValidate, loadModel, NaiveBayes } from "../../src/index.js";
import { examplePath, workspace } from "../support/command.js";
import { generator, times } from "../support/data.js";
import { engines } from "../support/engines.js";
import { figuresOf, foldOf, groupedFiguresOf, splitsOf } from "../support/hash-folds.js";

const { run, succeed, json, write, path } = workspace();
const WORDS = ["red", "green", "blue", "dark", "pale", "wide", "thin"];

const { uniform: random, below: pick } = generator(3);
const rows = times(150, (r) => {
  const c = pick(3);
  return {
    id: r + 1,
    shop: `s${pick(40)}`,
    size: c + 3 * random(),
    colour: pick(10) === 0 ? null : WORDS[c + pick(4)],
    note: times(8, () => WORDS[c + pick(5)]).join(" "),
    w: 1 + pick(3),
    kind: r % 50 === 7 ? null : ["a", "b", "c"][c],
  };
});
const asFile = (name, records) => write(name, JSON.stringify(records));
const saved = (name) => loadModel(readFileSync(path(name), "utf8"));

describe.each(engines)("$dialect", async ({ dialect, url, query, load }) => {
  const from = await load(rows);
  const database = ["--database", url];

  test("train judges the columns as it does a file's, and saves a model that merges with that one", () => {
    const flags = [
      "--ignore",
      "shop",
      "--weight",
      "w",
      "--priors",
      "a=0.2,b=0.3,c=0.5",
      "--min-confidence",
      "0.5",
      "--model",
      "naive",
    ];
    const { stderr } = run(["train", from, ...database, ...flags, "-o", "table.json"]);
    expect(stderr).toMatch(/Skipped 3 rows with no label.*"id" only identifies.*147 rows, 3 features/s);
    expect(stderr).not.toMatch(/blend/);
    succeed("train", asFile("rows.json", rows), ...flags, "-o", "file.json");
    const [ours, local] = [saved("table.json"), saved("file.json")];
    expect(ours.predictProba(rows).data).toBeNear(local.predictProba(rows).data);
    expect(ours.decision).toEqual({ minConfidence: 0.5 });
    succeed("merge", "table.json", "file.json", "-o", "both.json");
  });

  test("train fits the blend of a file with the same rows", () => {
    const flags = ["--ignore", "shop"];
    succeed("train", from, ...database, ...flags, "-o", "table-blend.json");
    succeed("train", asFile("rows.json", rows), ...flags, "-o", "file-blend.json");
    const [ours, local] = ["table-blend.json", "file-blend.json"].map((name) => saved(name).predictProba(rows).data);
    expect(ours).toBeNear(local);
    expect(saved("table-blend.json")).toBeInstanceOf(BlendNB);
  });

  test("cv equals local validation on the folds of --group", () => {
    const result = json(
      "cv",
      from,
      ...database,
      "--group",
      "shop",
      "--folds",
      "3",
      "--ignore",
      "w",
      "--threshold",
      "b=0.31",
      "--model",
      "naive",
    );
    const labelled = rows.filter(({ kind }) => kind !== null);
    const local = crossValidate(
      new NaiveBayes({ columns: { note: "text" } }),
      labelled.map(({ size, colour, note }) => ({ size, colour, note })),
      labelled.map(({ kind }) => kind),
      { cv: splitsOf(labelled.map(({ shop }) => foldOf(shop, 3))), threshold: { b: 0.31 } },
    );
    expect(result).toBeNear(groupedFiguresOf(local));
    expect(result.settings).toMatchObject({ dialect, target: "kind", group: "shop", ignore: ["w", "id"] });
    expect(result.warnings).toEqual(['Skipped 3 rows with no label in column "kind".']);
  });

  test("evaluate equals evaluate on a file, with a label that the model never saw", async () => {
    succeed("train", asFile("rows.json", rows), "--ignore", "shop,w", "-o", "model.json");
    const others = rows.map((row, r) => (r % 20 === 0 ? { ...row, kind: "aa" } : row));
    const flags = ["--weight", "w", "--min-confidence", "0.8"];
    const result = json("evaluate", "model.json", await load(others), ...database, ...flags);
    const local = json("evaluate", "model.json", asFile("others.json", others), ...flags);
    expect(result).toBeNear(figuresOf(local));
    expect(result.warnings).toEqual(local.warnings);
  });

  test("evaluate lists the model's types, and warns of categories that the engine spells otherwise", async () => {
    const long = "long".repeat(60);
    const records = times(40, (r) => ({ size: r / 3, flag: r % 4 ? "True" : "False", city: r % 3 ? "Oslo" : long }));
    const labelled = records.map((row, r) => ({ ...row, y: r % 2 }));
    succeed("train", asFile("cities.json", labelled), "-o", "city-model.json");
    const stored = labelled.map((row, r) => ({
      ...row,
      flag: row.flag === "True",
      city: r < 3 ? [row.city, "Oslo ", "OSLO"][r] : row.city,
    }));
    const { stdout, stderr } = run(["evaluate", "city-model.json", await load(stored), ...database]);
    expect(stdout).toMatch(/Features +1 numeric: "size"\n +2 categorical: "flag", "city"\n/);
    expect(stderr).toBe('warning: Column "city" has values that the model never saw and skips, in 1 row: "OSLO".\n');
  });

  test("cv takes any names, and dates, decimals and booleans", async () => {
    const odd = `a "b" \`c\`; \${x} --`;
    const records = times(60, (r) => ({
      fold: (r % 7) + (r % 2) / 2,
      weight: `2024-01-0${1 + (r % 3)}`,
      [odd]: r % 4 === 1,
      Class: r % 2 === 1,
    }));
    const substitute = (on) => dialect === "spark" && query(`SET spark.sql.variable.substitute = ${on}`);
    await substitute(false);
    const table = await load(records, { fold: "decimal(4, 1)", weight: "date" });
    await substitute(true);
    const text = succeed("cv", table, ...database, "--folds", "2");
    expect(text).toMatch(/column "Class", 2 classes\n.*1 numeric: "fold"\n +1 date: "weight"\n +1 categorical: "a /);
  });
});

describe("in DuckDB", () => {
  const inMemory = (command, from, ...flags) => run([command, from, "--database", "duckdb:", ...flags]);
  const iris = `read_csv('${examplePath("iris")}')`;

  test("cv needs no other flag, and names no part of the query", () => {
    const { stdout, status } = inMemory("cv", iris);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /The query, 150 rows\nEngine +DuckDB\n.*4 numeric.*10, by a hash of each row\n.*Accuracy +0\.9/s,
    );
  });

  test("evaluate finds numbers among a model's labels of text", () => {
    const records = times(20, (r) => ({ x: r + 2.5, y: r < 10 ? 1 : 2 }));
    succeed("train", asFile("numbers.json", records), "--type", "y=categorical", "-o", "words.json");
    const result = json("evaluate", "words.json", "read_json('numbers.json')", "--database", "duckdb:");
    expect(result).toMatchObject({ classes: ["1", "2"], accuracy: { pooled: 1 }, warnings: [] });
  });

  test("evaluate says which columns are missing, and advises no flag that it refuses", () => {
    succeed("train", examplePath("iris"), "-o", "iris.json");
    const { stderr } = run(["evaluate", "iris.json", "SELECT 1 AS x, 'a' AS species", "--database", "duckdb:"]);
    expect(stderr).toMatch(/lacks 4 columns.*It has "x", "species"\.\n$/);
  });

  test.each([
    [["--report", "r.html", "--predictions", "p.csv"], /--report, --predictions cannot go with --database/],
    [["--seed", "1", "--no-shuffle", "--sheet", "x"], /--no-shuffle, --seed, --sheet cannot go/],
    [["--folds", "loo"], /--folds must be a whole number from 2 to 100/],
    [["--target", "nope"], /--target: The query has no column "nope"/],
    [["--type", "5=number"], /labels keep their type/],
  ])("cv refuses %j", (flags, message) => {
    expect(inMemory("cv", iris, ...flags)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });

  test.each([
    ["SELECT [i] AS x, i % 2 AS y FROM range(50) AS t(i)", /"x" has the type.*--ignore x/],
    ["SELECT i AS x, CAST(NULL AS INT) AS y FROM range(50) AS t(i)", /"y" has no label in any row/],
    ["SELECT 1 AS x, 2 AS y WHERE false", /has no rows/],
    ["SELECT i % 2 AS x, i / 7 AS y FROM range(50) AS t(i)", /looks like a measurement/],
  ])("cv refuses %s", (from, message) => {
    expect(inMemory("cv", from).stderr).toMatch(message);
  });

  test("a column is judged by its values, however late they come and whatever its type", () => {
    const late = "CASE WHEN i >= 1500 THEN CAST(i / 7 AS VARCHAR) END AS late, CAST(NULL AS VARCHAR) AS never";
    const { stdout } = inMemory("cv", `SELECT ${late}, i % 2 AS y FROM range(2000) AS t(i)`, "--folds", "2");
    expect(stdout).toMatch(/1 numeric: "late"/);
  });

  test("train falls back to naive Bayes on more columns than the blend's queries take", () => {
    const wide = `SELECT ${times(65, (j) => `(i * ${j + 1}) % 7 + 0.5 AS x${j}`)}, i % 2 AS y FROM range(30) AS t(i)`;
    expect(inMemory("train", wide, "-o", "wide.json").stderr).toMatch(/a NaiveBayes.*\nNot the blend: .*too large/);
    expect(inMemory("train", wide, "--model", "blend", "-o", "wide.json").stderr).toMatch(/at most 64 columns/);
  });

  test("train does not write over a file that the query reads", () => {
    asFile("kept.json", rows);
    expect(inMemory("train", "read_json('kept.json')", "-o", "kept.json").stderr).toMatch(/would overwrite an input/);
  });
});
