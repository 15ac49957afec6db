// The command on a Parquet file: in DuckDB, and through its own reader.

import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { loadModel } from "../../dist/esm/index.js";
import { measureCommand } from "../command.js";
import { FOLDER } from "../data.js";
import { checkClose } from "./tables.js";

const MODEL = `${FOLDER}/model.json`;

export const inDuckDb = ({ path }) => `read_parquet('${path}')`;

function measureBoth(...source) {
  const common = ["--model", "gaussian", "--target", "label"];
  const train = measureCommand("train", ...source, ...common, "-o", MODEL);
  const cv = measureCommand("cv", ...source, ...common, "--json");
  return { train, cv, model: loadModel(readFileSync(MODEL, "utf8")), accuracy: cv.result.accuracy.mean };
}

/** For `train` and `cv`, the time and memory of each way. Both ways have every core. */
export function raceCommands(table) {
  const duckdb = measureBoth(inDuckDb(table), "--database", "duckdb:");
  const streaming = measureBoth(table.path, "--jobs", availableParallelism());
  checkClose("means", duckdb.model.theta, streaming.model.theta);
  checkClose("variances", duckdb.model.var, streaming.model.var);
  // One hashes rows into folds, and the other shuffles them.
  if (!(Math.abs(duckdb.accuracy - streaming.accuracy) < 1e-3)) throw new Error("The accuracies differ.");
  return ["train", "cv"].map((command) => ({ command, table, duckdb: duckdb[command], streaming: streaming[command] }));
}
