import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadModel } from "../../src/index.js";
import { train } from "../../src/workflows/index.js";
import { examplePath, workspace } from "../support/command.js";
import { csvOf, tickets } from "../support/tickets.js";

const { path, run, succeed, write } = workspace();
// Each row has a word of its own, which either limit leaves out.
const rows = tickets(400).map((row, r) => ({ ...row, body: `${row.body} order${r}` }));
const data = write("tickets.csv", csvOf(rows));
const text = (name) => readFileSync(path(name), "utf8");
const probabilities = (name) => loadModel(text(name)).predictProba(rows);

test.each([
  "--max-features 10",
  "--min-count 2 --model complement --calibrate",
  "--min-count 2 --model blend",
  "--min-count 2 --min-confidence 0.9 --priors uniform",
])("with %s, --prune makes a smaller file that predicts the same", (flags) => {
  expect(run(["train", data, ...flags.split(" "), "-o", "whole.json"]).stderr).toContain("--prune saves only");
  expect(run(["train", data, ...flags.split(" "), "--prune", "-o", "small.json"]).stderr).not.toContain("--prune");
  expect(text("whole.json")).toContain("order399");
  expect(text("small.json")).not.toContain("order399");
  expect(text("small.json").length).toBeLessThan(text("whole.json").length * 0.8);
  expect(probabilities("small.json")).toBeNear(probabilities("whole.json"));
  expect(succeed("predict", "small.json", data)).toBe(succeed("predict", "whole.json", data));
});

test("merge refuses a pruned shard, and prunes whole ones once they are joined", () => {
  const shards = [rows.slice(0, 200), rows.slice(200)].map((shard, i) => write(`${i}.csv`, csvOf(shard)));
  const flags = ["--model", "naive", "--min-count", "2"];
  for (const [i, shard] of shards.entries()) succeed("train", shard, ...flags, "-o", `${i}.json`);
  succeed("merge", "0.json", "1.json", "--prune", "-o", "merged.json");
  succeed("train", data, ...flags, "-o", "all.json");
  expect(text("merged.json")).not.toContain("order399");
  expect(probabilities("merged.json")).toBeNear(probabilities("all.json"));

  for (const models of [
    ["merged.json", "0.json"],
    ["0.json", "merged.json"],
  ]) {
    const { status, stderr } = run(["merge", ...models, "-o", "refused.json"]);
    expect(stderr).toContain("merged.json was pruned");
    expect(status).toBe(1);
  }
  expect(existsSync(path("refused.json"))).toBe(false);
});

test("with no limit, --prune warns, and the model still merges", () => {
  const { stderr } = run(["train", examplePath("iris"), "--prune", "-o", "iris.json"]);
  expect(stderr).toContain("--prune changes nothing in a model trained without --min-count or --max-features");
  succeed("merge", "iris.json", "iris.json", "-o", "twice.json");
});

test("the workflow prunes only when it is asked to", async () => {
  const saved = async (prune) => JSON.stringify((await train(new Blob([csvOf(rows)]), { minCount: 2, prune })).model);
  expect(await saved(false)).toContain("order399");
  expect(await saved(true)).not.toContain("order399");
});
