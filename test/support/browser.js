// Vitest runs the browser tests once for each browser, which it names in BROWSER_UNDER_TEST.

import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { afterAll, onTestFinished, vi } from "vitest";

function find(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`These tests need ${names[0]} on the PATH, or its path in ${variable}.`);
  return found;
}

const launchers = {
  chromium: (downloadsPath) =>
    chromium.launch({
      downloadsPath,
      executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    }),
  // An ordinary Firefox speaks WebDriver BiDi, and takes its theme only at launch. Playwright 1.65 sets it with a
  // command that Firefox ESR 153 lacks, so package.json stays below that.
  firefox: (downloadsPath, dark) =>
    firefox.launch({
      downloadsPath,
      channel: "moz-firefox",
      executablePath: find("FIREFOX", ["firefox", "firefox-esr"]),
      firefoxUserPrefs: {
        "layout.css.prefers-color-scheme.content-override": dark ? 0 : 1,
        // The panel of downloads would take the keyboard from the page.
        "browser.download.alwaysOpenPanel": false,
      },
    }),
};

export const browserName = process.env.BROWSER_UNDER_TEST ?? "chromium";

/** The text of the file that `action` downloads. Playwright raises no event for a blob in Firefox, so watch the folder. */
async function downloadInto(folder, action) {
  for (const name of readdirSync(folder)) rmSync(join(folder, name));
  await action();
  const finished = () => {
    const names = readdirSync(folder);
    const isWhole = names.length === 1 && !/\.(part|crdownload)$/.test(names[0]);
    return isWhole && readFileSync(join(folder, names[0]), "utf8");
  };
  return vi.waitUntil(finished, { timeout: 30_000 });
}

/** Returns a function that opens a page, and collects its errors and the addresses that it asks for. */
export function useBrowser() {
  const browsers = new Map();
  const downloads = mkdtempSync(join(tmpdir(), "bayesfold-downloads-"));
  afterAll(async () => {
    for (const browser of browsers.values()) await (await browser).close();
    rmSync(downloads, { recursive: true, force: true });
  });
  return async (url, width = 1280, { dark = false, touch = false } = {}) => {
    if (!browsers.has(dark)) browsers.set(dark, launchers[browserName](downloads, dark));
    const browser = await browsers.get(dark);
    const colorScheme = dark ? "dark" : "light";
    const page = await browser.newPage({ viewport: { width, height: 900 }, colorScheme, hasTouch: touch });
    onTestFinished(() => page.close());
    const seen = { errors: [], requests: [] };
    page.on("pageerror", (error) => seen.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && seen.errors.push(message.text()));
    page.context().on("request", (request) => seen.requests.push(`${request.method()} ${request.url()}`));
    await page.goto(url);
    return { page, ...seen, download: (action) => downloadInto(downloads, action) };
  };
}

export const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

/** Types over a field's text with real keys. In Firefox, `fill` sets a value that raises no change event. */
export async function retype(field, text) {
  await field.selectText();
  await field.press("Backspace");
  await field.pressSequentially(text);
}
