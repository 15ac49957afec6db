import { describe, expect, test } from "vitest";
import { BlendNB, crossValidate, stratifiedKFold } from "../../src/index.ts";
import { predict, train, tune, validate } from "../../src/workflows/index.ts";

const table = (header, count, line) => `${header}\n${Array.from({ length: count }, (_, i) => line(i)).join("\n")}\n`;
const TEXT = table(
  "x,colour,w,g,y",
  60,
  (i) => `${i % 9},${["red", "tan"][(i % 3) >> 1]},${1 + (i % 2)},g${i % 5},${"ab"[i % 2]}`,
);
const blob = (text) => new Blob([text]);

describe("a source that is read again", () => {
  const options = { weight: "w", group: "g", folds: 2, maxMemory: 0 };
  function changing(text, pass) {
    let opened = 0;
    return () => blob(++opened < pass ? TEXT : text);
  }

  test.each([
    ["a number", "0,red,1,g0,a", "1,red,1,g0,a"],
    ["a category", "0,red,1,g0,a", "0,tan,1,g0,a"],
    ["a weight", "0,red,1,g0,a", "0,red,2,g0,a"],
    ["a group", "0,red,1,g0,a", "0,red,1,g1,a"],
    ["a label", "0,red,1,g0,a", "0,red,1,g0,b"],
    ["the order of rows", "0,red,1,g0,a\n1,red,2,g1,b", "1,red,2,g1,b\n0,red,1,g0,a"],
    ["the number of rows", "0,red,1,g0,a", "0,red,1,g0,a\n0,red,1,g0,a"],
    ["a column's name", "x,colour,w", "x,colour,v"],
  ])("must not change in %s", async (_, from, to) => {
    for (const pass of [2, 3]) {
      await expect(validate(changing(TEXT.replace(from, to), pass), options)).rejects.toThrow(/changed while/);
    }
  });

  test("may outgrow the memory midway", async () => {
    const bytes = new TextEncoder().encode(table("x,y", 400_000, (i) => `${i % 977}.5,${"ab"[i % 2]}`));
    let opened = 0;
    async function* open() {
      opened++;
      yield bytes;
    }
    expect((await validate(open, { model: "naive", maxMemory: 3e6 })).rows).toBe(400_000);
    expect(opened).toBe(3);
  });
});

test("the blend's joined batches give the library's answers, whether or not the rows are kept", async () => {
  const words = ["a", "b", "c"].map((letter) => letter.repeat(2000));
  // Text counts for six times its length, so this makes two joined batches. The key `late` is in only the last rows.
  const records = Array.from({ length: 1800 }, (_, i) => ({
    note: `${words[i % 3]} ${words[(i % 7) % 3]} the w${i}`,
    x: (i * i) % 17,
    ...(i > 1700 && { late: i % 5 }),
    y: "ab"[((i % 3) % 2) ^ Number(i % 11 === 0)],
  }));
  const source = blob(records.map((record) => JSON.stringify(record)).join("\n"));
  const options = { target: "y", folds: 3, types: { note: "text" } };
  const [kept, reread] = [await validate(source, options), await validate(source, { ...options, maxMemory: 0 })];
  const [X, y] = [records.map(({ y: _, ...features }) => features), records.map((record) => record.y)];
  const expected = crossValidate(new BlendNB({ columns: { note: "text" } }), X, y, {
    cv: stratifiedKFold(3, { seed: 0 }),
  });
  expect(reread).toEqual(kept);
  expect(kept.confusion).toEqual(expected.confusion);
  expect(kept.logLoss).toBeCloseTo(expected.logLoss, 7);
});

test("validate hands over the predictions that it would keep", async () => {
  const batches = [];
  const options = { folds: 3, repeats: 3, predictions: true, onPredictions: (batch) => batches.push(batch) };
  const { outOfFold } = await validate(blob(TEXT.replace("g0,a", "g0,")), options);
  for (const field of ["rows", "folds", "actual", "predicted"]) {
    expect(batches.flatMap((batch) => batch[field])).toEqual([...outOfFold[field]]);
  }
});

test("the probabilities of many classes come a few rows at a time", async () => {
  const { model } = await train(blob(table("x,y", 2000, (i) => `${i},c${i}`)), { target: "y", model: "gaussian" });
  const predictions = [];
  const source = blob(table("x", 2000, (i) => i));
  for await (const { predicted, probabilities } of predict(model, source, { proba: true })) {
    expect(probabilities.data.length).toBeLessThan(2.2e6);
    predictions.push(...predicted);
  }
  expect(predictions).toEqual(Array.from({ length: 2000 }, (_, i) => `c${i}`));
});

describe("tune drops no list in silence", () => {
  const NUMBERS = table("x,z,y", 60, (i) => `${i % 9},${i % 7},${"ab"[i % 2]}`);
  const tried = ({ results }, setting) => [...new Set(results.map(({ params }) => params[setting]))].sort();

  test.each([
    ["bins", { types: { x: "binned" }, numeric: "gaussian" }],
    ["bins", { types: { x: "binned", z: "binned" } }],
    ["alpha", { types: { x: "binned" }, numeric: "gaussian" }],
    ["varSmoothing", { types: { x: "gaussian" }, numeric: "binned" }],
    ["varSmoothing", { types: { x: "gaussian", z: "poisson" } }],
  ])("it tries %s with %j", async (setting, options) => {
    const result = await tune(blob(NUMBERS), { ...options, folds: 2, [setting]: [3, 7] });
    expect(tried(result, setting)).toEqual([3, 7]);
    expect(result.warnings.join()).not.toContain("changes nothing");
  });

  test("it warns of one that no column has a use for", async () => {
    const { warnings } = await tune(blob(NUMBERS), { numeric: "gaussian", bins: [3, 7], folds: 2 });
    expect(warnings).toContainEqual(expect.stringContaining("`bins` changes nothing"));
  });
});
