// What the playground keeps and drops as files and settings change, and what it offers besides the report.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { retype } from "../support/browser.js";
import { examplePath, workspace } from "../support/command.js";
import { times } from "../support/data.js";
import { importSource } from "../support/modules.js";
import { patiently, usePlayground } from "../support/playground.js";

const start = usePlayground();
const { json, path, succeed, write } = workspace();

const PENGUINS = [examplePath("penguins"), "--target", "species"];
const table = (name, header, rows, line) => path(write(name, `${header}\n${times(rows, line).join("\n")}\n`));
const commandScore = (...args) => json("cv", ...args).accuracy.mean.toFixed(3);
const cell = (page, name) => page.locator("#trial:not(.stale) #row label", { hasText: name }).locator("input, select");

describe("reading options", () => {
  const thousands = (name, header = "x,y") =>
    table(name, header, 60, (r) => `${r % 2 ? `1.${100 + r}.000` : `2.${100 + r}`},${"ab"[r % 2]}`);
  const fractions = (name, header = "x,y") =>
    table(name, header, 60, (r) => `${1 + (r % 2)}.00${r % 10},${"ab"[r % 2]}`);

  test("go on only to a file of the same columns that they do not change", async () => {
    const { page, open, set } = await start();
    const firstCell = () => page.textContent("#preview tr:nth-child(2) td");
    for (const [file, expected] of [
      [thousands("june.csv"), "1101000"],
      [fractions("same.csv"), "2.001"],
      [fractions("other.csv", "z,y"), "2.001"],
    ]) {
      await open(thousands("may.csv"));
      await set("thousands", ".");
      await open(file);
      expect(await firstCell()).toBe(expected);
    }
    expect(await page.textContent("#reading summary")).toContain("cleared");
  });

  test("of one file to score do not misread the next", async () => {
    const { page, open, download } = await start();
    await open(table("train.csv", "x,y", 60, (r) => `${r % 2 ? 900 + 30 * r : 1 + r / 50},${"ab"[r % 2]}`));
    await page.setInputFiles("#second-file", thousands("first.csv"));
    await page.click("#scoring-reading summary");
    await page.selectOption("#scoring [name=thousands]", ".");
    await page.getByText("first.csv: 60 predictions").waitFor();
    await page.setInputFiles("#second-file", fractions("second.csv"));
    succeed("train", "train.csv", "-o", "model.json");
    expect(await download(() => page.click("#download-predictions"))).toBe(
      succeed("predict", "model.json", "second.csv"),
    );
  });
});

test("the threshold reaches the model, the typed row and the predictions, until it is cleared", async () => {
  const { page, download, score } = await start();
  await page.setInputFiles("#second-file", examplePath("penguins"));
  await page.locator(".threshold input").press("Home");
  await patiently(() => page.textContent("#verdict h3")).toBe("Chinstrap");
  expect(await page.textContent("#lines")).toContain("--threshold Chinstrap=0 ");
  expect(JSON.parse(await download(() => page.click("#download"))).decision).toEqual({
    threshold: { label: "Chinstrap", probability: 0 },
  });
  expect(new Set((await download(() => page.click("#download-predictions"))).trim().split("\n"))).toEqual(
    new Set(["predicted", "Chinstrap"]),
  );
  await page.click("#clear-threshold");
  expect(await score()).toBe(commandScore(...PENGUINS));
  expect(JSON.parse(await download(() => page.click("#download"))).decision).toBeUndefined();
});

test("Escape cancels, which leaves no old result, and the work can be run again", async () => {
  const { page, score } = await start();
  const [header, ...rows] = readFileSync(examplePath("breast-cancer"), "utf8").split(/(?<=\n)/);
  await page.selectOption("[name=model]", "gaussian");
  await page.setInputFiles("#file", path(write("large.csv", header + rows.join("").repeat(300))));
  expect(await page.evaluate(() => document.querySelector("button, a, input").id)).toBe("cancel");
  await page.keyboard.press("Escape");
  await page.getByText("large.csv was stopped").waitFor();
  expect(await page.locator("#report > *, #row > *, #lines > *").count()).toBe(0);
  await page.click("#again");
  expect(await score()).toMatch(/^0\.94/);
});

test("a typed row outlasts a change of settings", async () => {
  const { page, set } = await start();
  await retype(cell(page, "flipper_length_mm"), "231");
  await cell(page, "island").selectOption("Biscoe");
  await set("model", "naive");
  expect([await cell(page, "flipper_length_mm").inputValue(), await cell(page, "island").inputValue()]).toEqual([
    "231",
    "Biscoe",
  ]);
});

describe("an error", () => {
  const row = (r) => `${r % 7},${r % 3},${"ab"[r % 2]}`;

  test.each([
    ["a footer", (r) => (r === 60 ? "Exported on Monday" : row(r))],
    ["a ragged row", (r) => (r === 30 ? "1,2,a,4" : row(r))],
  ])("about %s has a remedy on the page", async (_, line) => {
    const { page, open, score } = await start();
    await open(table("rows.csv", "a,b,y", 61, line));
    await page.getByRole("button", { name: "Skip bad rows" }).click();
    expect(await score()).toBe(commandScore("rows.csv", "--skip-bad-rows"));
  });

  test("names no option of the library, and each of its buttons leads to a control", async () => {
    const { page, open, set, errors } = await start();
    await open(table("few.csv", "a,b,y", 40, row));
    for (const [name, value, back] of [
      ["folds", "41", "10"],
      ["folds", "1", "10"],
      ["seed", "-1", "0"],
      ["group", "b", ""],
      ["time", "y", ""],
    ]) {
      await set(name, value);
      await page.waitForSelector("#problem:not([hidden])");
      expect(await page.textContent("#message")).not.toMatch(/[a-z][A-Z]|`|^(folds|seed) /);
      for (const remedy of (await page.locator("#message .remedy").all()).slice(0, 1)) await remedy.click();
      await set(name, back);
    }
    expect(errors).toEqual([]);
  });
});

test("folds by group and by time, and the next questions, are the command's", async () => {
  const { page, open, set, score } = await start();
  await open(
    table(
      "visits.csv",
      "patient,day,x,y",
      200,
      (r) => `p${r % 40},${(r * 7) % 100},${((r * r) % 11) + 4 * (r % 2)},${"ab"[r % 2]}`,
    ),
  );
  await set("target", "y");
  await set("group", "patient");
  expect(await score()).toBe(commandScore("visits.csv", "--group", "patient"));
  await set("group", "");
  await set("time", "day");
  expect(await score()).toBe(commandScore("visits.csv", "--time", "day"));
  for (const name of ["importance", "learningCurve"]) await page.check(`[name=${name}]`);
  await set("models", "naive");
  expect(await page.textContent("#report:not(.stale) .verdict")).toBe(
    json("compare", "visits.csv", "--time", "day", "--models", "auto,naive").verdict,
  );
  expect(await page.locator("#report h2").allTextContents()).toEqual(
    expect.arrayContaining(["Importance", "Learning curve"]),
  );
});

test("it previews the rows and the predictions, and downloads the module and the report", async () => {
  const { page, download, score } = await start();
  const [header, first] = readFileSync(examplePath("penguins"), "utf8").split("\n");
  expect((await page.locator("#preview :is(th, tr:first-child td)").allTextContents()).join()).toBe(
    `${header},${first}`,
  );
  await page.setInputFiles("#second-file", examplePath("penguins"));
  await patiently(() => page.locator("#scored td").allTextContents()).toEqual(times(5, () => "Adelie"));
  const module = await importSource(await download(() => page.click("#download-module")));
  expect(module.predictOne({ flipper_length_mm: 225, island: "Biscoe" })).toBe("Gentoo");
  const shown = await score();
  write("saved.html", await download(() => page.click("#download-report")));
  await page.goto(pathToFileURL(path("saved.html")).href);
  expect(await page.textContent(".score strong")).toBe(shown);
});

test("a phone has the result on its first screen, and the row to try comes before the report", async () => {
  const { page, score } = await start(360);
  const [result, trial, scoring, report] = await Promise.all(
    ["#outcome strong", "#trial", "#scoring", "#report"].map((part) => page.locator(part).boundingBox()),
  );
  expect(await page.textContent("#outcome strong")).toBe(await score());
  expect(result.y + result.height).toBeLessThan(400);
  expect(Math.max(trial.y, scoring.y)).toBeLessThan(report.y);
});
