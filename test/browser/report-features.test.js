import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { overflows, useBrowser } from "../support/browser.js";
import { examplePath, workspace } from "../support/command.js";
import { times } from "../support/data.js";
import { csvOf } from "../support/tickets.js";

const visit = useBrowser();
const { path, run, succeed, write } = workspace();
const penguins = examplePath("penguins");
const file = (name, records) => write(name, csvOf(records));

async function report(args, width) {
  succeed(...args, "--report", "report.html");
  const { page, errors } = await visit(pathToFileURL(path("report.html")).href, width);
  await page.waitForFunction(() => document.querySelector(".chart svg") && !document.querySelector(".chart:empty"));
  expect(errors).toEqual([]);
  const card = page.locator(".card", { hasText: "Most telling features" });
  return { page, card, panel: (name) => card.locator(".feature", { has: page.locator(`h3 bdi:text-is("${name}")`) }) };
}

const tooltips = (within) => within.locator("svg title").allTextContents();

test("the ranking has the bits that inspect gives, from standard input too", async () => {
  const records = times(300, (r) => ({ noise: `n${(r * r) % 61}`, rare: r % 50 ? 1 : 2, size: r, y: "ab"[+(r > 99)] }));
  const { card } = await report(["cv", file("bits.csv", records)]);
  const { columns } = JSON.parse(run(["inspect", "-", "--target", "y", "--json"], { input: csvOf(records) }).stdout);
  const ranked = columns.slice(0, 3).sort((a, b) => b.bits - a.bits);
  expect(await card.locator(".ranking li").allTextContents()).toEqual(ranked.map((c) => c.name + c.bits.toFixed(3)));
  expect(ranked.map(({ bits }) => bits > 0.02)).toEqual([true, false, false]);
  expect(succeed("inspect", "bits.csv", "--target", "y")).toMatch(/Bits +Values\n.*noise.* 0\.000 /);
});

test("a spread is the rows' own, and a class with no values has no mark", async () => {
  const records = times(300, (r) => ({ x: [1 + r / 3, 500, null][r % 3], y: ["wide", "fixed", "none"][r % 3] }));
  const { panel } = await report(["cv", file("spread.csv", records), "--var-smoothing", "1"]);
  expect([...new Set(await tooltips(panel("x")))]).toEqual([
    "fixed: median 500, half from 500 to 500, nine in ten from 500 to 500",
    "wide: median 50, half from 25 to 75, nine in ten from 5 to 95",
  ]);
  expect(await panel("x").locator(".absent").textContent()).toBe("No values: none.");
});

test("every bin is drawn, and categories past twenty are pooled and counted", async () => {
  const records = times(960, (r) => ({ level: r % 16, shop: `s${r % 30}`, y: "ab"[r % 2] }));
  const { panel } = await report(["cv", file("values.csv", records)]);
  expect(await tooltips(panel("level"))).toHaveLength(2 * 16);
  expect(await tooltips(panel("shop"))).toContainEqual(expect.stringMatching(/^\(11 others\) in a: \d\d%$/));
});

test("each class has its words, or the reason why not", async () => {
  const records = times(500, (r) => ({ note: r % 50 ? `please see the topic${r % 50}` : null, y: `c${r % 50}` }));
  const { panel } = await report(["cv", file("words.csv", records), "--type", "note=text"]);
  const entries = await panel("note").locator("dl > div").allTextContents();
  expect(entries).toHaveLength(50);
  expect(entries[0]).toBe("c0It has no words in this column.");
  for (const entry of entries.slice(1)) expect(entry).toMatch(/^c(\d+)topic\1$/);
});

test("columns and classes that are left out are counted, on a phone", async () => {
  const columns = (r) => Object.fromEntries(times(35, (j) => [`x${j}`, (r % 45) + ((r * (j + 3)) % 7) / 10]));
  const records = times(450, (r) => ({ ...columns(r), y: `c${r % 45}` }));
  const { page, card } = await report(["cv", file("wide.csv", records)], 375);
  expect(await card.locator(".left-out").allTextContents()).toEqual([
    "5 more columns are left out.",
    "6 of 35 columns are drawn.",
    "5 more classes are left out.",
  ]);
  expect(await overflows(page)).toBe(false);
});

test("evaluate draws both sets of rows, says which is which, and names the model", async () => {
  const rows = (count, shift, shop) =>
    times(count, (r) => ({ x: shift + 10 * (r % 2) + (r % 4 < 2 ? -1 : 1), shop, y: "ab"[r % 2] }));
  succeed("train", file("march.csv", rows(400, 0, "old")), "--model", "naive", "-o", "march.json");
  const { page, card, panel } = await report(["evaluate", "march.json", file("may.csv", rows(40, 100, "new"))]);
  expect(await page.locator("h1").textContent()).toBe("march.json on may.csv");
  expect(await card.textContent()).toMatch(/40 evaluated rows.*those that march.json \(NaiveBayes\) learned from/);
  expect(await tooltips(panel("x"))).toEqual([
    "a, training rows: mean 0, deviation 1",
    "b, training rows: mean 10, deviation 1",
    "a, evaluated rows: mean 100, deviation 1",
    "b, evaluated rows: mean 110, deviation 1",
  ]);
  expect(await panel("x").locator(".rows span").allTextContents()).toEqual(["Training rows", "Evaluated rows"]);
  expect(await panel("shop").locator(".rows").allTextContents()).toEqual(["Training rows", "Evaluated rows"]);
  expect(await tooltips(panel("shop").locator(".chart").first())).toContain("old in a: 100%");
  expect(await tooltips(panel("shop").locator(".chart").last())).toContain("new in a: 100%");
});

test("the blend's weights are those of the model", async () => {
  const { loadModel } = await import("../../dist/index.js");
  succeed("train", penguins, "--model", "blend", "-o", "blend.json");
  const { weights } = loadModel(readFileSync(path("blend.json"), "utf8"));
  const { page } = await report(["cv", penguins, "--model", "blend"]);
  const shown = await page.locator(".members > div").allTextContents();
  expect(shown.map((text) => text.replace(/:[a-z ]+/, " "))).toEqual(
    weights.map(({ name, weight }) => `${name} ${weight.toFixed(3)}`),
  );
});
