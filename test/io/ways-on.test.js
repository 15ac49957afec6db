// Files with a flaw that need not stop the work.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { NaiveBayes } from "../../src/index.js";
import { evaluate, train } from "../../src/workflows/index.js";
import { times } from "../support/data.js";
import { caught, read } from "../support/files.js";

const lines = (count, line) => times(count, (r) => `${line(r)}\n`).join("");
const rows = lines(10, (r) => `${r}.5,${r % 3},${"ab"[r % 2]}`);
const ARFF = "@relation r\n@attribute x real\n@attribute z real\n@attribute y {a,b}\n@data\n";
const naive = { model: "naive" };

async function parquetOf(query) {
  const folder = mkdtempSync(join(tmpdir(), "bayesfold-"));
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`COPY (${query}) TO '${join(folder, "t.parquet")}'`);
  const bytes = readFileSync(join(folder, "t.parquet"));
  rmSync(folder, { recursive: true });
  return bytes;
}

test.each([
  ["a short row", `x,z,y\n${rows}Total,40\n`, "1 bad row of data.csv: line 12."],
  ["a line of totals", `x,z,y\n${rows}Total,40,\n\n`, "1 bad row of data.csv: line 12."],
  ["long rows", `x,z,y\n${rows}${"1,2,a,4\n".repeat(6)}`, "6 bad rows of data.csv: lines 12, 13, 14, 15, 16 and more."],
  ["a short row of ARFF", `${ARFF}1,2\n${rows}`, "1 bad row of data.csv: line 6."],
  ["a short list of JSON", `[${lines(10, (r) => `[${r}.5,1],`)}[2]]`, "1 bad row of data.csv: line 11."],
])("%s is refused with an offer that works", async (_, text, note) => {
  expect((await caught(read(text))).remedies).toContainEqual({ option: "skipBadRows", value: true });
  const table = await read(text, { skipBadRows: true });
  expect(table.column(table.names[0])).toEqual(times(10, (r) => r + 0.5));
  expect(table.source.notes).toEqual([`Skipped ${note}`]);
});

test("bad rows are counted once, with their lines, across blocks", async () => {
  const many = rows.repeat(20_000);
  const table = await read(`x,z,y\n${many}1\n${many}Total,1,\n`, { skipBadRows: true });
  expect([table.rows, table.source.notes]).toEqual([
    400_000,
    ["Skipped 2 bad rows of data.csv: lines 200002, 400003."],
  ]);
});

test("a repeated name is numbered, past any name that is taken", async () => {
  const table = await read("x,x,x.1,x\n1,2,3,4\n5,6,7,8\n");
  expect(table.row(0)).toEqual({ x: 1, "x.2": 2, "x.1": 3, "x.3": 4 });
  expect(table.source.notes).toEqual([expect.stringMatching(/same name.*"x.2".*"x.3"/)]);
});

test("ARFF's instance weights weigh the rows, unless they are ignored", async () => {
  const file = new Blob([`${ARFF}${rows}1,1,a,{2.5}\n{0 2, 2 b}, {4}\n`]);
  const weighted = (await train(file, naive)).model.toJSON();
  expect([weighted.classWeights, weighted.columns.names]).toEqual([
    [7.5, 9],
    ["x", "z"],
  ]);
  expect((await train(file, { ...naive, ignore: ["{weight}"] })).model.toJSON().classWeights).toEqual([6, 6]);
});

test("any bytes may stand in ARFF's comments, but not in its values", async () => {
  const latin = (text) => read(Buffer.from(text, "latin1"));
  expect((await latin(`% Relev\xe9 \0\n${ARFF}1,2,a % \xe9\n`)).rows).toBe(1);
  const error = await caught(latin("@relation r\n@attribute s string\n@data\n'5% \xe9'\n"));
  expect(error.message).toMatch(/not valid utf-8/);
});

test("Parquet's intervals can be ignored, its binary values stay apart, and its strings may be money", async () => {
  const bytes = await parquetOf(
    String.raw`SELECT INTERVAL 3 DAY AS wait, ['\xFF'::BLOB, '\xFE'::BLOB][1 + i % 2] AS raw, '$' || i || '.50' AS price, i % 2 AS y FROM range(20) t(i)`,
  );
  const { model } = await train(bytes, { ...naive, ignore: ["wait"] });
  expect(model.predict([{ raw: "\\xff" }, { raw: "\\xfe" }])).toEqual([0, 1]);
  expect(model.toJSON().source.units).toEqual({ price: { prefix: "$", suffix: "" } });
});

test("a file with no header, no target and an empty last column is read for a model", async () => {
  const { model } = await train(new Blob([rows]), naive);
  expect((await read("1.5,\n2.5,\n", { model })).row(1)).toEqual({ 1: 2.5, 2: null });
});

test("a stray key in the first record is not the target", async () => {
  const records = times(20, (r) => ({ x: r + 0.5, kind: "ab"[r % 2], ...(r === 0 && { note: "check" }) }));
  expect((await train(new Blob([JSON.stringify(records)]), naive)).model.classes).toEqual(["a", "b"]);
});

test("labels that are skipped as gaps are reported with their mark", async () => {
  const { warnings } = await train(
    new Blob([`x,y\n${lines(30, (r) => `${r}.5,${["NA", "EU", "US"][r % 3]}`)}`]),
    naive,
  );
  expect(warnings).toContainEqual(expect.stringMatching(/Skipped 10 rows.*"NA" marks a gap.*`na`/));
});

test("categories and classes that a model learned are not gaps in CSV", async () => {
  const regions = times(30, (r) => ["NA", "", "EU"][r % 3]);
  const labels = times(30, (r) => ["a", "b", "NA"][r % 3]);
  const model = new NaiveBayes().fit(
    regions.map((region) => ({ region })),
    labels,
  );
  const csv = `region,y\n${lines(30, (r) => `${regions[r]},${labels[r]}`)}`;
  expect((await read(csv, { model })).column("region")).toEqual(regions);
  expect((await read(csv, { model, na: ["NA"] })).column("region")[0]).toBe(null);
  expect((await evaluate(model, new Blob([csv]))).confusion).toEqual([
    [10, 0, 0],
    [0, 10, 0],
    [0, 0, 10],
  ]);
});
