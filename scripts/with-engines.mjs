// Runs a command beside PostgreSQL and Spark. TEST_DATABASES has their URLs, and ONNX_PYTHON a Python with `onnx`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { withEngines } from "./engines/index.mjs";

const [command, ...args] = process.argv.slice(2);

process.exitCode = await withEngines({ postgres: {}, spark: {} }, async ({ urls, python }) => {
  const env = { ...process.env, TEST_DATABASES: `duckdb: ${urls.postgres} ${urls.spark}`, ONNX_PYTHON: python };
  const child = spawn(command, args, { env, stdio: "inherit" });
  process.on("exit", () => child.kill());
  const [status] = await once(child, "exit");
  return status ?? 1;
});
