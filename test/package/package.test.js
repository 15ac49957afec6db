// The package as a user gets it.

import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { ENTRIES } from "../../scripts/entries.mjs";
import { examplePath, workspace } from "../support/command.js";
import { linksOf } from "../support/markdown.js";

const { folder, path, write } = workspace();
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
const tool = (name) => resolve(`node_modules/.bin/${name}`);

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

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
    const args = ["cv", examplePath("iris"), "--model", "naive", "--jobs", "2", "--report", "report.html"];
    expect(run(app, path(`${name}/node_modules/.bin/bayesfold`), ...args)).toMatch(/Accuracy +0\.953/);
  });

  test("import and require both load every entry", () => {
    const each = (load) => ENTRIES.map(({ specifier }) => load(JSON.stringify(specifier))).join(" ");
    const imported = `import { GaussianNB } from "bayesfold"; ${each((name) => `import ${name};`)}`;
    const required = `const { GaussianNB } = require("bayesfold"); ${each((name) => `require(${name});`)}`;
    for (const [type, start] of Object.entries({ module: imported, commonjs: required })) {
      expect(run(app, process.execPath, `--input-type=${type}`, "-e", `${start} console.log(${USE})`)).toBe("high\n");
    }
  });

  test("the types check from both kinds of module", () => {
    for (const extension of ["mts", "cts"]) cpSync("test/package/usage.ts", path(`${name}/usage.${extension}`));
    expect(run(app, tool("tsc"), "--noEmit", "--strict", "--module", "nodenext", "usage.mts", "usage.cts")).toBe("");
  });
});

test("package.json exports every entry, with its conditions in order", () => {
  const expected = [...ENTRIES.map(({ subpath, targets }) => [subpath, targets]), ["./package.json", "./package.json"]];
  expect(JSON.stringify(manifest.exports, null, 2)).toBe(JSON.stringify(Object.fromEntries(expected), null, 2));
});

test("publint and Are the Types Wrong find nothing", () => {
  expect(run(".", tool("publint"), "--strict", tarball)).toMatch(/All good/);
  expect(run(".", tool("attw"), tarball)).toMatch(/No problems found/);
});

test("the README's commands run as they are written", () => {
  const [, commands] = readFileSync("README.md", "utf8").match(/```sh\n([^`]*npx bayesfold[^`]*)```/);
  const output = execSync(`set -e\n${commands}`, { cwd: path("tarball"), encoding: "utf8", stdio: "pipe" });
  expect(output).toMatch(/Chinstrap/);
});

test("the README's links and picture lead to files of the installed package", () => {
  const files = linksOf(path("tarball/node_modules/bayesfold/README.md")).map(({ file }) => file);
  expect(files).toContain(path("tarball/node_modules/bayesfold/docs/images/report.png"));
  expect(files.filter((file) => !existsSync(file))).toEqual([]);
});

test.each([
  ["by name", ({ specifier }) => specifier],
  ["by path", ({ name }) => `./node_modules/bayesfold/dist/${name}.js`],
])("entries imported %s share one copy of the classes", async (_, locate) => {
  const contents = ENTRIES.map((entry, i) => `export * as entry${i} from "${locate(entry)}";`).join("\n");
  const stdin = { contents, resolveDir: path("tarball") };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  const classes = outputFiles[0].text.match(/\b(BayesfoldError|Estimator|Scratch)\d*(?= = class)/g);
  expect(classes.sort()).toEqual(["BayesfoldError", "Estimator", "Scratch"]);
});

test("the entries import declared dependencies, and their self-contained copies import none", async () => {
  async function packagesOf(folder) {
    const entryPoints = ENTRIES.map(({ name }) => path(`tarball/node_modules/bayesfold/${folder}/${name}.js`));
    const options = { entryPoints, bundle: true, format: "esm", outdir: "unused", write: false, metafile: true };
    const { metafile } = await build({ ...options, packages: "external" });
    const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
    return imports.map((each) => each.path.match(/^(@[^/]+\/)?[^/]+/)[0]);
  }
  const { dependencies, imports } = manifest;
  const imported = await packagesOf("dist/esm");
  expect(imported).toContain("@observablehq/plot");
  expect(imported.filter((name) => !(name in dependencies || name in imports))).toEqual([]);
  expect(await packagesOf("dist")).toEqual([]);
});

// These are alarms. If clear code passes one, raise it here and in docs/embedding.md.
test.each([
  ["GaussianNB", "bayesfold", 31_000],
  ["TextNB", "bayesfold", 39_000],
  ["loadModel", "bayesfold", 99_500],
  ["createReport", "bayesfold/report", 57_000],
])("a browser bundle of %s from %s is at most %i bytes, gzipped", async (name, entry, most) => {
  const stdin = { contents: `export { ${name} } from "${entry}"`, resolveDir: path("tarball") };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: "esm", write: false });
  expect(gzipSync(outputFiles[0].contents, { level: 9 }).length).toBeLessThanOrEqual(most);
  // What draws a report is left behind, down to its styles.
  expect(outputFiles[0].text.match(/bayesfold-report|var\(--\w+|onInk/g)).toBeNull();
});

test("the public names are exactly these", () => {
  const names = (entry) =>
    run(path("tarball"), process.execPath, "-p", `Object.keys(require("${entry}")).join(" ")`).trim();
  expect(
    ["bayesfold", "bayesfold/io", "bayesfold/report", "bayesfold/threads", "bayesfold/workflows"].map(names),
  ).toEqual([
    "BayesfoldError BernoulliNB BlendNB CategoricalNB ComplementNB GaussianNB MultinomialNB NaiveBayes PatternNB TextNB " +
      "calibrate compare crossValScore crossValidate fromBayes fromSklearn getBackend groupKFold holdout kFold leaveOneOut loadModel " +
      "repeatedKFold repeatedStratifiedKFold setBackend stratifiedKFold timeSeriesSplit trainTestSplit tune",
    "readTable",
    "createReport renderReport",
    "startThreads stopThreads",
    "compare evaluate inspect predict train tune validate",
  ]);
  expect(names("bayesfold/js")).toBe("toJavaScript");
  expect(names("bayesfold/onnx")).toBe("toOnnx");
});
