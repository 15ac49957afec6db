// The packed package in each runtime that the docs name. `npm run test:runtimes` installs those beside this file.

import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { build as bundle } from "esbuild";
import { build, preview } from "vite";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import * as bayesfold from "../../src/index.js";
import * as io from "../../src/io/index.js";
import { toJavaScript } from "../../src/targets/js/index.js";
import { useBrowser } from "../support/browser.js";
import { examplePath, workspace } from "../support/command.js";

const { folder, path, write } = workspace();
const TOOLS = resolve("test/runtimes/node_modules");
const tool = (name) => `${TOOLS}/.bin/${name}`;
const NO_TELEMETRY = { DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1", npm_config_update_notifier: "false" };
const env = { ...process.env, ...NO_TELEMETRY, DENO_DIR: path("deno-cache") };
const run = (program, ...args) => promisify(execFile)(program, args, { cwd: folder, env, timeout: 100_000 });

/** The readers of all but the CSVs are loaded on demand, which each runtime does in its own way. */
const FILES = {
  "iris.csv": readFileSync(examplePath("iris")),
  "penguins.csv": readFileSync(examplePath("penguins")),
  "quoted.csv": Buffer.from('note,size\r\n5" disk,1\r\n"say ""olé"",\nplease",2\r\n'),
  "iris.csv.gz": gzipSync(readFileSync(examplePath("iris"))),
  "pandas.parquet": readFileSync("test/fixtures/files/pandas.parquet"),
  "openpyxl.xlsx": readFileSync("test/fixtures/files/openpyxl.xlsx"),
};

let expected;
beforeAll(async () => {
  cpSync("test/runtimes/app", folder, { recursive: true });
  const encoded = Object.entries(FILES).map(([name, bytes]) => [name, bytes.toString("base64")]);
  write("files.json", JSON.stringify(Object.fromEntries(encoded)));
  write("package.json", '{ "type": "module" }');
  const { stdout } = await run("npm", "pack", "--ignore-scripts", process.cwd());
  await run("npm", "install", "--prefer-offline", "--no-audit", path(stdout.trim().split("\n").at(-1)));

  // The answers come from the sources, in plain JavaScript.
  bayesfold.setBackend("reference");
  const mail = [
    { size: 1, note: "Lunch at the café?" },
    { size: 3, note: "lunch now" },
    { size: 2, note: "Win cash now" },
    { size: 9, note: "free lunch" },
  ];
  const model = new bayesfold.NaiveBayes({ columns: { note: "text" } }).fit(mail, ["ham", "ham", "spam", "spam"]);
  write("exported.js", toJavaScript(model));
  const { use } = await import(path("use.js"));
  expected = { ...(await use(bayesfold, io)), backend: "wasm", readsCsvInWasm: true, verdicts: ["ham", "spam"] };
  expected.exported = model.predictTop({ size: 2, note: "Café lunch" }, 2);
});

function expectAnswers(output) {
  expect(JSON.parse(output)).toBeNear(expected);
}

test.each([
  ["Node, by import", process.execPath, "import.js"],
  ["Node, by require", process.execPath, "require.cjs"],
  ["Node, as CommonJS", process.execPath, "--no-experimental-require-module", "require.cjs"],
  ["Deno, with no permissions", tool("deno"), "run", "--no-remote", "import.js"],
  ["Bun, by import", tool("bun"), "--no-install", "import.js"],
  ["Bun, by require", tool("bun"), "--no-install", "require.cjs"],
])("%s", async (_, ...command) => {
  expectAnswers((await run(...command)).stdout);
});

test("Node loads one copy for import and require", async () => {
  const same = 'import("bayesfold").then(({ TextNB }) => console.log(TextNB === require("bayesfold").TextNB))';
  expect((await run(process.execPath, "--input-type=commonjs", "-e", same)).stdout).toBe("true\n");
});

// Projects that set only `"module": "commonjs"` resolve packages as Node 10 did, without "exports".
test.each(["commonjs", "node16"])("Jest, with TypeScript's module set to %s", async (module) => {
  const types = { typeRoots: [`${TOOLS}/@types`], types: ["jest", "node"] };
  write("jest/package.json", "{}");
  write(
    "jest/tsconfig.json",
    JSON.stringify({ compilerOptions: { module, target: "es2022", strict: true, ...types } }),
  );
  const config = { rootDir: path("jest"), transform: { "\\.ts$": `${TOOLS}/ts-jest` }, cacheDirectory: path(module) };
  const { stdout } = await run(tool("jest"), "--json", "--config", JSON.stringify(config));
  expect(JSON.parse(stdout)).toMatchObject({ success: true, numPassedTests: 4 + Object.keys(FILES).length });
});

test("workerd", async () => {
  // As Wrangler bundles a worker: under these conditions, with each .wasm file left as a module.
  const resolution = { conditions: ["workerd", "worker", "browser"], loader: { ".wasm": "copy" } };
  await bundle({
    entryPoints: [path("worker.js")],
    outdir: path("worker"),
    bundle: true,
    format: "esm",
    ...resolution,
  });
  const binaries = readdirSync(path("worker")).filter((name) => name.endsWith(".wasm"));
  write(
    "worker/config.capnp",
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      compatibilityDate = "2025-01-01",
      modules = [
        (name = "worker.js", esModule = embed "worker.js"),
        ${binaries.map((name) => `(name = "${name}", wasm = embed "${name}")`).join(",\n")}
      ],
    ))]);`,
  );
  expectAnswers((await run(tool("workerd"), "test", "worker/config.capnp")).stdout);
});

describe("in a browser", () => {
  const visit = useBrowser();

  test("a Vite build", async () => {
    const keep = "<script>console.log = (text) => { globalThis.output = text; };</script>";
    write(
      "index.html",
      `<!doctype html><link rel="icon" href="data:,">${keep}<script type="module" src="./import.js"></script>`,
    );
    await build({ root: folder, logLevel: "silent" });
    const server = await preview({ root: folder, preview: { port: 0, host: "127.0.0.1" } });
    onTestFinished(() => server.close());
    const { page, errors } = await visit(server.resolvedUrls.local[0]);
    await expect
      .poll(async () => errors[0] ?? (await page.evaluate(() => globalThis.output)), { timeout: 20_000 })
      .toBeDefined();
    expect(errors).toEqual([]);
    expectAnswers(await page.evaluate(() => globalThis.output));
  });
});
