// The public tables of docs/accuracy.md, read from a folder that the user has filled, and the peers that run on them.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crossValidate, NaiveBayes, stratifiedKFold } from "../dist/esm/index.js";
import { readTable } from "../dist/esm/io.js";
import { FOLDER } from "./data.js";
import { python, run } from "./processes.js";

/** `label` is the position of the class, and `identifier` that of a column to leave out. */
export const TABLES = {
  iris: { file: "iris.data", label: -1 },
  seeds: { file: "seeds_dataset.txt", label: -1 },
  ecoli: { file: "ecoli.data", label: -1, identifier: 0 },
  penguins: { file: "penguins.csv", label: 0 },
  votes: { file: "house-votes-84.data", label: 0 },
  wdbc: { file: "wdbc.data", label: 1, identifier: 0 },
  wine: { file: "winequality-red.csv", label: -1 },
  car: { file: "car.data", label: -1 },
  spambase: { file: "spambase.data", label: -1 },
  mushroom: { file: "agaricus-lepiota.data", label: 0 },
  letter: { file: "letter-recognition.data", label: 0 },
  adult: { file: "adult.data", label: -1 },
  contraceptive: { file: "contraceptive.csv", label: -1 },
  "steel-plates": { file: "steel-plates.csv", label: -1 },
  splice: { file: "splice.csv", label: -1 },
  "kr-vs-kp": { file: "kr-vs-kp.csv", label: -1 },
  "hpc-jobs": { file: "hpc-jobs.csv", label: -1 },
  "mlc-churn": { file: "mlc-churn.csv", label: -1 },
  phoneme: { file: "phoneme.csv", label: -1 },
  "wall-following": { file: "wall-following.csv", label: -1 },
  nursery: { file: "nursery.csv", label: -1 },
  magic: { file: "magic.csv", label: -1 },
};

export const tenFolds = (model, { X, y }) => crossValidate(model, X, y, { cv: stratifiedKFold(10, { seed: 0 }) });

export async function loadTable(folder, id) {
  if (!folder) throw new Error("Name the folder that holds the tables. docs/accuracy.md lists them.");
  const { file, label, identifier } = TABLES[id];
  const path = join(folder, file);
  if (!existsSync(path)) throw new Error(`There is no ${path}. docs/accuracy.md says where to get it.`);
  const table = await readTable(readFileSync(path), { name: file });
  const target = table.names.at(label);
  const X = table.drop(target);
  return { id, X: identifier === undefined ? X : X.drop(table.names[identifier]), y: table.column(target) };
}

/** Runs a task of bench/peers/accuracy.py, which is given the cells as bayesfold read them, and each row's fold. */
export function runPeer(task, model, table) {
  const { id, X, y } = table;
  const columns = X.names.map((column, j) => [X.types[j], X.column(column)]);
  const folds = Array.from(tenFolds(new NaiveBayes(), table).outOfFold.folds);
  const path = `${FOLDER}/${id}.folds.json`;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(path, JSON.stringify({ columns, y, folds }));
  return JSON.parse(run(python("environment"), ["bench/peers/accuracy.py", task, model, path]));
}
