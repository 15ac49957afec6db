import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { GaussianNB, NaiveBayes } from "../../src/index.js";
import { toJavaScript } from "../../src/targets/js/index.js";
import { useBrowser } from "../support/browser.js";
import { workspace } from "../support/command.js";
import { example } from "../support/data.js";
import { AWKWARD_TEXTS } from "../support/modules.js";

const visit = useBrowser();
const { folder, path, write } = workspace();
const { X, y } = example("iris");
const probabilities = new GaussianNB().fit(X, y).predictProba(X).toArray();

const program = (library, io) => `
  import { GaussianNB, getBackend } from "${library}";
  import { readTable } from "${io}";
  readTable(new Blob([${JSON.stringify(readFileSync("examples/data/iris.csv", "utf8"))}])).then((table) => {
    const model = new GaussianNB().fit(table.drop("species"), table.column("species"));
    const result = { backend: getBackend(), probabilities: model.predictProba(table).toArray() };
    if (globalThis.document) globalThis.result = result;
    else postMessage(result);
  });`;
const pageWith = (script, head = "") =>
  `<!doctype html><link rel="icon" href="data:,">${head}<script type="module" src="${script}"></script>`;

let server;
beforeAll(async () => {
  // A link, so that the package finds its dependencies.
  mkdirSync(path("node_modules"));
  symlinkSync(process.cwd(), path("node_modules/bayesfold"), "junction");
  write("index.html", pageWith("./app.js"));
  write("app.js", program("bayesfold", "bayesfold/io"));
  await build({ root: folder, logLevel: "silent" });

  cpSync("dist", path("dist/library"), { recursive: true });
  write("dist/plain.js", program("./library/index.js", "./library/io.js"));
  write(
    "dist/start.js",
    'new Worker("plain.js", { type: "module" }).onmessage = ({ data }) => { globalThis.result = data; };',
  );
  write("dist/plain.html", pageWith("plain.js"));
  write("dist/worker.html", pageWith("start.js"));
  const policy = (sources) => `<meta http-equiv="Content-Security-Policy" content="script-src ${sources}">`;
  write("dist/no-wasm.html", pageWith("plain.js", policy("'self'")));
  write("dist/no-eval.html", pageWith("plain.js", policy("'self' 'wasm-unsafe-eval'")));
  write(
    "dist/manual.html",
    readFileSync("docs/embedding.md", "utf8")
      .match(/```html\n([\s\S]*?)```/)[1]
      .replace("./node_modules/bayesfold/dist", "./library"),
  );
  const rows = AWKWARD_TEXTS.map((text) => ({ "</script><!--": text }));
  const inline = `${toJavaScript(new NaiveBayes().fit(rows, AWKWARD_TEXTS))} globalThis.exported = { predictOne };`;
  const head = `<meta charset="utf-8"><link rel="icon" href="data:,">${policy("'unsafe-inline'")}`;
  write("dist/inline.html", `<!doctype html>${head}<script type="module">${inline}</script><p>end</p>`);
  server = await preview({ root: folder, preview: { port: 0, host: "127.0.0.1" } });
});
afterAll(() => server?.close());

test.each([
  ["a Vite build", "index.html", "wasm"],
  ["a plain module script", "plain.html", "wasm"],
  ["a Web Worker", "worker.html", "wasm"],
  ["a policy that forbids eval", "no-eval.html", "wasm"],
  ["a policy that forbids Wasm", "no-wasm.html", "reference"],
])("gives the same answers from %s", async (_, name, backend) => {
  const { page, errors } = await visit(server.resolvedUrls.local[0] + name);
  await expect
    .poll(() => page.evaluate(() => globalThis.result), { timeout: 20_000 })
    .toBeNear({ backend, probabilities });
  expect(errors.filter((error) => backend === "wasm" || !/WebAssembly/.test(error))).toEqual([]);
});

test("an exported module runs in an inline script, with no Wasm or eval, and its labels stay text", async () => {
  const { page, errors } = await visit(`${server.resolvedUrls.local[0]}inline.html`);
  const predict = (json) =>
    JSON.stringify(JSON.parse(json).map((text) => exported.predictOne({ "</script><!--": text })));
  expect(JSON.parse(await page.evaluate(predict, JSON.stringify(AWKWARD_TEXTS)))).toEqual(AWKWARD_TEXTS);
  expect([await page.textContent("body"), errors]).toEqual(["end", []]);
});

test("the manual's five lines work", async () => {
  const { page } = await visit(`${server.resolvedUrls.local[0]}manual.html`);
  expect((await page.textContent("body")).trim()).toBe("large");
});
