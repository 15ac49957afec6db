import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { crossValidate, GaussianNB, stratifiedKFold } from "../../src/index.js";
import { examplePath, workspace } from "../support/command.js";
import { example, times } from "../support/data.js";

const { json, path, run, succeed, write } = workspace();
const iris = examplePath("iris");
const { X, y } = example("iris");
const plain = new GaussianNB().fit(X, y);
const [first, middle, last] = plain.classes;
const records = (text) => parse(text, { columns: true });
const saved = (name) => records(readFileSync(path(name)));
const predicted = (...args) => records(succeed("predict", ...args)).map((row) => row.predicted || null);
const probabilitiesIn = (row) => plain.classes.map((label) => Number(row[`proba_${label}`]));

const decision = { threshold: { [middle]: 0.2 }, minConfidence: 0.7 };
const priors = [0.1, 0.2, 0.7];
const FLAGS = [
  "--threshold",
  `${middle}=0.2`,
  "--min-confidence",
  "0.7",
  "--priors",
  `${last}=0.7, ${first}=0.1,${middle}=0.2`,
];
const strict = plain.withOptions({ priors }).withDecision(decision);

beforeAll(() => {
  succeed("train", iris, "--model", "gaussian", "-o", "plain.json");
  succeed("train", iris, "--model", "gaussian", ...FLAGS, "-o", "strict.json");
});

test("cv decides as the library does, and writes probabilities and withheld answers", () => {
  const { outOfFold, settings, ...expected } = crossValidate(strict, X, y, { cv: stratifiedKFold(10, { seed: 0 }) });
  const result = json("cv", iris, "--model", "gaussian", ...FLAGS, "--proba", "--predictions", "out.csv");
  expect(result).toBeNear({ ...expected, settings });
  const rows = saved("out.csv");
  expect(rows.map(probabilitiesIn)).toBeNear(outOfFold.probabilities.toArray());
  const answers = rows.filter((row) => row.predicted !== "");
  const accuracy = rows.filter(({ correct }) => correct === "true").length / answers.length;
  expect({ share: answers.length / rows.length, accuracy }).toBeNear(result.answered);
  expect(rows.filter(({ correct }) => correct !== "")).toEqual(answers);
});

test("predict follows what train saved, and a flag takes its place", () => {
  expect(predicted("strict.json", iris)).toEqual(strict.decide(X));
  expect(predicted("plain.json", iris, ...FLAGS)).toEqual(strict.decide(X));
  expect(predicted("strict.json", iris, "--no-threshold", "--no-min-confidence", "--priors", "uniform")).toEqual(
    plain.predict(X),
  );
});

test("a withheld answer is never a blank line", () => {
  expect(succeed("predict", "strict.json", iris)).toMatch(/\n""\n/);
});

test("evaluate follows it too, and says so", () => {
  const result = json("evaluate", "strict.json", iris, "--proba", "--predictions", "out.csv");
  expect(result.accuracy.mean).toBeNear(strict.score(X, y));
  expect(result.answered.share).toBeNear(strict.decide(X).filter(Boolean).length / 150);
  expect(saved("out.csv").map(probabilitiesIn)).toBeNear(strict.predictProba(X).toArray());
  expect(saved("out.csv").map((row) => row.predicted || null)).toEqual(strict.decide(X));
  const all = [...y.keys()];
  expect(result.perClass).toBeNear(crossValidate(strict, X, y, { cv: [{ train: all, test: all }] }).perClass);
  expect(succeed("evaluate", "plain.json", iris, ...FLAGS)).toMatch(
    /Predicts +".*reaches 0.2.*Answered +0\.\d+ of the rows.*Avg precision +Calibration error/s,
  );
});

test.each(["naive", "blend", "multinomial", "complement", "bernoulli", "pattern"])(
  "--priors moves --model %s",
  (model) => {
    const { confusion } = json("cv", iris, "--model", model, "--priors", `${first}=0,${middle}=1,${last}=0`);
    expect(confusion).toEqual(times(3, () => [0, 50, 0]));
  },
);

test("--top adds the likeliest classes, and no more than there are", () => {
  const [row] = parse(succeed("predict", "plain.json", iris, "--top", "9"), { columns: true, from: 71, cast: true });
  const ranked = times(3, (i) => ({ label: row[`top_${i + 1}`], probability: row[`top_${i + 1}_proba`] }));
  expect(ranked).toBeNear(plain.predictTop(X[70], 3));
  expect(Object.keys(row)).toHaveLength(7);
});

test("labels may hold signs and commas, and stay text in a submission", () => {
  const labels = ["=a,b", "<=50K"];
  const file = write("odd.csv", `x,@y\n${times(20, (r) => `${(r % 2) * 9 + r / 40},"${labels[r % 2]}"\n`).join("")}`);
  succeed("train", file, "--priors", "=a,b=0.4,<=50K=0.6", "--threshold", "<=50K=0.5", "-o", "odd.json");
  expect(json("inspect", "odd.json")).toMatchObject({ classPrior: [0.6, 0.4], threshold: { label: "<=50K" } });
  const rows = write("new.csv", "x,Id\n0.2,007\n9.2,=1+1\n");
  expect(succeed("predict", "odd.json", rows, "--submission", "id")).toBe(`Id,'@y\n007,"'=a,b"\n'=1+1,<=50K\n`);
});

test("cv warns of a model that does not beat the baseline", () => {
  const noise = write("noise.csv", `x,y\n${times(40, (r) => `1,${r % 4 ? "no" : "yes"}\n`).join("")}`);
  expect(json("cv", noise).warnings).toContainEqual(expect.stringMatching(/not beat the baseline.*"no" gives 0.750/));
  expect(json("cv", iris).warnings).toEqual([]);
});

test.each([
  [["cv", iris, "--priors", "a=0.3,b=0.6"], /sum to 1, not 0.9/],
  [["cv", iris, "--priors", "a=0.3,b=0.7"], /--priors names "a", but the classes are/],
  [["train", iris, "-o", "none.json", "--priors", `${first}=1`], /--priors leaves out/],
  [["train", iris, "-o", "none.json", "--threshold", "rose=0.5"], /--threshold names "rose"/],
  [["cv", iris, "--threshold", "0.5"], /LABEL=P/],
  [["cv", iris, "--threshold", "a=0.5", "--threshold", "b=0.5"], /only one class/],
  [["cv", iris, "--threshold", "a=0.5,b=0.5"], /only one class/],
  [["cv", iris, "--min-confidence", "90"], /from 0 to 1/],
  [["cv", iris, "--proba"], /--proba needs --predictions/],
  [["predict", "plain.json", iris, "--submission", "1", "--top", "2"], /--submission cannot go with --top/],
  [["predict", "plain.json", iris, "--submission", "id"], /--submission: .* has no column "id"/],
  [["predict", "plain.json", iris, "--submission", "species"], /the target/],
])("%j is bad usage", (args, pattern) => {
  expect(run(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(pattern) });
});
