import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { loadModel, NaiveBayes } from "../../src/index.js";
import { examplePath, workspace } from "../support/command.js";
import { csvOf, tickets } from "../support/tickets.js";

const { json, path, run, succeed, write } = workspace();
const rows = tickets(150);
const data = write("tickets.csv", csvOf(rows));
const saved = (name) => loadModel(readFileSync(path(name), "utf8"));
const TEXT = ["--model", "complement", "--ngrams", "1-2", "--min-count", "2", "--max-features", "200"];

function fitted(records, options) {
  const columns = { title: "text", body: "text", team: "ignore" };
  const settings = { text: "complement", ngramRange: [1, 2], minCount: 2, maxFeatures: 200, ...options };
  return new NaiveBayes({ ...settings, columns }).fit(
    records,
    records.map(({ team }) => team),
  );
}

test("a model keeps its stop words, and is right in every command", () => {
  const list = write("saved by hand.txt", "\ufeffThe\r\n\r\n  REFUND \r\nmy\rthe");
  succeed("train", data, ...TEXT, "--stop-words", list, "-o", "model.json");
  rmSync(path(list));
  const expected = fitted(rows, { stopWords: ["the", "refund", "my"] });
  expect(saved("model.json").predictProba(rows)).toBeNear(expected.predictProba(rows));

  const predicted = expected.predict(rows);
  const lines = succeed("predict", "model.json", data, "--explain").trim().split("\n").slice(1);
  expect(lines.map((line) => line.split(",")[0])).toEqual(predicted);
  expect(lines.join()).toContain("invoice (+");
  expect(lines.join()).not.toContain("refund");
  const right = rows.filter(({ team }, r) => team === predicted[r]).length;
  expect(json("evaluate", "model.json", data).accuracy.pooled).toBeNear(right / rows.length);
  expect(succeed("inspect", "model.json").replace(/\s+/g, " ")).toMatch(/text complement.* 3 stop words/);
});

test("batches, threads and shards choose the words that one fit does", () => {
  const many = tickets(30_000);
  const expected = fitted(many).predictProba(rows);
  succeed("train", write("many.csv", csvOf(many)), ...TEXT, "--jobs", "2", "-o", "whole.json");
  expect(saved("whole.json").predictProba(rows)).toBeNear(expected);
  succeed("train", data, ...TEXT, "-o", "a.json");
  succeed("train", write("rest.csv", csvOf(many.slice(rows.length))), ...TEXT, "-o", "b.json");
  succeed("merge", "a.json", "b.json", "-o", "merged.json");
  expect(saved("merged.json").predictProba(rows)).toBeNear(expected);
});

test("shards of different terms do not merge", () => {
  succeed("train", data, "--ngrams", "1-2", "-o", "pairs.json");
  succeed("train", data, "--model", "naive", "-o", "words.json");
  expect(run(["merge", "pairs.json", "words.json", "-o", "no.json"]).stderr).toContain("differ in --ngrams");
});

test("tune prints the flags that make its winner", () => {
  // Leaving out every telling word cannot win.
  write("topics.txt", [...new Set(rows.flatMap(({ body }) => body.split(" ")))].join("\n"));
  write("a, b.txt", "the\nmy\n");
  const folds = ["--folds", "3", "--ignore", "title"];
  const lists = ["--ngrams", "1,1-2", "--max-features", "50,all", "--min-count", "2", "--no-blend"];
  const search = ["tune", data, ...folds, ...lists, "--stop-words", "topics.txt", "--stop-words", "a, b.txt"];
  const { bestFlags, bestScore, results } = json(...search);
  expect(results).toHaveLength(2 * 2 * 2 * 24);
  expect(json("cv", data, ...folds, ...bestFlags).accuracy.mean).toBe(bestScore);
  expect(succeed(...search)).toContain(`\n${bestFlags.slice(0, -1).join(" ")} 'a, b.txt'\n`);
  const { bestFlags: unstopped } = json("tune", data, ...folds, "--stop-words", "topics.txt,none");
  expect(unstopped).not.toContain("--stop-words");
});

test.each([
  ["the, a, an\n", 'line 1: "the, a, an" is more than one word'],
  ["\r\n", "has no words"],
])("the stop words %j get a warning", (content, warning) => {
  expect(run(["cv", data, "--stop-words", write("odd.txt", content)]).stderr).toContain(warning);
});

write("list.txt", "the\n");
write("wide.txt", Buffer.from("the\n", "utf16le"));
write("latin.txt", Buffer.from("für\n", "latin1"));

test.each([
  [["cv", examplePath("iris"), "--ngrams", "2"], 2, "--ngrams is for text columns"],
  [["tune", examplePath("penguins"), "--min-count", "1,2"], 2, "--type island=text"],
  [["cv", data, "--model", "blend", "--analyzer", "char"], 2, "--analyzer does not apply to --model blend"],
  [["cv", data, "--analyzer", "char", "--stop-words", "list.txt"], 2, "--stop-words cannot go with --analyzer char"],
  [["cv", data, "--ngrams", "1,2"], 2, "such as 1-2"],
  [["cv", data, "--stop-words", "list.txt", "--stop-words", "list.txt"], 2, "Give one file"],
  [["train", data, "--stop-words", "list.txt", "-o", "list.txt"], 2, "would overwrite an input"],
  [["cv", data, "--stop-words", "absent.txt"], 1, "Cannot read absent.txt"],
  [["cv", data, "--stop-words", "wide.txt"], 1, "Save it as UTF-8"],
  [["cv", data, "--stop-words", "latin.txt"], 1, "Save it as UTF-8"],
])("%j is refused", (args, code, message) => {
  const { status, stderr } = run(args);
  expect(stderr).toContain(message);
  expect(status).toBe(code);
});
