import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { useBrowser } from "../support/browser.js";

const visit = useBrowser();

test("a gzip of several members reads whole", async () => {
  const options = { bundle: true, format: "iife", globalName: "io", write: false, logLevel: "silent" };
  const { outputFiles } = await build({ entryPoints: ["dist/io.js"], ...options });
  const { page } = await visit("about:blank");
  await page.addScriptTag({ content: outputFiles[0].text });
  const archive = ["x,y\n1,a\n2", "0,b\n", "3,a\n"].flatMap((member) => [...gzipSync(member)]);
  const readColumn = async (bytes) => (await globalThis.io.readTable(Uint8Array.from(bytes))).column("x");
  expect(await page.evaluate(readColumn, archive)).toEqual([1, 20, 3]);
});
