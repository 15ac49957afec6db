import { spawn } from "node:child_process";
import { once } from "node:events";
import { linkSync, readdirSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { GaussianNB, loadModel, NaiveBayes } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { CLI, examplePath, workspace } from "../support/command.js";
import { example, times } from "../support/data.js";

const { folder, json, path, run, succeed, write } = workspace();
const penguins = examplePath("penguins");
const [header, ...lines] = readFileSync(penguins, "utf8").trim().split("\n");
const table = await readTable(readFileSync(penguins));
const [X, y] = [table.drop("species"), table.column("species")];
const expected = new NaiveBayes().fit(X, y);
const text = (name) => readFileSync(path(name), "utf8");
const predictions = (...args) => parse(succeed("predict", ...args), { columns: true });

beforeAll(() => succeed("train", penguins, "--model", "naive", "-o", "model.json"));

test("predict matches columns by name, and adds what is asked for", () => {
  const shuffled = [`id,${header.toUpperCase()}`, ...lines.map((line, r) => `00${r},${line}`)].map((line) =>
    line.split(",").reverse().slice(1),
  );
  const rows = predictions("model.json", write("new.csv", shuffled.join("\n")), "--keep", "id", "--proba", "--explain");
  expect(Object.keys(rows[0])).toEqual([
    "predicted",
    "id",
    "proba_Adelie",
    "proba_Chinstrap",
    "proba_Gentoo",
    "explanation",
  ]);
  expect(rows.map(({ predicted }) => predicted)).toEqual(expected.predict(X));
  expect(rows.map((row) => Object.values(row).slice(2, 5).map(Number))).toBeNear(expected.predictProba(X));
  expect(rows[0]).toMatchObject({ id: "000", explanation: expect.stringMatching(/^bill_length_mm=39.1 \(\+/) });
});

test("predict names a column that is lacking, and categories that are new", () => {
  expect(run(["predict", "model.json", write("few.csv", "island,sex\nDream,male\n")]).stderr).toMatch(
    /lacks 4 columns.*bill_length_mm/,
  );
  expect(
    run(["predict", "model.json", write("one.csv", `${header}\n${lines[0].replace("male", "M")}`)]).stderr,
  ).toMatch(/"sex".*never saw.*"M"/);
});

test("a model from a file with no header, or from arrays, takes columns by position", () => {
  const iris = example("iris");
  succeed(
    "train",
    write("bare.csv", iris.X.map((row, r) => [iris.y[r], ...row]).join("\n")),
    "--target",
    "1",
    "-o",
    "bare.json",
  );
  write("arrays.json", JSON.stringify(new GaussianNB().fit(iris.X, iris.y)));
  for (const model of ["bare.json", "arrays.json"]) {
    expect(succeed("predict", model, write("row.csv", iris.X[149].join()))).toBe("predicted\nvirginica\n");
  }
  expect(json("evaluate", "arrays.json", examplePath("iris")).accuracy.mean).toBe(0.96);
});

test("a model of one text column takes a document on each line", () => {
  const rows = times(30, (r) =>
    r % 2 ? `spam,"win a free prize, call ${r}0 now"` : `ham,"see you at lunch at ${r}0, ok"`,
  );
  succeed("train", write("mail.csv", rows.join("\n")), "--target", "1", "-o", "mail.json");
  expect(succeed("predict", "mail.json", write("lines.txt", "win a free prize, ok\nlunch, ok\n"))).toBe(
    "predicted\nspam\nham\n",
  );
  expect(json("evaluate", "mail.json", "mail.csv").accuracy.mean).toBe(1);
});

test("a model remembers how its numbers were written, and takes --no-header", () => {
  succeed("train", write("de.csv", "p;y\n2;a\n5;a\n1.100;b\n1.300;b\n"), "--thousands", ".", "-o", "de.json");
  expect(succeed("predict", "de.json", write("p.csv", "1.200\n"), "--no-header")).toBe("predicted\nb\n");
});

test.each(["wasm", "reference"])("predict warns of an empty row that shifts its output, on %s", (backend) => {
  const warnings = (...rows) =>
    run(["predict", "model.json", write("gap.csv", [header, ...rows].join("\n")), "--backend", backend]).stderr;
  expect(warnings(lines[0], ",,,,,,", lines[1])).toMatch(/Empty rows.*after 1 row/);
  expect(warnings(lines[0], lines[1], ",,,,,,", "")).toBe("");
});

test("evaluate scores a saved model, and names labels that it never saw", () => {
  expect(json("evaluate", "model.json", penguins)).toMatchObject({
    rows: 344,
    accuracy: { mean: expected.score(X, y) },
  });
  const renamed = (pattern) =>
    write("renamed.csv", [header, ...lines.map((line) => line.replace(pattern, "$&."))].join("\n"));
  expect(json("evaluate", "model.json", renamed(/Gentoo/)).warnings.join()).toMatch(/never saw.*"Gentoo\."/);
  expect(run(["evaluate", "model.json", renamed(/$/)])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/No label matches.*"Adelie\."/),
  });
});

test("shards merge into the model of all the rows", () => {
  for (const [i, part] of [lines.slice(0, 100), lines.slice(100)].entries()) {
    succeed("train", write("shard.csv", [header, ...part].join("\n")), "--model", "naive", "-o", `${i}.json`);
  }
  succeed("merge", "0.json", "1.json", "-o", "0.json");
  expect(loadModel(text("0.json")).predictProba(X)).toBeNear(expected.predictProba(X));
  succeed(
    "train",
    write("shard.csv", [header, ...lines].join("\n").replaceAll("Gentoo", "gentoo")),
    "--model",
    "naive",
    "-o",
    "lower.json",
  );
  expect(run(["merge", "0.json", "lower.json", "-o", "x.json"]).stderr).toMatch(/both "Gentoo" and "gentoo"/);
  succeed("train", penguins, "--target", "sex", "-o", "sex.json");
  expect(run(["merge", "0.json", "sex.json", "-o", "x.json"]).stderr).toMatch(/"sex".*"species"/);
});

test("inspect shows what was read, or what was learned", () => {
  expect(json("inspect", penguins).columns[5]).toEqual({
    name: "sex",
    type: "categorical",
    missing: 11,
    distinct: 2,
    examples: ["male", "female"],
  });
  expect(succeed("inspect", penguins)).toMatch(/5 +body_mass_g +number +2 +2700 to 6300/);
  expect(succeed("inspect", "model.json")).toMatch(/Adelie +0.442 +152[\s\S]*Bits\nflipper_length_mm/);
  expect(run(["inspect", "model.json", "--target", "sex"]).stderr).toContain("--target is for data");
});

test("tune ranks, warns of its optimism, and saves the winner", () => {
  const { bestParams, results, nestedScore } = json(
    "tune",
    penguins,
    "--numeric",
    "binned",
    "--bins",
    "3,6",
    "--alpha",
    "1",
    "--nested",
    "-o",
    "best.json",
  );
  expect(results.map(({ params }) => params.bins).sort()).toEqual([3, 6]);
  expect(nestedScore).toBeGreaterThan(0.9);
  expect(loadModel(text("best.json")).predictProba(X)).toBeNear(new NaiveBayes(bestParams).fit(X, y).predictProba(X));
  expect(succeed("tune", penguins)).toMatch(/optimistic/);
});

test("text cannot become a formula, and numbers stay numbers", () => {
  const labels = ["=1+1", "-1", "@a", "-x"];
  const file = write("formulas.csv", `+id,x,y\n${times(8, (r) => `=A${r},${r % 4},${labels[r % 4]}\n`).join("")}`);
  succeed("train", file, "--ignore", "1", "--type", "y=categorical", "-o", "formulas.json");
  expect(succeed("predict", "formulas.json", file, "--keep", "1")).toMatch(
    /^predicted,'\+id\n'=1\+1,'=A0\n-1,'=A1\n'@a,'=A2\n'-x,/,
  );
});

test("no output overwrites an input, under any name", () => {
  const before = text(write("data.csv", readFileSync(penguins)));
  linkSync(path("data.csv"), path("alias.csv"));
  for (const args of [
    ["train", "data.csv", "-o", "alias.csv"],
    ["cv", "data.csv", "--report", "./data.csv"],
    ["predict", "model.json", "data.csv", "-o", "model.json"],
  ]) {
    expect(run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("overwrite an input") });
  }
  expect(text("data.csv")).toBe(before);
});

const many = () => [header, ...times(200, () => lines).flat()].join("\n");
const temporaries = () => readdirSync(folder).filter((name) => name.endsWith(".tmp"));

test("a failure or an interrupt leaves the old output whole", async () => {
  write("old.csv", "old");
  expect(run(["predict", "model.json", write("bad.csv", `${many()}\n1,2`), "-o", "old.csv"]).status).toBe(1);
  const child = spawn(process.execPath, [CLI, "predict", "model.json", "-", "-o", "old.csv"], { cwd: folder });
  // This is more than a pipe holds, so the command is at work by the time that it is all taken.
  await new Promise((taken) => child.stdin.on("error", () => {}).write(many() + many().slice(header.length), taken));
  child.kill("SIGINT");
  await once(child, "close");
  expect([text("old.csv"), temporaries()]).toEqual(["old", []]);
});

test("a closed pipe ends quietly", async () => {
  const child = spawn(process.execPath, [CLI, "predict", "model.json", write("many.csv", many()), "--proba"], {
    cwd: folder,
  });
  const errors = child.stderr.toArray();
  child.stdout.once("data", () => child.stdout.destroy());
  expect([(await once(child, "close"))[0], await errors]).toEqual([0, []]);
});
