// `fitSql` and MLlib, one after the other, each on a new cluster with the same settings.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { GaussianNB } from "../../dist/esm/index.js";
import { fitSql } from "../../dist/esm/sql.js";
import { withEngines } from "../../scripts/engines/index.mjs";
import { install } from "../../scripts/engines/install.mjs";
import { CLUSTER, SETTINGS, sparkEnvironment } from "../../scripts/engines/spark.mjs";
import { median } from "../processes.js";
import { CALLS, loadDrivers, traffic } from "./client.js";
import { checkClose } from "./tables.js";

/** Each side runs this many times on each table. The first ones warm the JVMs up, and are not counted. */
const RUNS = 7;
const WARM_UPS = 2;

export const inSpark = ({ path }) => `parquet.\`${path}\``;

async function timeFits(database, table) {
  const model = new GaussianNB({ varSmoothing: 0 });
  const seconds = [];
  while (seconds.length < RUNS) {
    const start = performance.now();
    await fitSql(model, { ...database, from: inSpark(table), target: "label" });
    seconds.push((performance.now() - start) / 1000);
  }
  return { seconds, means: model.theta, variances: model.var };
}

async function runOurs(tables) {
  const { withDatabase } = await loadDrivers();
  return withEngines({ spark: {} }, ({ urls }) =>
    withDatabase(urls.spark, async (database) => {
      const [fits, calls] = [[], []];
      for (const table of tables) fits.push(await timeFits(database, table));
      for (const call of Object.keys(CALLS)) {
        for (const table of tables) calls.push(await traffic(call, database, inSpark(table), table));
      }
      return { fits, calls };
    }),
  );
}

function runMllib(tables) {
  const variables = sparkEnvironment(install());
  const settings = Object.entries(SETTINGS).flatMap(([name, value]) => ["--conf", `${name}=${value}`]);
  const script = ["bench/peers/mllib.py", RUNS, ...tables.map(({ path }) => path)];
  const output = execFileSync(
    join(variables.SPARK_HOME, "bin/spark-submit"),
    ["--master", CLUSTER, ...settings, ...script],
    {
      env: { ...process.env, ...variables },
      encoding: "utf8",
      stdio: "pipe",
    },
  );
  return JSON.parse(output.trim().split("\n").at(-1));
}

export async function raceMllib(tables) {
  const { fits, calls } = await runOurs(tables);
  const races = runMllib(tables).map((theirs, t) => {
    checkClose("means", fits[t].means, theirs.means);
    checkClose("variances", fits[t].variances, theirs.variances);
    const [ours, mllib] = [fits[t], theirs].map(({ seconds }) => median(seconds.slice(WARM_UPS)));
    return { table: tables[t], ours, mllib };
  });
  return { races, calls };
}
