// The built command's time and peak memory.

import { spawnSync } from "node:child_process";
import { median, run } from "./processes.js";
import { duration, megabytes } from "./publish.js";

const PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Made in another process, because a child starts with its parent's peak memory as its own. */
export function shapedCsv(...shape) {
  const script = `import("./bench/data.js").then((data) => console.log(data.shapedCsv(${shape})))`;
  return run(process.execPath, ["-e", script]).trim();
}

/** One run. */
export function timeCommand(args) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", PEAK, "dist/cli.js", ...args], {
    encoding: "utf8",
    stdio: ["ignore", args.includes("--json") ? "pipe" : "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(stderr);
  const seconds = (performance.now() - start) / 1000;
  return { seconds, bytes: Number(stderr.trim().split("\n").at(-1)) * 1024, stdout };
}

/** The medians of three runs. With `--json`, also the `result`. */
export function measureCommand(...args) {
  const isJson = args.includes("--json");
  const runs = [0, 1, 2].map(() => timeCommand(args));
  return {
    seconds: median(runs.map(({ seconds }) => seconds)),
    bytes: median(runs.map(({ bytes }) => bytes)),
    result: isJson ? JSON.parse(runs[0].stdout) : undefined,
  };
}

export const timeAndMemory = ({ seconds, bytes }) => `${duration(seconds)}, ${megabytes(bytes)}`;
