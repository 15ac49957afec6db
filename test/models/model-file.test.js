import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as bayesfold from "../../src/index.js";
import { unpacked } from "../../src/models/file/saved-statistics.js";
import { sum } from "../support/kernels.js";

const { GaussianNB, loadModel } = bayesfold;

// Each fixture holds a released model file, some rows, and what it predicted for them. They are never rewritten.
const fixtures = readdirSync("test/fixtures/models").map((name) => ({
  name,
  ...JSON.parse(readFileSync(`test/fixtures/models/${name}`, "utf8")),
}));

test("every type of model has a fixture", () => {
  const types = Object.keys(bayesfold).filter((name) => "fromJSON" in bayesfold[name]);
  expect(new Set(fixtures.map(({ file }) => file.model))).toEqual(new Set(types));
});

// A file with no rows comes with `labels`, and learns the rows first.
test.each(fixtures)("$name opens, and predicts as it did", ({ file, rows, labels, probabilities }) => {
  const model = loadModel(file);
  if (labels) model.partialFit(rows, labels);
  expect(model.predictProba(rows)).toBeNear(probabilities, 1e-12);
});

const countsIn = ({ counts = [] }) => counts;
const learned = fixtures.filter(({ labels }) => !labels);

test.each(learned)("$name is left as it is, and saved again as version 3", ({ file, rows, probabilities }) => {
  const before = structuredClone(file);
  const saved = loadModel(file).toJSON();
  expect([file, saved.version]).toEqual([before, 3]);
  expect(loadModel(JSON.stringify(saved)).predictProba(rows)).toBeNear(probabilities, 1e-12);
});

test.each(learned)("$name learns on", ({ file, rows, probabilities }) => {
  const labels = rows.map((_, r) => file.classes[r % file.classes.length]);
  const model = loadModel(loadModel(file).partialFit(rows, labels).toJSON());
  const added = (label) => labels.filter((other) => other === label).length;
  expect(model.toJSON().classWeights).toBeNear(file.classes.map((label, c) => file.classWeights[c] + added(label)));
  const merge = () => loadModel(file).merge(loadModel(file).fit(rows, labels));
  if (file.model === "BlendNB" && file.version < 3) {
    expect(merge).toFailWith("INCOMPATIBLE_MODELS", /before version 3.*partialFit/);
    const countOf = (each) =>
      sum(
        each
          .toJSON()
          .statistics.map(unpacked)
          .flatMap((saved) => Array.from(countsIn(saved))),
      );
    expect(countOf(model)).toBeGreaterThan(countOf(loadModel(file)));
    expect(loadModel(file).merge(model).toJSON().columns.ring).toBe(true);
  } else {
    // The two ways fit a calibration on different samples.
    if (!file.calibration) expect(model.predictProba(rows)).toBeNear(merge().predictProba(rows).toArray(), 1e-9);
    expect(model.toJSON().statistics.map(countsIn)).toBeNear(merge().toJSON().statistics.map(countsIn), 1e-9);
  }
  model.unlearn(rows, labels);
  expect(model.toJSON().classWeights).toBeNear(file.classWeights);
  // The blend keeps the cells that the rows have made coarser.
  if (file.model !== "BlendNB") expect(model.predictProba(rows)).toBeNear(probabilities, 1e-9);
});

test.each(fixtures.filter(({ file }) => file.decision))("$name keeps its decision", ({ file }) => {
  expect(loadModel(file).decision).toEqual(file.decision);
});

const { file } = fixtures.find(({ name }) => name === "v1-NaiveBayes.json");

test("white space and the order of keys do not matter", () => {
  const reordered = Object.fromEntries(Object.entries(file).reverse());
  expect(loadModel(JSON.stringify(reordered, null, 2)).classes).toEqual(file.classes);
});

test.each([
  ["truncated", JSON.stringify(file).slice(0, -20), /truncated/],
  ["edited", { ...file, classWeights: file.classWeights.with(0, 99) }, /edited/],
  ["foreign", { weights: [] }, /not a bayesfold model/],
  ["non-JSON", "a,b\n1,2", /no model/],
  ["newer", { ...file, version: 4 }, /newer.*version 4/],
  ["version 0", { ...file, version: 0 }, /version field/],
])("a %s file is refused by name", (_, json, pattern) => {
  expect(() => loadModel(json)).toFailWith("INVALID_MODEL", pattern);
});

test("fromJSON refuses a model of another class", () => {
  expect(() => GaussianNB.fromJSON(file)).toFailWith("INVALID_MODEL", /NaiveBayes/);
});
