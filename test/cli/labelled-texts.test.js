import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../support/command.js";
import { times } from "../support/data.js";

const { json, path, run, succeed, write } = workspace();
const rows = times(20, (i) => ({ text: `word${i % 7} café${i % 3} ${i < 8}`, label: i < 10 ? "NA" : "ripe pear" }));
const records = (name, list) => write(name, list.map((record) => JSON.stringify(record)).join("\n"));

function place(name, content) {
  mkdirSync(dirname(path(name)), { recursive: true });
  write(name, content);
}
for (const [i, { text, label }] of rows.entries()) place(`texts/${label}/${10 + i}.txt`, Buffer.from(text, "latin1"));
place("texts/README", "About");
place("texts/NA/.DS_Store", "\0");
const FOLDER = ["texts", "--encoding", "windows-1252"];

test("a folder scores as its records do, and says what it skipped", () => {
  const { confusion, logLoss, classes } = json("cv", records("texts.jsonl", rows), "--type", "text=text");
  const result = json("cv", ...FOLDER);
  expect(result).toMatchObject({ rows: 20, confusion, logLoss, classes });
  expect(result.warnings).toContainEqual(expect.stringMatching(/Skipped 1 file .*"README"/));
});

test("a prediction can name its file", () => {
  succeed("train", ...FOLDER, "-o", "model.json");
  expect(succeed("predict", "model.json", ...FOLDER, "--keep", "file").split("\n")[1]).toBe("NA,NA/10.txt");
});

place("nested/train/fig/1.txt", "soft");
place("flat/1.txt", "soft");
const tagged = records(
  "tagged.jsonl",
  rows.map(({ text, label }) => ({ text, label, tags: [label, "fruit"] })),
);

test.each([
  [["texts"], /10.txt is not valid utf-8.*--encoding/s],
  [["nested"], /fig is not a file/],
  [["flat"], /subfolder for each class/],
  [[tagged], /"tags" is a list/],
  [[tagged, "--target", "tags"], /"tags" is a list/],
  [[tagged, "--target", "tags.1"], /"tags" is a list/],
])("cv %j is refused", (args, pattern) => {
  const { status, stderr } = run(["cv", ...args]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(pattern)]);
});

test("a list may still be a feature", () => {
  expect(json("cv", tagged, "--target", "label").rows).toBe(20);
});
