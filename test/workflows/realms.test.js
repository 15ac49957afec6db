// Values that were made in another realm, as they are in an iframe or outside Jest's sandbox.

import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { GaussianNB } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { train, validate } from "../../src/workflows/index.js";

const foreignMap = (entries) => runInNewContext("new Map(entries)", { entries });
const foreignBuffer = (bytes) => runInNewContext("Uint8Array.from(bytes).buffer", { bytes });
const IRIS = readFileSync("examples/data/iris.csv");

test("an ArrayBuffer is read, and read again by a workflow", async () => {
  expect((await readTable(foreignBuffer(IRIS))).rows).toBe(150);
  const accuracyOf = async (source) => (await validate(source, { numeric: "binned" })).accuracy;
  expect(await accuracyOf(foreignBuffer(IRIS))).toEqual(await accuracyOf(IRIS));
});

test("a Map sets a threshold, and renames classes", () => {
  const model = new GaussianNB().fit([[1], [3], [5], [7]], ["low", "low", "high", "high"]);
  expect(model.predict([[4.1]])).toEqual(["high"]);
  expect(model.withDecision({ threshold: foreignMap([["high", 0.9]]) }).predict([[4.1]])).toEqual(["low"]);
  expect(model.renameClasses(foreignMap([["high", "top"]])).classes).toEqual(["low", "top"]);
});

test("a Map renames labels and gives types", async () => {
  const fitted = async (mapOf) => {
    const [label, types] = [mapOf([["setosa", "virginica"]]), mapOf([["sepal_width", "ignore"]])];
    return JSON.stringify((await train(IRIS, { label, types })).model);
  };
  expect(await fitted(foreignMap)).toBe(await fitted(Object.fromEntries));
});
