import { readdirSync, readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import { beforeAll, expect, test } from "vitest";
import { loadModel } from "../../src/index.js";
import { toSql } from "../../src/targets/sql/index.js";
import { examplePath, workspace } from "../support/command.js";
import { times } from "../support/data.js";
import { importSource } from "../support/modules.js";
import { openOnnx } from "../support/onnx.js";

const { folder, path, run, succeed, write } = workspace();
const penguins = examplePath("penguins");
const modelIn = (name) => loadModel(readFileSync(path(name), "utf8"));
const cellsOf = (csv) =>
  csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));

function predicted(...flags) {
  const [, ...rows] = cellsOf(succeed("predict", "blend.json", penguins, "--proba", ...flags));
  return { label: rows.map(([label]) => label), probabilities: rows.map((row) => row.slice(1).map(Number)) };
}

function penguinRows() {
  const [names, ...rows] = cellsOf(readFileSync(penguins, "utf8"));
  return rows.map((cells) => Object.fromEntries(names.map((name, j) => [name, cells[j] || null])));
}

beforeAll(() => succeed("train", penguins, "--target", "species", "--model", "blend", "-o", "blend.json"));

test.each([[[]], [["--threshold", "Chinstrap=0.01", "--priors", "uniform"]]])(
  "the ONNX file scores as predict does, with %j",
  async (flags) => {
    const { status, stderr } = run(["export", "blend.json", "--to", "onnx", "-o", "blend.onnx", ...flags]);
    expect([status, stderr]).toEqual([0, "Saved blend.onnx: a BlendNB for onnx.\n"]);
    const { score } = await openOnnx(readFileSync(path("blend.onnx")));
    expect(await score(penguinRows())).toBeNear(predicted(...flags), 1e-5);
  },
);

test.each([[[]], [["--threshold", "Chinstrap=0.01", "--priors", "uniform"]]])(
  "the module scores as predict does, with %j",
  async (flags) => {
    const { predictOne, predictProbaOne } = await importSource(succeed("export", "blend.json", "--to", "js", ...flags));
    const typed = ([name, cell]) => [name, Number.isNaN(Number.parseFloat(cell)) ? cell : Number(cell)];
    const rows = penguinRows().map((row) => Object.fromEntries(Object.entries(row).map(typed)));
    const { label, probabilities } = predicted(...flags);
    expect(rows.map(predictOne)).toEqual(label);
    for (const [r, row] of rows.entries()) {
      for (const [c, p] of predictProbaOne(row).entries()) expect(Math.abs(p - probabilities[r][c])).toBeLessThan(1e-4);
    }
  },
);

test("standard output gets the same bytes as a file", () => {
  succeed("export", "blend.json", "--to", "onnx", "-o", "same.onnx");
  const { stdout } = run(["export", "blend.json", "--to", "onnx"], { encoding: "buffer" });
  expect(stdout.equals(readFileSync(path("same.onnx")))).toBe(true);
});

test("the SQL scores as predict does", async () => {
  const sql = succeed("export", "blend.json", "--to", "duckdb", "--from", `read_csv('${penguins}')`);
  const connection = await (await DuckDBInstance.create()).connect();
  const rows = (await connection.runAndReadAll(sql)).getRowObjectsJS();
  connection.closeSync();
  const { classes } = modelIn("blend.json");
  const probabilities = rows.map((row) => classes.map((label) => row[`proba_${label}`]));
  expect({ label: rows.map((row) => row.predicted), probabilities }).toBeNear(predicted(), 1e-5);
});

test.each(["duckdb", "postgres", "spark"])("--to %s writes that dialect, from a table called data", (dialect) => {
  const sql = toSql(modelIn("blend.json"), { dialect, from: "data" });
  expect(succeed("export", "blend.json", "--to", dialect)).toBe(`${sql}\n`);
});

test.each([["naive"], ["blend"], ["pattern"], ["naive", "--numeric", "binned"]])(
  "float32 gives way to float64 for a timestamp: --model %s",
  (...model) => {
    write("times.csv", `at,size,y\n${times(40, (r) => `${1.7e9 + (r % 9)},${r % 7},${"ab"[r % 2]}`).join("\n")}`);
    succeed("train", "times.csv", "--target", "y", "--model", ...model, "-o", "times.json");
    const notices = (...flags) => run(["export", "times.json", "--to", "onnx", ...flags]).stderr;
    expect(notices()).toContain("So the inputs and the probabilities are float64.");
    expect(succeed("export", "times.json", "--to", "onnx")).toBe(
      succeed("export", "times.json", "--to", "onnx", "--precision", "float64"),
    );
    expect(notices("--precision", "float32")).toBe(
      'warning: Float32 has too few digits for "at". Pass --precision float64.\n',
    );
    expect(notices("--precision", "float64")).toBe("");
  },
);

test("it names the columns whose numbers the caller must convert, which SQL does by itself", () => {
  write("units.csv", `rate,lap,y\n${times(20, (r) => `${r}.5%,1:${10 + r}:00,${"ab"[r % 2]}\n`).join("")}`);
  succeed("train", "units.csv", "-o", "units.json");
  const notices = (to) => run(["export", "units.json", "--to", to]).stderr;
  for (const to of ["onnx", "js"]) expect(notices(to)).toMatch(/"rate" had percent signs.*\n.*"lap" had times/);
  expect(notices("duckdb")).toBe("");
});

test("a refused model leaves the old file, and no other", () => {
  write("notes.csv", "note,y\nsee you soon,a\nwin some cash,b\n");
  succeed("train", "notes.csv", "--target", "y", "--type", "note=text", "-o", "notes.json");
  write("old.onnx", "old");
  const before = readdirSync(folder);
  const { status, stderr } = run(["export", "notes.json", "--to", "onnx", "-o", "old.onnx"]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/reads text in "note"/)]);
  expect([readFileSync(path("old.onnx"), "utf8"), readdirSync(folder)]).toEqual(["old", before]);
});

test.each([
  [[], /required option '--to/],
  [["--to", "mysql"], /onnx, duckdb, postgres, spark/],
  [["--to", "onnx", "--from", "t"], /--from does not apply/],
  [["--to", "js", "--from", "t"], /--from does not apply to --to js/],
  [["--to", "spark", "--precision", "float64"], /--precision does not apply/],
  [["--to", "onnx", "-o", "blend.json"], /overwrite an input/],
])("%j is bad usage", (flags, message) => {
  const { status, stdout, stderr } = run(["export", "blend.json", ...flags]);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
});
