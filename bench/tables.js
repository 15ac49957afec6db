// The public tables of docs/accuracy.md, read from a folder that the user has filled.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stratifiedKFold } from "../dist/esm/index.js";
import { readTable } from "../dist/esm/io.js";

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
};

/** The latest published scores: by table, then by model. */
export const SCORES = "bench/accuracy.json";

export const TEN_FOLDS = stratifiedKFold(10, { seed: 0 });

export async function loadTable(folder, id) {
  if (!folder) throw new Error("Name the folder that holds the tables. docs/accuracy.md lists them.");
  const { file, label, identifier } = TABLES[id];
  const path = join(folder, file);
  if (!existsSync(path)) throw new Error(`There is no ${path}. docs/accuracy.md says where to get it.`);
  const table = await readTable(readFileSync(path), { name: file });
  const target = table.names.at(label);
  const X = table.drop(target);
  return { X: identifier === undefined ? X : X.drop(table.names[identifier]), y: table.column(target) };
}
