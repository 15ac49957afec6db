// The page as a whole: its themes, paper, a phone, and many, long or right-to-left names.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { browserName, overflows } from "../support/browser.js";
import { examplePath } from "../support/command.js";
import { generator, times } from "../support/data.js";
import { section, useReport } from "../support/report.js";

const { report, json, path, write } = useReport();

/** A file in which each class overlaps its neighbours. */
function overlapping(labels, rowsEach = 20) {
  const { normal } = generator(1);
  const rows = times(
    rowsEach * labels.length,
    (r) => `${(r % labels.length) + normal()},${labels[r % labels.length]}\n`,
  );
  return write("classes.csv", `x,label\n${rows.join("")}`);
}

const kinds = (count) => times(count, (c) => `kind${String(c).padStart(3, "0")}`);
const total = (values) => values.reduce((sum, value) => sum + value, 0);
const grouped = (count) => count.toLocaleString("en-US");
const cellsOf = (card) =>
  card.locator("tbody tr").evaluateAll((rows) => rows.map((row) => Array.from(row.cells, (cell) => cell.textContent)));

/** From 0 for black to 1 for white, for each of the elements. */
function lightness(elements, property) {
  return elements.evaluateAll((nodes, name) => {
    const context = document.createElement("canvas").getContext("2d");
    return nodes.map((node) => {
      context.fillStyle = getComputedStyle(node)[name];
      context.fillRect(0, 0, 1, 1);
      const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
      return (red + green + blue) / 765;
    });
  }, property);
}

test.each([false, true])("the page and its charts follow the theme (dark: %s)", async (dark) => {
  const { page } = await report(["cv", examplePath("penguins")], 1280, { dark });
  const emptyCell = section(page, "Confusion").locator("rect", { hasText: /: 0$/ });
  const grounds = [
    ...(await lightness(page.locator("html, .card"), "backgroundColor")),
    ...(await lightness(emptyCell, "fill")),
  ];
  const labels = await lightness(page.locator('[aria-label$="tick label"] text'), "fill");
  const [darkOnes, lightOnes] = dark ? [grounds, labels] : [labels, grounds];
  expect(Math.max(...darkOnes)).toBeLessThan(0.25);
  expect(Math.min(...lightOnes)).toBeGreaterThan(0.85);
});

test("a printed page has every class's row, and is light under a dark theme", async () => {
  const { page } = await report(["cv", overlapping(kinds(60))], 1280, { dark: true });
  // Playwright hands Firefox inches where it takes centimetres.
  const paper = browserName === "firefox" ? { width: "21in", height: "29.7in" } : { format: "A4" };
  await page.pdf({ ...paper, path: path("report.pdf"), printBackground: true });
  const text = execFileSync("pdftotext", ["-layout", path("report.pdf"), "-"], { encoding: "utf8" });
  expect(text.match(/kind\d+(?=(?: +(?:\d\.\d{3}|-)){5} +20$)/gm)).toEqual(kinds(60));
  const pixels = execFileSync("pdftoppm", ["-gray", "-r", "10", "-l", "1", path("report.pdf")]);
  expect(total(pixels) / pixels.length).toBeGreaterThan(220);
});

test("with 200 classes, what the matrix leaves out is counted, and the lists are over all of them", async () => {
  const file = overlapping(kinds(200));
  const { classes, confusion } = json("cv", file);
  const errors = confusion
    .flatMap((row, a) => row.map((count, p) => ({ a, p, count })))
    .filter(({ a, p, count }) => a !== p && count > 0)
    .sort((x, y) => y.count - x.count);
  const count = (cells) => grouped(total(cells.map((cell) => cell.count)));
  const { page } = await report(["cv", file], 375);
  expect(await section(page, "Confusion").locator(".left-out").textContent()).toContain(
    `160 classes, and ${count(errors.filter(({ a, p }) => a >= 40 || p >= 40))} of the ${count(errors)} errors`,
  );
  const list = section(page, "Commonest confusions");
  expect(await cellsOf(list)).toEqual(
    errors.slice(0, 12).map(({ a, p, count }) => [classes[a], classes[p], String(count), `${5 * count}.0%`]),
  );
  expect(await list.locator(".left-out").textContent()).toBe(`${grouped(errors.length - 12)} more pairs are left out.`);
  expect((await cellsOf(section(page, "Classes"))).map(([label]) => label)).toEqual(classes);
  expect(await section(page, "ROC").locator(".left-out").textContent()).toBe("160 more classes are left out.");
  expect(await overflows(page)).toBe(false);
});

test.each([1280, 375])("long labels differ on an axis, and are whole in the table, at %i pixels", async (width) => {
  const labels = ["billing", "delivery", "refunds"].map(
    (topic) => `Customer complaint received by telephone about ${topic}`,
  );
  const { page } = await report(["cv", overlapping(labels)], width);
  const ticks = await section(page, "Confusion").locator('[aria-label="y-axis tick label"] text').allTextContents();
  expect(ticks.map((tick) => tick.split(/[ …]/).at(-1))).toEqual(["billing", "delivery", "refunds"]);
  expect((await cellsOf(section(page, "Classes"))).map(([label]) => label)).toEqual(labels);
  const hidden = await page.locator(".classes .scroll").evaluate((box) => box.scrollWidth - box.clientWidth);
  expect(hidden).toBe(0);
  expect(await overflows(page)).toBe(false);
});

test("long categories are listed in full under their chart", async () => {
  const plans = ["monthly", "yearly"].map((term) => `Premium subscription paid ${term}`);
  const file = write("plans.csv", `plan,label\n${times(40, (r) => `${plans[r % 2]},${"ab"[r % 2]}\n`).join("")}`);
  const { page } = await report(["cv", file, "--type", "plan=categorical"], 375);
  expect(await page.locator(".feature li").allInnerTexts()).toEqual(plans);
});

test("on a phone, a tap on the matrix shows the cell's count", async () => {
  const file = overlapping(kinds(26));
  const { page } = await report(["cv", file], 375, { touch: true });
  const matrix = section(page, "Confusion");
  await matrix
    .locator("rect")
    .nth(3 * 26 + 4)
    .click();
  expect(await matrix.getByRole("status").textContent()).toBe(
    `kind003 predicted as kind004: ${json("cv", file).confusion[3][4]}`,
  );
  expect(await overflows(page)).toBe(false);
});

test.each([3, 26])("each of %i ROC curves has its name and its area", async (count) => {
  const { page } = await report(["cv", overlapping(kinds(count)), "--predictions", "predictions.csv", "--proba"]);
  const rows = readFileSync(path("predictions.csv"), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
  // The share of the pairs of a class's row and another's that are ranked the right way round.
  const expected = kinds(count).map((label, c) => {
    const [own, others] = [true, false].map((side) =>
      rows.filter((row) => (row[2] === label) === side).map((row) => Number(row[5 + c])),
    );
    const wins = own.flatMap((a) => others.map((b) => (1 + Math.sign(a - b)) / 2));
    return [label, expect.closeTo(total(wins) / wins.length, 2.9)];
  });
  const key = await section(page, "ROC").locator(".key, .multiples").innerText();
  const shown = Array.from(key.matchAll(/(kind\d+)\s+AUC ([\d.]+)/g), ([, label, area]) => [label, Number(area)]);
  expect(shown.sort()).toEqual(expected);
});

/** Whether the first characters of `parts` are drawn from left to right, in the text that `locator` finds. */
function runsInOrder(locator, parts) {
  return locator.evaluate((root, parts) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    const lefts = parts.map((part) => {
      const node = nodes.find(({ data }) => data.includes(part));
      const range = new Range();
      range.setStart(node, node.data.indexOf(part));
      range.setEnd(node, range.startOffset + 1);
      return range.getBoundingClientRect().left;
    });
    return lefts.every((left, i) => i === 0 || left > lefts[i - 1]);
  }, parts);
}

test("right-to-left names leave their lines in order", async () => {
  const rows = times(60, (r) => `${100 + (r % 7)},${200 + (r % 5)},${["חתול", "כלב"][r % 2]}\n`);
  const { page } = await report(["cv", write("animals.csv", `גיל,משקל,סוג\n${rows.join("")}`)]);
  const run = section(page, "This run");
  expect(await runsInOrder(run.locator("dd", { hasText: "2 classes" }), ["סוג", "2 classes"])).toBe(true);
  expect(await runsInOrder(run.locator("dd", { hasText: "2 numeric" }), ["גיל", "משקל"])).toBe(true);
  expect(await runsInOrder(page.locator(".excerpt li", { hasText: "גיל" }).first(), ["גיל", " = ", "10"])).toBe(true);
  // A tooltip is drawn outside the page, but a tap copies its characters into it.
  const matrix = section(page, "Confusion");
  await matrix.locator("rect").nth(1).click();
  expect(await runsInOrder(matrix.getByRole("status"), ["חתול", "predicted", "כלב", ":"])).toBe(true);
  expect(await matrix.locator('[aria-label="y-axis tick label"] text').allTextContents()).toEqual([
    "\u2068חתול\u2069",
    "\u2068כלב\u2069",
  ]);
});

test("a quoted right-to-left sentence reads from the right, across its commas", async () => {
  const rows = times(60, (r) => `"שלום, ${r % 7} תודה",${"ab"[r % 2]}\n`);
  const { page } = await report(["cv", write("notes.csv", `note,label\n${rows.join("")}`), "--type", "note=text"]);
  expect(await runsInOrder(page.locator(".excerpt").first(), ["תודה", "שלום"])).toBe(true);
});

test("folds that are too many to draw are counted", async () => {
  const { page } = await report(["cv", examplePath("penguins"), "--repeats", "11"]);
  expect(await section(page, "Folds").textContent()).toContain("The 110 folds are too many to draw.");
});

test("no axis repeats a label, though the values differ only in their fifth digit", async () => {
  const rows = times(60, (r) => `${(51.5101 + 0.002 * (r % 2) + 0.0001 * (r % 7)).toFixed(4)},${"ab"[r % 2]}\n`);
  const { page } = await report(["tune", write("places.csv", `latitude,place\n${rows.join("")}`)]);
  const axes = await page
    .locator('[aria-label$="tick label"]')
    .evaluateAll((groups) => groups.map((group) => Array.from(group.children, (label) => label.textContent)));
  expect(axes.flat().filter((label) => label.startsWith("51.51")).length).toBeGreaterThan(1);
  expect(axes.map((labels) => [...new Set(labels)])).toEqual(axes);
});
