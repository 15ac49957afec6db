// What the library asks of an engine, and what it gets back.

import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { GaussianNB } from "../../dist/esm/index.js";
import { crossValidateSql, fitSql } from "../../dist/esm/sql.js";
import { FOLDER } from "../data.js";

export const CALLS = { fitSql, crossValidateSql };

/** How a plan names a read of Parquet. Spark lists each operator twice, and numbers the second. */
const SCANS = { duckdb: /Function:\W+READ_PARQUET/g, spark: /^\(\d+\) Scan parquet/gm };
const EXPLAIN = { duckdb: "EXPLAIN", spark: "EXPLAIN FORMATTED" };

/** The command's drivers, which the package does not export. */
export async function loadDrivers() {
  const outfile = resolve(FOLDER, "drivers.mjs");
  const entryPoints = ["src/cli/database/database.ts"];
  await build({ entryPoints, outfile, bundle: true, packages: "external", platform: "node", format: "esm" });
  return import(pathToFileURL(outfile));
}

/** Runs one of `CALLS`, counts its queries, their scans and the rows that they return, and saves the plans. */
export async function traffic(call, { dialect, query }, from, table) {
  const sent = [];
  async function watched(sql) {
    const rows = await query(sql);
    sent.push({
      sql,
      rows: rows.length,
      bytes: JSON.stringify(rows, (_, x) => (typeof x === "bigint" ? `${x}` : x)).length,
    });
    return rows;
  }
  await CALLS[call](new GaussianNB(), { query: watched, dialect, from, target: "label" });

  const plans = [];
  for (const { sql } of sent.filter(({ sql }) => !/^DESCRIBE/.test(sql))) {
    plans.push((await query(`${EXPLAIN[dialect]} ${sql}`)).flatMap(Object.values).join("\n"));
  }
  writeFileSync(`${FOLDER}/plans-${dialect}-${call}-${table.name}.txt`, plans.join("\n\n"));
  const total = (key) => sent.reduce((sum, each) => sum + each[key], 0);
  const scans = plans.join("\n").match(SCANS[dialect]).length;
  return { dialect, call, table, queries: sent.length, scans, rows: total("rows"), bytes: total("bytes") };
}
