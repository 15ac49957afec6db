import { readFileSync } from "node:fs";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { loadModel } from "../../src/index.js";
import { overflows, retype, useBrowser } from "../support/browser.js";
import { examplePath, workspace } from "../support/command.js";

const visit = useBrowser();
const { json, path, write } = workspace();
const patiently = (read) => expect.poll(read, { timeout: 40_000 });

let server;
beforeAll(async () => {
  await build({ root: "playground", logLevel: "silent" });
  server = await preview({ root: "playground", preview: { port: 0, host: "127.0.0.1" } });
});
afterAll(() => server?.close());

async function start(width) {
  const visited = await visit(server.resolvedUrls.local[0], width);
  const score = () => visited.page.textContent("#report:not(.stale) .score strong");
  await score();
  return { ...visited, score };
}

const commandScore = (name, ...flags) => json("cv", examplePath(name), ...flags).accuracy.mean.toFixed(3);

test("every setting gives what the command gives, and nothing is sent anywhere", async () => {
  const { page, score, errors, requests } = await start();
  expect(await score()).toBe(commandScore("penguins"));
  await page.selectOption("[name=target]", "sex");
  await page.selectOption("[name=model]", "binned");
  await page.getByLabel("Type of body_mass_g").selectOption("categorical");
  await page.getByLabel("Type of island").selectOption("identifier");
  await retype(page.locator("[name=folds]"), "4");
  await retype(page.locator("[name=seed]"), "9");
  await page.keyboard.press("Tab");
  const flags = "--target sex --numeric binned --type body_mass_g=categorical --ignore island --folds 4 --seed 9";
  await patiently(score).toBe(commandScore("penguins", ...flags.split(" ")));
  expect(errors).toEqual([]);
  expect(requests.filter((request) => !request.startsWith(`GET ${server.resolvedUrls.local[0]}`))).toEqual([]);
});

test("by keyboard at phone width: an example, a typed row, the model and the race", async () => {
  const { page, download } = await start(360);
  await page.focus("#file");
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await patiently(() => page.textContent("#verdict h3")).toBe("setosa");
  const field = (name) => page.locator("#row").getByLabel(name);
  await retype(field("petal_length"), "6.5");
  await retype(field("petal_width"), "2.3");
  expect(await page.textContent("#verdict")).toMatch(/^virginica.*Why not versicolor.*petal/);
  await retype(field("petal_width"), "wide");
  expect(await page.textContent("#verdict")).toMatch(/"petal_width".*not a number/);

  const saved = await download(() => page.press("#download", "Enter"));
  expect(loadModel(saved).predictOne({ petal_width: 0.2 })).toBe("setosa");
  await page.press("#race", "Enter");
  await patiently(() => page.locator("#laps .meter").count()).toBe(6);
  expect(await overflows(page)).toBe(false);
});

test("a dropped file's error appears in view", async () => {
  const { page } = await start(360);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["a,b\n1,x\n2,y\n3\n4,x\n"], "short.csv"));
    return transfer;
  });
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await patiently(() => page.textContent("#message")).toMatch(/short.csv line 4/);
  const { y, height } = await page.locator("#problem").boundingBox();
  expect(y > 0 && y + height < 900).toBe(true);
});

test("a large file shows progress, can be cancelled, and can be taken up again", async () => {
  const { page, score } = await start();
  const [header, ...lines] = readFileSync(examplePath("breast-cancer"), "utf8").split(/(?<=\n)/);
  await page.setInputFiles("#file", path(write("large.csv", header + lines.join("").repeat(1000))));
  await page.locator("#cancel").dispatchEvent("click");
  expect(await page.locator("#report.stale").count()).toBe(1);
  await page.selectOption("[name=model]", "gaussian");
  await page.waitForSelector("#busy progress");
  expect(await score()).toMatch(/^0\.94/);
  expect(await page.textContent("#summary")).toMatch(/569,000 rows/);
});

test("a workbook's sheet and a LIBSVM file give what the command gives", async () => {
  const { page, score, errors } = await start();
  await page.setInputFiles("#file", "test/fixtures/files/openpyxl.xlsx");
  await page.getByText("has the sheets").waitFor();
  await page.evaluate(() => document.querySelector("#reading").setAttribute("open", ""));
  await retype(page.locator("[name=sheet]"), "Penguins");
  await page.keyboard.press("Tab");
  await patiently(score).toBe(commandScore("penguins"));

  write("counts.svm", Array.from({ length: 60 }, (_, r) => `${r % 2} ${1 + (r % 5)}:2 ${9 + (r % 3)}:1`).join("\n"));
  await page.setInputFiles("#file", path("counts.svm"));
  await patiently(score).toBe(json("cv", path("counts.svm")).accuracy.mean.toFixed(3));
  expect(errors).toEqual([]);
});
