import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!found) throw new Error("These tests need Chromium on the PATH, or its path in CHROMIUM.");
  return found;
}

/** Returns a function that opens a page, and collects its errors and the addresses that it asks for. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium() });
  });
  afterAll(() => browser?.close());
  return async (url, width = 1280) => {
    const page = await browser.newPage({ viewport: { width, height: 900 } });
    onTestFinished(() => page.close());
    const seen = { errors: [], requests: [] };
    page.on("pageerror", (error) => seen.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && seen.errors.push(message.text()));
    page.context().on("request", (request) => seen.requests.push(`${request.method()} ${request.url()}`));
    await page.goto(url);
    return { page, ...seen };
  };
}

export const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
