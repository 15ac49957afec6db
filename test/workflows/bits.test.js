import { expect, test } from "vitest";
import { inspect } from "../../src/workflows/index.js";

import { generator, golden as goldenFile, times } from "../support/data.js";

const golden = goldenFile("information");
const csv = (head, rows) => [head, ...rows.map((cells) => cells.join(","))].join("\n");

async function bitsOf(text, options = {}) {
  const { columns } = await inspect(new Blob([text]).stream(), { target: "y", ...options });
  return Object.fromEntries(columns.filter((column) => "bits" in column).map(({ name, bits }) => [name, bits]));
}

test("bits are scikit-learn's mutual information less its expectation", async () => {
  expect(await bitsOf(golden.csv, { ignore: ["times"] })).toBeNear(golden.plain, 1e-9);
});

test("weights count as repeated rows do, but chance is that of the effective rows, whatever their scale", async () => {
  const options = { weight: "times", ignore: ["size"] };
  const bits = await bitsOf(golden.csv, options);
  for (const [name, repeated] of Object.entries(golden.weighted)) {
    expect(bits[name], name).toBeLessThanOrEqual(repeated);
  }
  expect(Math.max(...Object.values(bits))).toBeCloseTo(Math.max(...Object.values(golden.weighted)), 1);
  const [header, ...lines] = golden.csv.trim().split("\n");
  const at = header.split(",").indexOf("times");
  const scaled = lines.map((line) => line.split(",").map((cell, j) => (j === at ? 1000 * cell : cell)));
  expect(await bitsOf([header, ...scaled].join("\n"), options)).toBeNear(bits, 1e-9);
});

test("equal fractional weights change nothing, however small", async () => {
  const text = golden.csv.trim().replace(/$/gm, ",0.0001").replace("0.0001", "w");
  expect(await bitsOf(text, { weight: "w", ignore: ["times"] })).toBeNear(golden.plain, 1e-9);
});

test("the rest of the summary is as it is without a target, unlabelled rows included", async () => {
  for (const labels of [
    ["1", "2.5", ""],
    ["a", "", "b"],
  ]) {
    const rows = times(30, (r) => [labels[r % 3], r % 7]);
    const source = new Blob([csv("y,x", rows)]);
    const { columns, rows: count } = await inspect(source, { target: "y" });
    expect(columns.map(({ bits, ...summary }) => summary)).toEqual((await inspect(source)).columns);
    expect(count).toBe(30);
  }
});

test("identifiers and noise say nothing, past the values that are kept apart and under weights", async () => {
  const { below, normal } = generator(1);
  const rows = times(30_000, (r) => [`id${r}`, `v${below(15_000)}`, normal(), 1 + below(900), below(4)]);
  const text = csv("id,many,number,w,y", rows);
  const bits = await bitsOf(text, { types: { many: "categorical" } });
  expect(Object.keys(bits)).toEqual(["id", "many", "number", "w"]);
  expect(Math.max(...Object.values(bits))).toBeLessThan(0.02);
  expect((await bitsOf(text, { weight: "w" })).id).toBeLessThan(0.02);
});

test("a value that most rows have leaves the other bins to the rest, on either side", async () => {
  const rows = times(4000, (r) => (r < 3800 ? [0, 0, 0] : [r, -r, 1 + Math.floor((r - 3800) / 50)]));
  const entropy = -0.95 * Math.log2(0.95) - 0.05 * Math.log2(0.0125);
  const { up, down } = await bitsOf(csv("up,down,y", rows));
  for (const bits of [up, down]) expect(Math.abs(bits - entropy)).toBeLessThan(0.015);
});

test("an outlier and a large offset leave the bins as they are", async () => {
  const rows = times(8000, (r) => [r === 0 ? 1e300 : 1.7e9 + r, Number(r >= 4000)]);
  expect((await bitsOf(csv("time,y", rows))).time).toBeGreaterThan(0.97);
});

test.each([300, 25_000])("text is measured out of fold, on %i rows", async (count) => {
  const { below } = generator(2);
  const words = () => times(6, () => `w${below(10 * count)}`).join(" ");
  const rows = times(count, (r) => [words(), `${words()} ${["red", "green"][r % 2]}`, r % 2]);
  const bits = await bitsOf(csv("noise,telling,y", rows), { types: { noise: "text", telling: "text" } });
  expect(bits.noise).toBeLessThan(0.02);
  expect(bits.telling).toBeGreaterThan(0.8);
});

test("weights without a target are refused", async () => {
  await expect(inspect(new Blob([golden.csv]), { weight: "times" })).rejects.toThrow(/nothing without `target`/);
});
