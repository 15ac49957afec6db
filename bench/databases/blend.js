// The default model, through the command.

import { timeCommand } from "../command.js";
import { FOLDER } from "../data.js";
import { duration } from "../publish.js";

/** The blend counts every pair of columns, so it gets a table of usual width. */
const COLUMNS = "x0, x1, x2, x3, x4, x5, x6, x7";

/** `sourceOf` names a table for the engine at `url`. */
export function timeBlend(tables, engine, url, sourceOf) {
  return tables.map((table) => {
    const common = [`SELECT ${COLUMNS}, label FROM ${sourceOf(table)}`, "--database", url, "--model", "blend"];
    const runs = [
      ["train", ...common, "-o", `${FOLDER}/model.json`],
      ["cv", ...common],
    ];
    const row = [engine, table.name, ...runs.map((args) => duration(timeCommand(args).seconds))];
    console.error(row.join(", "));
    return row;
  });
}
