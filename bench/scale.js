// node bench/scale.js [--write]: the command's time and peak memory as the data grows. Needs 3 GB of disk.

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { FOLDER } from "./data.js";
import { median, run } from "./processes.js";
import { duration, markdown, publish } from "./publish.js";

const PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Made in another process, because a child starts with its parent's peak memory as its own. */
function shapedCsv(...shape) {
  const script = `import("./bench/data.js").then((data) => console.log(data.shapedCsv(${shape})))`;
  return run(process.execPath, ["-e", script]).trim();
}

/** The medians of three runs. */
function measure(...args) {
  const runs = [0, 1, 2].map(() => {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, ["--import", PEAK, "dist/cli.js", ...args], {
      encoding: "utf8",
      stdio: ["ignore", "ignore", "pipe"],
    });
    if (status !== 0) throw new Error(stderr);
    return [(performance.now() - start) / 1000, Number(stderr.trim().split("\n").at(-1)) * 1024];
  });
  return `${duration(median(runs.map(([seconds]) => seconds)))}, ${megabytes(median(runs.map(([, peak]) => peak)))}`;
}

const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;
const model = `${FOLDER}/model.json`;

const growth = [
  ["100k rows, 30 columns, 2 classes, 10 folds", [100_000, 30, 2], 10],
  ["10x the rows", [1_000_000, 30, 2], 10],
  ["10x the columns", [100_000, 300, 2], 10],
  ["10x the classes", [100_000, 30, 20], 10],
  ["10x the folds", [100_000, 30, 2], 100],
].map(([name, shape, folds]) => {
  const file = shapedCsv(...shape);
  return [
    name,
    megabytes(statSync(file).size),
    measure("train", file, "-o", model, "--jobs", 1),
    measure("cv", file, "--folds", folds, "--jobs", 1),
  ];
});

const [large, huge] = [shapedCsv(1_000_000, 30, 2), shapedCsv(1_000_000, 30, 2, 10)];
const streaming = [
  ["train", large, "-o", model],
  ["train", huge, "-o", model],
  ["predict", model, huge],
  ["evaluate", model, huge],
  ["cv", huge],
].map((args) => [
  `\`${args[0]}\``,
  megabytes(statSync(args.includes(huge) ? huge : large).size),
  ...[1, 2].map((jobs) => measure(...args, "--jobs", jobs)),
]);

const tables = [
  markdown(["Data", "File", "`train`", "`cv`"], growth),
  markdown(["Command", "File", "`--jobs 1`", "`--jobs 2`"], streaming),
].join("\n\n");
console.log(tables);
if (process.argv.includes("--write")) publish("scale", tables);
