// The package as a user gets it.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { examplePath, workspace } from "../support/command.js";

const { folder, path, write } = workspace();
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
const tool = (name) => resolve(`node_modules/.bin/${name}`);

let tarball;
beforeAll(() => {
  // A repository of the working tree, so that what is not yet committed is tested too.
  const files = run(".", "git", "ls-files", "--cached", "--others", "--exclude-standard")
    .split("\n")
    .filter(existsSync);
  for (const file of files) cpSync(file, path(`repository/${file}`));
  const git = (...args) =>
    run(path("repository"), "git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args);
  git("init");
  git("add", ".");
  git("commit", "--no-gpg-sign", "-m", "Snapshot");
  tarball = path(run(".", "npm", "pack", "--pack-destination", folder).trim().split("\n").at(-1));
});

const USE = 'new GaussianNB().fit([[1], [2], [8], [9]], ["low", "low", "high", "high"]).predictOne([7])';

describe.each([
  ["tarball", () => tarball],
  ["git", () => `git+${pathToFileURL(path("repository"))}`],
])("installed from %s", (name, specifier) => {
  const app = path(name);
  beforeAll(() => {
    mkdirSync(app);
    write(`${name}/package.json`, "{}");
    run(app, "npm", "install", "--prefer-offline", specifier());
  }, 600_000);

  test("the command runs, with threads and a report", () => {
    const args = ["cv", examplePath("iris"), "--jobs", "2", "--report", "report.html"];
    expect(run(app, path(`${name}/node_modules/.bin/bayesfold`), ...args)).toMatch(/Accuracy +0\.953/);
  });

  test("import and require both load every entry", () => {
    const imported = `import { GaussianNB } from "bayesfold"; import "bayesfold/io"; import "bayesfold/report";`;
    const required = `const { GaussianNB } = require("bayesfold"); require("bayesfold/io"); require("bayesfold/report");`;
    for (const [type, start] of Object.entries({ module: imported, commonjs: required })) {
      expect(run(app, process.execPath, `--input-type=${type}`, "-e", `${start} console.log(${USE})`)).toBe("high\n");
    }
  });

  test("the types check from both kinds of module", () => {
    for (const extension of ["mts", "cts"]) cpSync("test/package/usage.ts", path(`${name}/usage.${extension}`));
    expect(run(app, tool("tsc"), "--noEmit", "--strict", "--module", "nodenext", "usage.mts", "usage.cts")).toBe("");
  });
});

test("publint and Are the Types Wrong find nothing", () => {
  expect(run(".", tool("publint"), "--strict", tarball)).toMatch(/All good/);
  // The package is ES modules only, which require() loads on every Node that it supports.
  expect(run(".", tool("attw"), tarball, "--profile", "esm-only")).toMatch(/bayesfold\/report/);
});

test.each([
  ["{ GaussianNB }", 15_000],
  ["*", 40_000],
])("a browser bundle of %s is at most %i bytes, gzipped", async (names, most) => {
  const stdin = { contents: `export ${names} from "bayesfold"`, resolveDir: path("tarball") };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: "esm", write: false });
  expect(gzipSync(outputFiles[0].contents, { level: 9 }).length).toBeLessThanOrEqual(most);
});

test("the public names are exactly these", () => {
  const names = (entry) =>
    run(path("tarball"), process.execPath, "-p", `Object.keys(require("${entry}")).join(" ")`).trim();
  expect(["bayesfold", "bayesfold/io", "bayesfold/report"].map(names)).toEqual([
    "BayesfoldError BernoulliNB CategoricalNB ComplementNB GaussianNB MultinomialNB NaiveBayes PatternNB TextNB " +
      "crossValScore crossValidate fromSklearn getBackend groupKFold holdout kFold leaveOneOut loadModel " +
      "repeatedKFold repeatedStratifiedKFold setBackend stratifiedKFold timeSeriesSplit trainTestSplit tune",
    "readTable",
    "createReport renderReport",
  ]);
});
