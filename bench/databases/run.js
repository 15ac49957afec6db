// node bench/databases/run.js [--write] [duckdb] [spark] [blend]: fitting inside an engine, at one and ten million rows.

import { statSync } from "node:fs";
import { parseArgs } from "node:util";
import { withEngines } from "../../scripts/engines/index.mjs";
import { timeAndMemory } from "../command.js";
import { checkNames } from "../processes.js";
import { duration, markdown, megabytes, multiple, publish } from "../publish.js";
import { timeBlend } from "./blend.js";
import { CALLS, loadDrivers, traffic } from "./client.js";
import { inDuckDb, raceCommands } from "./duckdb.js";
import { inSpark, raceMllib } from "./spark.js";
import { makeTables } from "./tables.js";

const BILLION = 1e9;

function trafficTable(calls) {
  return markdown(
    ["Call", "Rows", "Queries", "Scans in their plans", "Rows returned", "As JSON"],
    calls.map(({ call, table, queries, scans, rows, bytes }) => [
      `\`${call}\``,
      table.name,
      queries,
      scans,
      rows,
      `${Math.round(bytes / 1e3)} kB`,
    ]),
  );
}

/** The straight line through two times, carried on to a billion rows. */
function estimate([small, large], secondsOf) {
  const perRow = (secondsOf(large) - secondsOf(small)) / (large.table.rows - small.table.rows);
  return `${Math.round((secondsOf(large) + perRow * (BILLION - large.table.rows)) / 60)} minutes`;
}

async function duckdb(tables) {
  const races = tables.flatMap(raceCommands);
  const { withDatabase } = await loadDrivers();
  const calls = [];
  for (const call of Object.keys(CALLS)) {
    for (const table of tables) {
      calls.push(await withDatabase("duckdb:", (database) => traffic(call, database, inDuckDb(table), table)));
    }
  }
  const rows = ["train", "cv"].flatMap((name) => {
    const both = races.filter(({ command }) => command === name);
    const measured = both.map(({ table, duckdb, streaming }) => [
      `${table.name}, ${megabytes(statSync(table.path).size)}`,
      timeAndMemory(duckdb),
      timeAndMemory(streaming),
    ]);
    const estimates = ["duckdb", "streaming"].map((way) => estimate(both, (race) => race[way].seconds));
    return [...measured, ["a billion (estimate)", ...estimates]].map((cells) => [`\`${name}\``, ...cells]);
  });
  return [markdown(["Command", "Rows", "`--database duckdb:`", "Streaming the file"], rows), trafficTable(calls)];
}

async function spark(tables) {
  const { races, calls } = await raceMllib(tables);
  const rows = races.map(({ table, ours, mllib }) => [
    table.name,
    duration(ours),
    `${duration(mllib)} (${multiple(mllib / ours)})`,
  ]);
  rows.push(["a billion (estimate)", ...["ours", "mllib"].map((side) => estimate(races, (race) => race[side]))]);
  return [markdown(["Rows", "`fitSql`", "MLlib"], rows), trafficTable(calls)];
}

async function blend(tables) {
  const rows = timeBlend(tables, "DuckDB", "duckdb:", inDuckDb);
  rows.push(...(await withEngines({ spark: {} }, ({ urls }) => timeBlend(tables, "Spark", urls.spark, inSpark))));
  return [markdown(["Engine", "Rows", "`train`", "`cv`"], rows)];
}

const ENGINES = { duckdb, spark, blend };
const { values, positionals } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
checkNames(positionals, Object.keys(ENGINES));

const tables = makeTables();
for (const name of positionals.length > 0 ? positionals : Object.keys(ENGINES)) {
  const text = (await ENGINES[name](tables)).join("\n\n");
  console.log(`${text}\n`);
  if (values.write) publish(name === "blend" ? "blend-in-database" : name, text);
}
