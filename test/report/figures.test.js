import { expect, test } from "vitest";
import { crossValidate, GaussianNB, holdout } from "../../src/index.js";
import { brief } from "../../src/report/format.js";
import { createReport } from "../../src/report/report.js";
import { evaluate, train, tune, validate } from "../../src/workflows/index.js";
import { Tallier } from "../../src/workflows/tally.js";
import { generator, times } from "../support/data.js";

const csv = (rows, line) => new Blob([`x,y\n${times(rows, line).join("\n")}\n`]);
const { normal, below } = generator(5);
const y = times(300, () => below(3));
const X = y.map((c) => [c + normal()]);

test("every threshold's precision and recall are those of counting the rows", () => {
  const sampleWeight = times(300, (r) => r % 4);
  const result = crossValidate(new GaussianNB(), X, y, { sampleWeight });
  const { thresholds, curves } = createReport(result).threshold;
  const probabilities = result.outOfFold.probabilities.toArray();
  const weightOf = (holds) => sampleWeight.reduce((sum, weight, r) => sum + (holds(r) ? weight : 0), 0);
  const share = (part, whole) => (whole > 0 ? Number((part / whole).toFixed(3)) : null);
  const expected = times(3, (c) => {
    const right = (least) => weightOf((r) => y[r] === c && probabilities[r][c] >= least);
    const chosen = (least) => weightOf((r) => probabilities[r][c] >= least);
    return {
      label: String(c),
      precision: thresholds.map((least) => share(right(least), chosen(least))),
      recall: thresholds.map((least) => share(right(least), right(0))),
      flagged: thresholds.map(chosen),
      falseAlarms: thresholds.map((least) => chosen(least) - right(least)),
    };
  });
  expect(curves).toEqual(expected);
});

test.each([0, 0.25, 0.5, 1])("a probability of exactly %d reaches that threshold", (probability) => {
  const tallier = new Tallier(2, { threshold: probability });
  const probabilities = Float64Array.of(probability, 1 - probability);
  tallier.add({ row: 0, actual: 0, predicted: 0, weight: 1, probabilities, start: 0 });
  const { thresholds, classes } = tallier.result(["a", "b"]);
  expect(classes.get("a").byThreshold[2 * thresholds.indexOf(probability) + 1]).toBe(1);
});

test("a tally made as the predictions pass equals one made from them afterwards", async () => {
  const source = csv(300, (r) => `${X[r]},${r % 9 ? y[r] : ""}`);
  const result = await validate(source, { repeats: 2, report: true });
  const [streamed, replayed] = [result, { ...result, tally: undefined, mistakes: undefined }].map((each) => {
    const { classes, roc, threshold, wrongRows, mistakes } = createReport(each);
    return { classes, roc, threshold, wrongRows, mistakes: mistakes.map(({ row, confidence }) => [row, confidence]) };
  });
  expect(streamed).toEqual(replayed);
  const { rows, actual, predicted } = result.outOfFold;
  expect(streamed.wrongRows).toBe(new Set(rows.filter((_, i) => actual[i] !== predicted[i])).size);
});

test("a class's rows are those that were tested", () => {
  const result = crossValidate(new GaussianNB(), X, y, { cv: holdout(0.2), sampleWeight: times(300, () => 7) });
  const tested = times(3, (c) => result.outOfFold.actual.filter((label) => label === c).length);
  expect(createReport(result).classes.map(({ rows }) => rows)).toEqual(tested);
});

test("a well calibrated model has no class marked as off", () => {
  const labels = times(5000, () => below(4));
  const rows = labels.map((c) => [c + normal()]);
  const { points } = createReport(crossValidate(new GaussianNB(), rows, labels)).classReliability;
  expect(points.length).toBeGreaterThan(8);
  expect(points.filter(({ off }) => off)).toEqual([]);
});

test.each([validate, tune])("%o places a stream's mistakes among all its rows", async (workflow) => {
  const source = csv(60, (r) => (r === 50 ? "100.125,a" : `${100 * (r % 2) + (r % 7)},${r % 5 ? "ab"[r % 2] : ""}`));
  const result = await workflow(source.stream(), workflow === validate ? { report: true } : {});
  const { mistakes } = createReport(result.validation ?? result);
  expect(mistakes).toMatchObject([{ row: 50, where: "line 52", cells: [{ name: "x", value: "100.125" }] }]);
});

test("evaluate's sample keeps a rare class whole, and the classes their shares", async () => {
  const { model } = await train(
    csv(400, (r) => `${10 * (r % 200) + (r < 200 ? -1 : 1)},c${r % 200}`),
    { model: "gaussian" },
  );
  // The eight rows of c1 tie with as many as 4,000 of c0, so its average precision is 8 / 4,008.
  const source = csv(100_000, (r) => (r < 8 ? "10,c1" : r < 4008 ? "10,c0" : "0,c0"));
  const result = await evaluate(model, source, { report: true });
  expect(result.outOfFold.rows.length).toBeLessThan(25_000);
  expect(result.warnings.join()).toMatch(/sample/);
  expect(result.outOfFold.actual.filter((label) => label === "c1")).toHaveLength(8);
  expect(result.perClass.find(({ label }) => label === "c1").averagePrecision / (8 / 4008)).toBeCloseTo(1, 0);
  const { wrongRows, roc } = createReport(result);
  expect(wrongRows).toBe(4000);
  expect(roc[1].area).toBeCloseTo(1 - 4000 / 99_992 / 2, 10);
});

test("a label that the model never saw has rows and mistakes, but no threshold", async () => {
  const { model } = await train(new Blob(["x,y\n1,b\n2,b\n8,c\n9,c\n"]));
  const report = createReport(await evaluate(model, new Blob(["x,y\n1,a\n1,b\n9,c\n9,c\n"]), { report: true }));
  expect(report.classes.map(({ label, rows }) => label + rows)).toEqual(["a1", "b1", "c2"]);
  expect(report.mistakes).toMatchObject([{ actual: "a", predicted: "b" }]);
  expect(report.threshold.curves.map(({ label }) => label)).toEqual(["b", "c"]);
});

test("a brief number keeps its whole digits", () => {
  expect([12346.91, -99999.6, 123.456, 0.00123456].map(brief)).toEqual(["12347", "-100000", "123.5", "0.001235"]);
});
