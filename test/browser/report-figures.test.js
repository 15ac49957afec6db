import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { browserName, overflows, useBrowser } from "../support/browser.js";
import { CLI, examplePath, workspace } from "../support/command.js";
import { generator, times } from "../support/data.js";

const visit = useBrowser();
const { folder, json, path, run, succeed, write } = workspace();
const penguins = examplePath("penguins");
const csv = (header, rows, line) => `${header}\n${times(rows, line).join("\n")}\n`;

async function report(args, { input, width, touch } = {}) {
  const { status, stdout, stderr } = run([...args, "--report", "report.html"], { input });
  expect(status, stderr).toBe(0);
  const { page, errors } = await visit(pathToFileURL(path("report.html")).href, width, { touch });
  await page.waitForFunction(() => document.querySelector(".chart svg") && !document.querySelector(".chart:empty"));
  const card = (title) => page.locator("section", { has: page.locator(`h2:text-is("${title}")`) });
  return { page, errors, stdout, card };
}

/** A table's columns, by their headings. */
const columnsOf = (card) =>
  card.locator("table").evaluate(({ rows: [head, ...rows] }) => {
    const column = (j) => rows.map(({ cells }) => cells[j].textContent);
    return Object.fromEntries(Array.from(head.cells, ({ textContent }, j) => [textContent, column(j)]));
  });

describe("mistakes", () => {
  const trainApart = () => succeed("train", write("apart.csv", "x,y\n1,a\n2,a\n8,b\n9,b\n"), "-o", "apart.json");

  test("five among 1.5 million rows are all shown", async () => {
    trainApart();
    const wrong = [7, 300_001, 654_321, 1_000_003, 1_499_999];
    const rows = csv("x,y", 1_500_000, (r) => (wrong.includes(r) ? "1,b" : r % 2 ? "9,b" : "1,a"));
    const { card } = await report(["evaluate", "apart.json", write("many.csv", rows)]);
    const text = await card("Most confident mistakes").textContent();
    expect(text.match(/line \d+/g)).toEqual(wrong.map((r) => `line ${r + 2}`));
    expect(text).not.toMatch(/left out/);
  });

  test("those that are not shown are counted, each row once", async () => {
    const rows = csv("x,y", 400, (r) => `${100 * (r % 2) + (r % 7)},${"ab"[(r + Number(r < 14)) % 2]}`);
    const { card } = await report(["cv", write("flipped.csv", rows), "--repeats", "3"]);
    expect(await card("Most confident mistakes").textContent()).toMatch(/Of 14 rows.*4 more mistakes are left out/);
  });

  test("from standard input, they keep their lines and their cells' digits", async () => {
    trainApart();
    const input = "x,y\n1,\n1,a\n5,\n9,b\n12346.91,a\n";
    const { page } = await report(["evaluate", "apart.json", "-"], { input });
    expect(await page.locator(".mistakes > li").allTextContents()).toEqual([
      expect.stringMatching(/line 6x = 12346\.91 /),
    ]);
  });
});

describe("tune", () => {
  const args = ["tune", penguins, "--folds", "3", "--scoring", "logLoss"];

  test("leads with the nested score, names its metric and marks the winner", async () => {
    const { nestedScore, bestScore } = json(...args, "--nested");
    expect(nestedScore.toFixed(3)).not.toBe(bestScore.toFixed(3));
    const { page, card, stdout } = await report([...args, "--nested"]);
    expect(await page.locator(".headline").textContent()).toMatch(`${nestedScore.toFixed(3)}Log loss, nested`);
    expect(await page.locator(".score strong").textContent()).toBe(nestedScore.toFixed(3));
    const { Rank: ranks, "Log loss": scores } = await columnsOf(card("Tuning"));
    expect([ranks[0], scores[0]]).toEqual(["Winner", bestScore.toFixed(3)]);
    expect(stdout.match(/.*\d\.\d{4}\b/g).slice(0, 2)).toEqual([
      `Log loss, nested: ${nestedScore.toFixed(4)}`,
      expect.stringMatching(new RegExp(`best +${bestScore.toFixed(4)}`)),
    ]);
  });

  test("without --nested, calls its score optimistic", async () => {
    const { page } = await report(args);
    expect(await page.locator(".score + .note").textContent()).toMatch(/optimistic/);
    expect(await page.locator(".winner").count()).toBe(1);
  });
});

test("reliability shows a rare class that is predicted at 98% and right half the time", async () => {
  const seen = csv("x,y", 5050, (r) => (r < 49 ? "odd,rare" : r === 49 ? "odd,common" : "usual,common"));
  succeed("train", write("seen.csv", seen), "--alpha", "0.000001", "-o", "rare.json");
  const later = csv("x,y", 10_000, (r) => (r < 40 ? `odd,${r % 2 ? "rare" : "common"}` : "usual,common"));
  const { card } = await report(["evaluate", "rare.json", write("later.csv", later)]);
  expect(await card("Reliability").locator("li").allTextContents()).toEqual([
    "rare is predicted at 0.980, and right in 0.500 of 40 such predictions.",
  ]);
  expect(await card("Reliability").locator(".off circle").count()).toBe(1);
});

test("rows are counted apart from weights and repeats", async () => {
  const rows = csv("x,w,y", 60, (r) => `${r % 7},2.5,${r < 20 ? "a" : "b"}`);
  const args = ["cv", write("weighted.csv", rows), "--repeats", "3"];
  const { card, stdout } = await report([...args, "--weight", "w"]);
  expect(await columnsOf(card("Classes"))).toMatchObject({
    Rows: ["20", "40"],
    Predictions: ["60", "120"],
    Weight: ["50", "100"],
  });
  for (const text of [stdout, await card("Confusion").textContent()]) {
    expect(text).toMatch("Counts are weighted, and summed over 3 repeats.");
  }
  expect(stdout).toMatch(/Weight\na .* 50\nb .* 100\n/);
  expect(succeed(...args)).toMatch(/Rows\na .* 20\nb .* 40\n/);
});

test("leave-one-out shows no spread", async () => {
  const args = [
    "cv",
    write(
      "few.csv",
      csv("x,y", 30, (r) => `${(r % 7) + 3 * (r % 2)},${"ab"[r % 2]}`),
    ),
    "--folds",
    "loo",
  ];
  const { page, card, stdout } = await report(args);
  const headline = await page.locator(".headline").textContent();
  expect(headline).toMatch("30 rows, each left out in turn");
  expect(headline + stdout).not.toMatch("±");
  expect(await card("Folds").count()).toBe(0);
  expect(json(...args).accuracy.std).toBeGreaterThan(0.1);
});

describe("the threshold", () => {
  const labels = ["plain", "it's <=1,000 $HOME", "-1"];
  const { normal } = generator(3);
  const rows = csv("x,w,y", 600, (r) => `${(2 * (r % 3) + normal()).toFixed(3)},${1 + (r % 4)},"${labels[r % 3]}"`);
  const data = write("three.csv", rows);

  /** Runs the command through a shell with the flag that the page shows, and expects the page's figures. */
  async function expectFlagToGive(page, args, label, threshold) {
    const flag = await page.locator(".outcome kbd").textContent();
    expect(flag).toMatch(new RegExp(`=${threshold}'?$`));
    const line = ["-c", `"$@" ${flag} --json`, "sh", process.execPath, CLI, ...args];
    const { perClass } = JSON.parse(execFileSync("sh", line, { cwd: folder, stdio: "pipe" }));
    const { precision, recall } = perClass.find((each) => each.label === label);
    expect(await page.locator(".outcome dd").allTextContents()).toEqual([precision.toFixed(3), recall.toFixed(3)]);
  }

  test.each([
    ["cv", ["cv", data, "--ignore", "w"]],
    ["cv with weights and repeats", ["cv", data, "--weight", "w", "--repeats", "2", "--model", "blend"]],
    ["evaluate", ["evaluate", "three.json", data]],
  ])("is chosen by keyboard, and its flag gives what %s showed", async (_, args) => {
    succeed("train", data, "--ignore", "w", "-o", "three.json");
    const { page, errors } = await report(args);
    await page.locator(".threshold select").focus();
    for (const key of ["Home", "ArrowDown", "Tab", "Shift+Tab"]) await page.keyboard.press(key);
    await expectFlagToGive(page, args, labels[1], 0.5);
    await page.locator(".threshold input").focus();
    for (let presses = 0; presses < 13; presses++) await page.keyboard.press("ArrowLeft");
    await expectFlagToGive(page, args, labels[1], 0.37);
    expect(errors).toEqual([]);
  });

  test("opens at the run's own, and moves to a tap on a phone", async () => {
    const args = ["cv", data, "--ignore", "w"];
    const { page } = await report([...args, "--threshold", "-1=0.123"], { width: 375, touch: true });
    await expectFlagToGive(page, args, "-1", 0.123);
    const tick = page.locator(".threshold svg text", { hasText: "0.75" });
    await tick.scrollIntoViewIfNeeded();
    const { x, y, width } = await tick.boundingBox();
    // A step is under two pixels wide and Firefox rounds a click, so aim at the whole pixel that holds the tick.
    const at = [Math.floor(x + width / 2), y - 60];
    // Playwright's taps raise no event in Firefox, so a mouse stands in there.
    await (browserName === "firefox" ? page.mouse.click(...at) : page.touchscreen.tap(...at));
    await expect.poll(() => page.locator(".outcome kbd").textContent()).toMatch("0.75");
    await expectFlagToGive(page, args, "-1", 0.75);
    expect(await overflows(page)).toBe(false);
  });

  // Playwright makes a PDF only in Chromium.
  test.runIf(browserName === "chromium")("prints its figures and its flag, without the controls", async () => {
    const { page } = await report(["cv", data, "--threshold", "plain=0.3"]);
    const [precision, recall] = await page.locator(".outcome dd").allTextContents();
    const text = execFileSync("pdftotext", ["-raw", "-", "-"], { input: await page.pdf(), encoding: "utf8" });
    const printed = `Predicting plain from a probability of 0.3: Precision ${precision} Recall ${recall} ${await page.textContent(".flagged")} --threshold plain=0.3`;
    expect(text.replace(/\s+/g, " ")).toMatch(printed);
    await page.emulateMedia({ media: "print" });
    expect(await page.locator(".control:visible").count()).toBe(0);
  });
});
