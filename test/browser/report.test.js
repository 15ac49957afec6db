import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { overflows, useBrowser } from "../support/browser.js";
import { examplePath, workspace } from "../support/command.js";
import { times } from "../support/data.js";

const visit = useBrowser();
const { path, succeed, write } = workspace();
const penguins = examplePath("penguins");

async function report(args, width) {
  succeed(...args, "--report", "report.html");
  const visited = await visit(pathToFileURL(path("report.html")).href, width);
  await visited.page.waitForFunction(
    () => document.querySelector(".chart svg") && !document.querySelector(".chart:empty"),
  );
  return visited;
}

test.each([1280, 360])("shows every part, offline, at %i pixels", async (width) => {
  const { page, errors, requests } = await report(["tune", penguins], width);
  const parts = [
    "Tuning",
    "Confusion",
    "Folds",
    "ROC",
    "Reliability",
    "Classes",
    "Threshold",
    "The blend's weights",
    "Most telling features",
    "Most confident mistakes",
    "This run",
  ];
  expect(await page.locator("h2").allTextContents()).toEqual(parts);
  expect(await page.locator(".headline").textContent()).toMatch(/0\.9\d\d.*always Adelie0\.442/);
  expect(await page.locator("code").textContent()).toMatch(/^bayesfold tune .*penguins.csv/);
  expect(await overflows(page)).toBe(false);
  expect([errors, requests.filter((request) => !request.endsWith("/report.html"))]).toEqual([[], []]);
});

test("evaluate quotes its mistakes by line", async () => {
  succeed("train", penguins, "-o", "model.json");
  const { page, errors } = await report(["evaluate", "model.json", penguins]);
  expect(await page.locator(".mistakes li").first().textContent()).toMatch(/taken for.*line \d+\w+ = /);
  expect(errors).toEqual([]);
});

test("markup in labels, names and cells stays text", async () => {
  const hostile = ["</script><b id=injected>", "<img id=injected src=x>", "<!--<script>"];
  const rows = times(60, (r) => `${hostile[(r >> 1) % 3]},${hostile[r % 3]}\n`);
  const { page, errors } = await report(["cv", write("<i id=injected>.csv", `<u id=injected>,y\n${rows.join("")}`)]);
  expect(await page.locator("#injected").count()).toBe(0);
  expect(await page.locator("td:first-child").allTextContents()).toEqual(hostile.toSorted());
  expect(errors).toEqual([]);
});
