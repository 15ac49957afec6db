import { resolve } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../support/command.js";

const { json, run, write } = workspace();
const incomes = write("incomes.csv", `age,income\n${"20,<=50K.\n50,>50K.\n".repeat(4)}`);

test.each([
  [
    ["<=50K.=<=50K", ">50K.=>50K"],
    ["<=50K", ">50K"],
  ],
  [
    ["<=50K.=low", ">50K.=a\\=b"],
    ["a=b", "low"],
  ],
])("--label %j gives %j", (renames, classes) => {
  expect(json("cv", incomes, "--folds", "2", ...renames.flatMap((text) => ["--label", text])).classes).toEqual(classes);
});

test.each([
  [["--label", "low"], /OLD=NEW/],
  [["--label", "a=b", "--label", "a=c"], /one new name/],
])("refuses %j", (flags, pattern) => {
  expect(run(["cv", incomes, ...flags]).stderr).toMatch(pattern);
});

test("reads Parquet where there is no Wasm", () => {
  const preload = write("no-wasm.cjs", "delete globalThis.WebAssembly;");
  const env = { ...process.env, NODE_OPTIONS: `--require ./${preload}` };
  const { stdout } = run(["inspect", resolve("test/fixtures/files/polars.parquet"), "--json"], { env });
  expect(JSON.parse(stdout).rows).toBe(344);
});
