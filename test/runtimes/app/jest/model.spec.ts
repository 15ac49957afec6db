import { readFileSync } from "node:fs";
import { BayesfoldError, crossValidate, GaussianNB, getBackend, loadModel } from "bayesfold";
import { readTable } from "bayesfold/io";
import { toJavaScript } from "bayesfold/js";
import { createReport } from "bayesfold/report";
import { startThreads, stopThreads } from "bayesfold/threads";
import { validate } from "bayesfold/workflows";

const files: Record<string, string> = JSON.parse(readFileSync(`${__dirname}/../files.json`, "utf8"));
const file = (name: string) => Buffer.from(files[name], "base64");

test("reads a CSV, fits, predicts, saves and loads", async () => {
  const table = await readTable(file("iris.csv"));
  const [X, y] = [table.drop("species"), table.column("species") as string[]];
  const model = new GaussianNB().fit(X, y);
  const label: string = model.predictOne([5, 3.4, 1.5, 0.2]);
  expect(label).toBe("setosa");
  expect(loadModel(JSON.stringify(model)).score(X, y)).toBe(0.96);
  expect(createReport(crossValidate(model, X, y)).title).toBe("Cross-validation");
  expect(toJavaScript(model)).toContain("setosa");
  expect(getBackend()).toBe("wasm");
});

test.each(Object.keys(files))("reads %s, from an ArrayBuffer that was made outside the sandbox", async (name) => {
  const options = name.endsWith(".xlsx") ? { sheet: "Dates" } : {};
  const table = await readTable(await new Blob([file(name)]).arrayBuffer(), options);
  expect(table.rows).toBeGreaterThan(1);
});

test("runs a workflow", async () => {
  expect((await validate(file("iris.csv"), { model: "gaussian" })).accuracy.mean).toBeGreaterThan(0.9);
});

test("starts threads", async () => {
  await expect(startThreads(2).then(stopThreads)).resolves.toBeUndefined();
});

test("has types, and errors", () => {
  // @ts-expect-error There is no such option.
  expect(() => new GaussianNB({ alpha: 1 })).toThrow(BayesfoldError);
});
