import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import * as bayesfold from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { examplePath, workspace } from "../support/command.js";
import { example, generator, golden, times } from "../support/data.js";

const { crossValidate, GaussianNB, NaiveBayes, stratifiedKFold } = bayesfold;
const { json, path, run, succeed, write } = workspace();
const [iris, penguins] = ["iris", "penguins"].map(examplePath);
const comparable = ({ outOfFold: _, settings: __, warnings: ___, ...result }) => result;

test("prints scikit-learn's numbers on either backend", () => {
  const { metrics } = golden("validation").cases[0];
  for (const backend of ["wasm", "reference"]) {
    expect(json("cv", iris, "--model", "gaussian", "--folds", "5", "--seed", "3", "--backend", backend)).toBeNear(
      metrics,
    );
  }
});

test.each([
  ["", stratifiedKFold(10, { seed: 0 })],
  ["--no-shuffle --folds 7", stratifiedKFold(7)],
  ["--no-stratify --seed 7", bayesfold.kFold(10, { seed: 7 })],
  ["--folds loo", bayesfold.leaveOneOut()],
  ["--folds 3 --repeats 2", bayesfold.repeatedStratifiedKFold(3, { repeats: 2 })],
  ["--test-size 0.3", bayesfold.holdout(0.3, { stratify: true })],
  ["--time-series --folds 4", bayesfold.timeSeriesSplit(4)],
])("the flags '%s' choose their splitter", (flags, cv) => {
  const { X, y } = example("iris");
  expect(json("cv", iris, "--model", "gaussian", ...flags.split(" ").filter(Boolean))).toBeNear(
    comparable(crossValidate(new GaussianNB(), X, y, { cv })),
  );
});

test("columns take roles by name in any case, or by number", async () => {
  const table = await readTable(readFileSync(penguins));
  const rows = table.take(table.column("sex").flatMap((sex, r) => (sex ? r : [])));
  const options = {
    cv: bayesfold.groupKFold(3),
    groups: rows.column("island"),
    sampleWeight: rows.column("body_mass_g"),
  };
  const model = new NaiveBayes({ columns: { flipper_length_mm: "binned" } });
  const expected = crossValidate(model, rows.select("flipper_length_mm", "species"), rows.column("sex"), options);
  const result = json(
    "cv",
    penguins,
    ..."--target SEX --ignore 2,bill_depth_mm --group 1 --folds 3 --weight body_mass_g --type 4=binned".split(" "),
  );
  expect(result).toBeNear(comparable(expected));
  expect(result.warnings).toContain('Skipped 11 rows with no label in column "sex".');
});

test("reads standard input, and labels that are all numbers as numbers", () => {
  const input = times(40, (r) => `${r % 7}.5,${["10", "9", "-1"][r % 3]}\n`).join("");
  expect(JSON.parse(run(["cv", "-", "--json"], { input }).stdout).classes).toEqual([-1, 9, 10]);
});

test("warns of a column that counts the rows, and takes no late JSON key for the target", () => {
  const records = times(40, (r) => JSON.stringify({ step: r, y: r % 2, ...(r > 5 && { late: r / 7 }) }));
  const { settings, warnings } = json("cv", write("steps.jsonl", records.join("\n")));
  expect(settings.target).toBe("y");
  expect(warnings).toEqual([expect.stringMatching(/"step" counts the rows/), expect.stringMatching(/baseline/)]);
});

test("a large mixed file gives one result in memory, read again, and on several threads", async () => {
  const { below, normal } = generator(1);
  const line = (r, c) =>
    `${normal() + c},k${below(3 + c + (r >> 13))},"some words\nw${below(50 + 9 * c)} and w${below(r)}",${r < 3e4 ? "" : below(9)},c${c}\n`;
  const file = write(
    "large.csv",
    `x,kind,note,late,y\n${times(60_000, (r) => line(r, below(r < 5e4 ? 2 : 3))).join("")}`,
  );
  const table = await readTable(readFileSync(path(file)));
  const naive = ["cv", file, "--model", "naive"];
  const result = json(...naive);
  expect(result).toBeNear(
    comparable(
      crossValidate(new NaiveBayes(), table.drop("y"), table.column("y"), { cv: stratifiedKFold(10, { seed: 0 }) }),
    ),
  );
  expect(json(...naive, "--max-memory", "1MB")).toEqual(result);
  expect(json(...naive, "--jobs", "3")).toEqual(result);
  expect(run(["cv", "-", "--max-memory", "1MB"], { input: readFileSync(path(file)) }).stderr).toMatch(
    /cannot be read twice/,
  );
});

test("--predictions numbers rows as the file does", () => {
  const { confusion } = json("cv", penguins, "--target", "sex", "--predictions", "out.csv");
  const rows = parse(readFileSync(path("out.csv")), { columns: true });
  expect(rows.slice(2, 4)).toMatchObject([
    { row: "3", actual: "female" },
    { row: "5", actual: "female" },
  ]);
  expect(rows.filter(({ correct }) => correct === "true")).toHaveLength(confusion[0][0] + confusion[1][1]);
  expect(new Set(rows.map(({ fold }) => fold)).size).toBe(10);
});

describe("the terminal report", () => {
  const labelled = (labels) =>
    write(
      "labels.csv",
      `x,y\n${times(600, (r) => `${(r % labels.length) + (r % 11) / 4},${labels[r % labels.length]}\n`).join("")}`,
    );

  test.each([
    ["26 classes", [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"], [], /Commonest confusions/],
    ["600 folds", ["a", "b"], ["--folds", "loo"], /600 +599 +1/],
    ["long labels", ["a".repeat(200), "日本語".repeat(40)], [], /…/],
    ["escape codes", ["\x1b[31mred\x07", "\u202eb\x9b"], [], /\[31mred/],
  ])("fits 80 columns, and stays plain, with %s", (_, labels, flags, pattern) => {
    const text = succeed("cv", labelled(labels), "--target", "y", ...flags);
    expect(text).toMatch(pattern);
    expect(Math.max(...text.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
    expect(text.split("\n").length).toBeLessThan(80);
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  });

  test("aligns Japanese labels", () => {
    const matrix = succeed("cv", labelled(["犬", "ネコ科", "bird"]))
      .trim()
      .split("\n")
      .slice(-4);
    expect(new Set(matrix.map((line) => stringWidth(line))).size).toBe(1);
  });
});

test.each([
  [["cv", "absent.csv"], 1, /absent.csv: no such file/],
  [["cv", "."], 1, /folder/],
  [["cv", penguins, "--model", "gaussian"], 1, /"island", "sex".*--ignore/],
  [["cv", iris, "--folds", "151"], 2, /151 folds/],
  [["cv", iris, "--folds", "ten"], 2, /whole number/],
  [["cv", iris, "--fold", "3"], 2, /Did you mean --folds/],
  [["cv", iris, "--target", "kind"], 2, /no column "kind".*"species"/],
  [["cv", iris, "--ignore", "species"], 2, /measurement.*--target/],
  [["cv", iris, "--model", "gaussian", "--alpha", "1"], 2, /--alpha does not apply/],
  [["cv", iris, "--folds", "3", "--test-size", "0.2"], 2, /cannot go with/],
  [["cv", iris, "--report", "nowhere/out.html"], 1, /Cannot write/],
  [[], 2, /Examples/],
])("%j exits %i with a message and no stack", (args, code, pattern) => {
  const { status, stdout, stderr } = run(args);
  expect({ status, stdout }).toEqual({ status: code, stdout: "" });
  expect(stderr).toMatch(pattern);
  expect(stderr).not.toMatch(/^\s+at /m);
});
