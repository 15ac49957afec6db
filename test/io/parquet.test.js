import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { afterAll, expect, test, vi } from "vitest";
import { readTable } from "../../src/io/index.js";
import { readRuns } from "../../src/io/parquet/runs.js";
import { times } from "../support/data.js";
import { shapes } from "../support/kernels.js";

const folder = mkdtempSync(join(tmpdir(), "bayesfold-"));
const duckdb = await (await DuckDBInstance.create()).connect();
afterAll(() => rmSync(folder, { recursive: true }));

async function parquetOf(query, how) {
  const path = join(folder, "rows.parquet");
  await duckdb.run(`COPY (${query}) TO '${path}' (${how})`);
  return readFileSync(path);
}

const COLUMNS = {
  few: ["i % 7", (i) => i % 7],
  gaps: ["CASE WHEN i % 5 > 0 THEN i % 300 END", (i) => (i % 5 > 0 ? i % 300 : null)],
  all: ["CASE WHEN i % 11 > 0 THEN i / 8 END", (i) => (i % 11 > 0 ? i / 8 : null)],
  runs: ["'w' || (i // 900)", (i) => `w${Math.floor(i / 900)}`],
  late: ["CASE WHEN i > 2100 AND i % 3 > 0 THEN 'v' || (i % 3) END", (i) => (i > 2100 && i % 3 ? `v${i % 3}` : null)],
  same: ["'x'", () => "x"],
};

test.each([
  ["V1", "snappy"],
  ["V1", "uncompressed"],
  ["V2", "zstd"],
])("coded and plain columns with gaps read as they were written (%s, %s)", async (version, codec) => {
  const entries = Object.entries(COLUMNS);
  const query = `SELECT ${entries.map(([name, [sql]]) => `${sql} AS "${name}"`)} FROM range(5000) t(i)`;
  const how = `PARQUET_VERSION ${version}, COMPRESSION ${codec}, ROW_GROUP_SIZE 2048`;
  const table = await readTable(await parquetOf(query, how));
  const expected = times(5000, (i) => Object.fromEntries(entries.map(([name, [, cellAt]]) => [name, cellAt(i)])));
  expect(times(table.rows, (r) => table.row(r))).toEqual(expected);
});

test("an infinity is refused at its first row, whether its column is coded or plain", async () => {
  for (const others of ["i / 8", "i % 3"]) {
    const query = `SELECT CASE WHEN i IN (700, 900) THEN 'inf'::DOUBLE ELSE ${others} END AS x FROM range(1000) t(i)`;
    const error = await readTable(await parquetOf(query, "COMPRESSION snappy")).catch((error) => error);
    expect(error).toFailWith("INVALID_FILE", /row 701, column "x": Infinity is not finite/);
  }
});

test("a large Zstandard file reads alike where Wasm may be compiled and where it may not", async () => {
  const bytes = await parquetOf("SELECT i / 8 AS x FROM range(600000) t(i)", "COMPRESSION zstd");
  const isRight = async () => (await readTable(bytes)).find("x").values.filter((x, i) => x === i / 8).length;
  const { ZSTDDecoder } = await import("zstddec");
  vi.spyOn(ZSTDDecoder.prototype, "init").mockRejectedValueOnce(new WebAssembly.CompileError("forbidden"));
  expect([await isRight(), await isRight()]).toEqual([600000, 600000]);
});

/** One packed run of the numbers. */
function packed(numbers, width) {
  const groups = Math.ceil(numbers.length / 8);
  const bits = numbers.reduceRight((sum, number) => (sum << BigInt(width)) | BigInt(number), 0n);
  return [2 * groups + 1, ...times(groups * width, (i) => Number((bits >> BigInt(8 * i)) & 255n))];
}

test("runs of every width are read, packed or repeated", () => {
  for (const { width, length, random } of shapes({ width: times(32, (i) => i), length: [1, 7, 8, 9, 24] })) {
    const largest = 2 ** width - 1;
    const numbers = times(length, () => largest - random.below(2 ** width));
    const repeated = [2 * 3, ...packed([largest], width).slice(1, 1 + Math.ceil(width / 8))];
    const out = new Int32Array(3 + length);
    readRuns(Uint8Array.from([...repeated, ...packed(numbers, width)]), width, largest + 1, out);
    expect(Array.from(out)).toEqual([largest, largest, largest, ...numbers]);
  }
});

test("runs that end too soon, or pass the dictionary, are refused", () => {
  const bytes = Uint8Array.from(packed([1, 2, 3, 4, 5, 6, 7, 0], 3));
  expect(() => readRuns(bytes, 3, 7, new Int32Array(8))).toThrow(/dictionary lacks/);
  expect(() => readRuns(bytes.subarray(0, 3), 3, 8, new Int32Array(8))).toThrow(/cut off/);
  expect(() => readRuns(bytes, 3, 8, new Int32Array(9))).toThrow(/cut off/);
});
