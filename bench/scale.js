// node bench/scale.js [--write]: the command's time and peak memory as the data grows. Needs 3 GB of disk.

import { statSync } from "node:fs";
import { measureCommand, shapedCsv, timeAndMemory } from "./command.js";
import { FOLDER } from "./data.js";
import { markdown, megabytes, publish } from "./publish.js";

const NAIVE = ["--model", "naive"];
const measure = (...args) => timeAndMemory(measureCommand(...args));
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
    measure("train", file, ...NAIVE, "-o", model, "--jobs", 1),
    measure("cv", file, ...NAIVE, "--folds", folds, "--jobs", 1),
  ];
});

const [large, huge] = [shapedCsv(1_000_000, 30, 2), shapedCsv(1_000_000, 30, 2, 10)];
const streaming = [
  ["train", large, "-o", model],
  ["cv", large],
  ["train", large, ...NAIVE, "-o", model],
  ["train", huge, ...NAIVE, "-o", model],
  ["predict", model, huge],
  ["evaluate", model, huge],
  ["cv", huge, ...NAIVE],
].map((args) => [
  `\`${args[0]}\``,
  args.includes("naive") || args[1] === model ? "naive" : "blend",
  megabytes(statSync(args.includes(huge) ? huge : large).size),
  ...[1, 2].map((jobs) => measure(...args, "--jobs", jobs)),
]);

const tables = [
  markdown(["Data", "File", "`train`", "`cv`"], growth),
  markdown(["Command", "Model", "File", "`--jobs 1`", "`--jobs 2`"], streaming),
].join("\n\n");
console.log(tables);
if (process.argv.includes("--write")) publish("scale", tables);
