// Real servers on loopback, for tests and benchmarks.

import { constants } from "node:os";
import { join } from "node:path";
import { install } from "./install.mjs";
import { startPostgres } from "./postgres.mjs";
import { Server } from "./server.mjs";
import { startSpark } from "./spark.mjs";

const STARTERS = { postgres: startPostgres, spark: startSpark };

// Dying of a signal would leave the servers running, which exiting does not.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

/**
 * Installs what is missing, and runs the servers for as long as `work` takes. `engines` has each one's options by its
 * name: `{ postgres: {}, spark: { master, settings } }`. `work` gets `{ urls, prefix, python }`, with `urls` by name.
 */
export async function withEngines(engines, work) {
  const prefix = install();
  const servers = [];
  try {
    const urls = {};
    for (const [name, options] of Object.entries(engines)) {
      console.error(`Starting ${name}`);
      servers.push(new Server(name));
      urls[name] = await STARTERS[name](servers.at(-1), prefix, options);
    }
    return await work({ urls, prefix, python: join(prefix, "bin/python") });
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}
