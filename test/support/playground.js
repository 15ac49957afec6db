import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect } from "vitest";
import { retype, useBrowser } from "./browser.js";

export const patiently = (read) => expect.poll(read, { timeout: 40_000 });

/** Builds and serves the playground. Returns a function that opens it, and waits for its first report. */
export function usePlayground() {
  const visit = useBrowser();
  const outDir = mkdtempSync(join(tmpdir(), "bayesfold-playground-"));
  let server;
  beforeAll(async () => {
    const config = { root: "playground", logLevel: "silent", build: { outDir } };
    await build(config);
    server = await preview({ ...config, preview: { port: 0, host: "127.0.0.1" } });
  });
  afterAll(async () => {
    await server?.close();
    rmSync(outDir, { recursive: true });
  });

  return async (width, options) => {
    const [url] = server.resolvedUrls.local;
    const visited = await visit(url, width, options);
    const { page } = visited;
    const score = () => page.textContent("#report:not(.stale) .score strong");
    /** Waits for a report or an error. */
    const settled = () => page.waitForSelector("#report:not(.stale), #problem:not([hidden])");
    async function open(path) {
      await page.setInputFiles("#file", path);
      await settled();
    }
    async function set(name, value, form = "#settings") {
      const field = page.locator(`${form} [name=${name}]`);
      const isSelect = await field.evaluate((node) => {
        node.closest("details")?.setAttribute("open", "");
        return node.tagName === "SELECT";
      });
      if (isSelect) await field.selectOption(value);
      else await retype(field, value).then(() => field.press("Tab"));
      await settled();
    }
    await score();
    return { ...visited, url, score, open, set };
  };
}
