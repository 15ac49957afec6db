// What the report says beyond the scores, and the ways in which it could mislead.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { browserName, overflows, useBrowser } from "../support/browser.js";
import { examplePath, workspace } from "../support/command.js";
import { generator, times } from "../support/data.js";

const visit = useBrowser();
const { json, path, succeed, write } = workspace();
const penguins = [examplePath("penguins"), "--target", "sex"];
const csv = (name, header, rows, line) => write(name, `${header}\n${times(rows, line).join("\n")}\n`);

async function report(args, width) {
  succeed(...args, "--report", "report.html");
  const { page, errors } = await visit(pathToFileURL(path("report.html")).href, width);
  await page.waitForFunction(() => document.querySelector(".chart svg") && !document.querySelector(".chart:empty"));
  const card = (title) => page.locator("section", { has: page.locator(`h2:text-is("${title}")`) });
  return { page, errors, card };
}

describe("the top", () => {
  test("names the model, the rows and the version, and says how sure the score is and what each metric means", async () => {
    const { page } = await report(["cv", ...penguins, "--test-size", "100"]);
    const { version } = JSON.parse(readFileSync("package.json", "utf8"));
    expect(await page.textContent(".byline")).toBe(`BlendNB · 100 rows scored · bayesfold ${version}`);
    const [low, high] = json("cv", ...penguins, "--test-size", "100").accuracy.interval;
    expect(await page.textContent(".interval")).toBe(`95% interval: ${low.toFixed(3)} to ${high.toFixed(3)}`);
    const ways = (await page.locator(".meaning").allTextContents()).map(
      (meaning) => /(\w+) is better/.exec(meaning)[1],
    );
    expect(ways).toEqual(["Higher", "Higher", "Higher", "Higher", "Lower", "Lower"]);
  });

  test("of an evaluation has the drift first, the baseline's warning, and no word of test rows", async () => {
    const rows = (name, scale) =>
      csv(
        name,
        "amount,y",
        200,
        (r) => `${scale * (10 + (r % 7) + 9 * Number(r % 4 === 0))},${"ab"[Number(r % 4 === 0)]}`,
      );
    succeed("train", rows("euros.csv", 1), "-o", "euros.json");
    const { page } = await report(["evaluate", "euros.json", rows("cents.csv", 100)]);
    expect(await page.locator(".warnings li").allTextContents()).toEqual([
      expect.stringContaining('"amount" has drifted'),
      expect.stringContaining("does not beat the baseline"),
    ]);
    const [warnings, score] = await Promise.all(
      [".warnings", ".score"].map((part) => page.locator(part).boundingBox()),
    );
    expect(warnings.y).toBeLessThan(score.y);
    expect(await page.textContent(".headline")).not.toContain("test rows");
  });
});

test("a comparison, the importance and the learning curve are the command's, and fit a phone", async () => {
  const compared = await report(["compare", ...penguins, "--models", "naive,blend"], 360);
  const { verdict, results } = json("compare", ...penguins, "--models", "naive,blend");
  expect(await compared.page.textContent(".verdict")).toBe(verdict);
  expect(await compared.card("Comparison").locator("td:first-child").allTextContents()).toEqual(
    results.map(({ name }) => name),
  );
  const flags = ["cv", ...penguins, "--importance", "--learning-curve"];
  const { page, card, errors } = await report(flags, 360);
  const { importance, learningCurve } = json(...flags);
  const tips = (title) => card(title).locator("svg title").allTextContents();
  expect(await tips("Importance")).toEqual(
    importance.map(({ name, mean }) =>
      expect.stringContaining(`${name}: ${mean.toFixed(3).replace("-0.000", "0.000")}`),
    ),
  );
  expect(await tips("Learning curve")).toEqual(
    learningCurve.map(({ trainSize, accuracy }) =>
      expect.stringContaining(`${trainSize} rows: accuracy ${accuracy.toFixed(3)}`),
    ),
  );
  expect([await overflows(page), await overflows(compared.page), errors]).toEqual([false, false, []]);
});

describe("features", () => {
  test("large whole weights do not make a random postcode telling", async () => {
    const { below, uniform } = generator(1);
    const file = csv(
      "survey.csv",
      "postcode,sign,w,y",
      3000,
      (r) => `P${below(900)},${uniform() < 0.7 ? r % 2 : 2},${20_000 + below(300_000)},${"ab"[r % 2]}`,
    );
    const { page } = await report(["cv", file, "--weight", "w", "--folds", "3"]);
    const [sign, postcode] = await page.locator(".ranking li").allTextContents();
    expect([sign, postcode]).toEqual([
      expect.stringMatching(/^sign0\.[67]/),
      expect.stringMatching(/^postcode0\.0[0-4]/),
    ]);
  });

  test("Japanese words are whole, and a word that occurs once is not listed", async () => {
    const texts = [(r) => `ファイル${"をがのは"[r % 4]} lone${r}x`, (r) => `パスワード${"をがのは"[r % 4]} only${r}x`];
    const file = csv("help.csv", "text,y", 80, (r) => `${texts[r % 2](r >> 1)},${"ab"[r % 2]}`);
    const { page } = await report(["cv", file, "--type", "text=text", "--folds", "3"]);
    const lists = await page.locator(".words dd").allTextContents();
    expect(lists.map((list) => list.split(", ")[0])).toEqual(["ファイル", "パスワード"]);
    expect(lists.join()).not.toMatch(/lone|only/);
  });
});

describe("a mistake", () => {
  test("quotes the column that decided it, whole, with its odds", async () => {
    const padding = times(60, (j) => `a_long_column_name_${j}`);
    const file = csv(
      "wide.csv",
      `${padding},amount,y`,
      200,
      (r) => `${padding.map(() => 1)},${r % 2 ? 2400 + (r % 3) : 10 + (r % 5)},${r === 3 ? "a" : "ab"[r % 2]}`,
    );
    const { page } = await report(["cv", file, "--folds", "3"]);
    expect(await page.locator(".excerpt li").allTextContents()).toEqual([
      expect.stringMatching(/^amount = 2400 \(\+\d+\.\d\d\)$/),
    ]);
  });

  test("of right-to-left text that starts with a Latin word runs from the right", async () => {
    const texts = ["iPhone لا يعمل بعد التحديث الأخير", "the parcel from مصر has not come yet"];
    const file = csv("mixed.csv", "text,y", 60, (r) => `${texts[r % 2]},${"ab"[(r + Number(r < 2)) % 2]}`);
    const { page } = await report(["cv", file, "--type", "text=text", "--folds", "3"]);
    const directions = await page
      .locator(".cell bdi")
      .evaluateAll((cells) => cells.map((cell) => [cell.textContent, getComputedStyle(cell).direction]));
    expect(Object.fromEntries(directions)).toEqual({ [texts[0]]: "rtl", [texts[1]]: "ltr" });
    expect(await page.textContent(".odds")).toMatch(/ with \S+, /);
  });
});

describe("classes", () => {
  test("past 40, the ROC curves are those of the lowest among all", async () => {
    const { normal } = generator(2);
    // The 45 large classes stand apart, and the 5 small ones lie on each other.
    const row = (r) => (r < 900 ? `${100 * (1 + (r % 45)) + normal()},c${r % 45}` : `${normal()},small${r % 5}`);
    const { card } = await report(["cv", csv("many.csv", "x,y", 950, row), "--model", "gaussian", "--folds", "3"]);
    const labels = await card("ROC").locator(".multiples b").allTextContents();
    expect(labels.slice(0, 5).sort()).toEqual(times(5, (c) => `small${c}`));
  });

  test("their table sorts by keyboard, both ways", async () => {
    const { page, card } = await report(["cv", examplePath("penguins"), "--target", "species"]);
    const order = () => card("Classes").locator("td:first-child").allTextContents();
    await card("Classes").getByRole("button", { name: "Rows" }).press("Enter");
    expect(await order()).toEqual(["Chinstrap", "Gentoo", "Adelie"]);
    await page.keyboard.press("Enter");
    expect(await order()).toEqual(["Adelie", "Gentoo", "Chinstrap"]);
  });

  test("the matrix has titled axes and a key, and the arrow keys read it", async () => {
    const { page, card } = await report(["cv", ...penguins]);
    const {
      confusion,
      classes: [a, b],
    } = json("cv", ...penguins);
    expect(await card("Confusion").locator("svg text").allTextContents()).toEqual(
      expect.arrayContaining(["Actual", "Predicted"]),
    );
    expect(await card("Confusion").locator(".heat-key").textContent()).toMatch(/^0%.*100%of the actual class$/);
    await card("Confusion").locator(".chart").press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    expect(await card("Confusion").locator(".readout").textContent()).toBe(
      `${a} predicted as ${b}: ${confusion[0][1]}`,
    );
  });

  test("a threshold counts its flagged rows and false alarms", async () => {
    const flags = ["cv", ...penguins, "--threshold", "female=0.2"];
    const { page } = await report(flags);
    const [[right], [wrong]] = json(...flags).confusion;
    expect(await page.textContent(".flagged")).toBe(`That flags ${right + wrong} rows, with ${wrong} false alarms.`);
  });
});

test.runIf(browserName === "chromium")("paper has the figures that a screen keeps behind a tap", async () => {
  const { page, card } = await report(["cv", ...penguins, "--folds", "3"]);
  const figures = card("Folds").locator(".on-paper");
  expect(await figures.isVisible()).toBe(false);
  await page.emulateMedia({ media: "print" });
  const { folds } = json("cv", ...penguins, "--folds", "3");
  expect(await figures.innerText()).toBe(
    folds.map(({ accuracy }, f) => `Fold ${f + 1}: ${accuracy.toFixed(3)}`).join(" · "),
  );
});

test("the tuning page shows the flags that it speaks of", async () => {
  const flags = ["tune", ...penguins, "--folds", "3", "--no-blend"];
  const { page } = await report(flags);
  expect(await page.textContent(".flags")).toBe(json(...flags).bestFlags.join(" "));
});
