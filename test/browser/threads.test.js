import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { useBrowser } from "../support/browser.js";
import { workspace } from "../support/command.js";

const visit = useBrowser();
const { folder, path, write } = workspace();

const program = (library, threads) => `
  import { GaussianNB } from "${library}";
  import { startThreads } from "${threads}";
  async function run() {
    await startThreads(1);
    const [rows, cols] = [300000, 30];
    const y = new Int32Array(rows).map((_, r) => r % 3);
    const data = new Float64Array(new SharedArrayBuffer(8 * rows * cols));
    for (let at = 0; at < data.length; at++) data[at] = Math.sin(at) + y[Math.floor(at / cols)] / 9;
    const answer = () => {
      const model = new GaussianNB().fit({ data, rows, cols }, y);
      return JSON.stringify(model) + model.predict({ data, rows, cols }).join("");
    };
    const expected = answer();
    const queues = [];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (job) {
      if (job) queues.push(job.queue);
      postMessage.call(this, job);
    };
    await startThreads(2);
    const helped = () => queues.some(({ control }) => control.subarray(2).includes(1));
    let same = true;
    for (let turn = 0; turn < 20 && !helped(); turn++) same &&= answer() === expected;
    return { same, helped: helped() };
  }
  run().catch((error) => error.message).then((result) => (globalThis.document ? (globalThis.result = result) : postMessage(result)));`;
const page = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;
const starter = (script) =>
  `new Worker(new URL("${script}", import.meta.url), { type: "module" }).onmessage = ({ data }) => { globalThis.result = data; };`;

const servers = {};
beforeAll(async () => {
  mkdirSync(path("node_modules"));
  symlinkSync(process.cwd(), path("node_modules/bayesfold"), "junction");
  write("index.html", page("./start.js"));
  write("start.js", starter("./app.js"));
  write("app.js", program("bayesfold", "bayesfold/threads"));
  await build({ root: folder, logLevel: "silent" });

  cpSync("dist", path("dist/library"), { recursive: true });
  write("dist/plain.js", program("./library/index.js", "./library/threads.js"));
  write("dist/start.js", starter("./plain.js"));
  write("dist/worker.html", page("start.js"));
  write("dist/main.html", page("plain.js"));
  const isolating = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  for (const [name, headers] of Object.entries({ isolated: isolating, ordinary: {} })) {
    servers[name] = await preview({ root: folder, preview: { port: 0, host: "127.0.0.1", headers } });
  }
});
afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())));

test.each([
  ["threads share the work in a worker", "isolated", "worker.html", { same: true, helped: true }],
  ["and in a Vite build", "isolated", "index.html", { same: true, helped: true }],
  ["the main thread is told to use a worker", "isolated", "main.html", expect.stringMatching(/Web Worker/)],
  ["an ordinary page is told the headers", "ordinary", "worker.html", expect.stringMatching(/require-corp/)],
])("%s", async (_, server, name, expected) => {
  const { page } = await visit(servers[server].resolvedUrls.local[0] + name);
  await expect.poll(() => page.evaluate(() => globalThis.result), { timeout: 40_000 }).toEqual(expected);
});
