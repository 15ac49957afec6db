// node bench/blend.js FOLDER [--write] [TABLE...]: times the blend and LightGBM in turn, on one thread each.

import { parseArgs } from "node:util";
import { BlendNB } from "../dist/esm/index.js";
import { times } from "../test/support/data.js";
import { checkNames, median, secondsOf } from "./processes.js";
import { duration, markdown, multiple, publish } from "./publish.js";
import { loadTable, runPeer, TABLES, tenFolds } from "./tables.js";

/** Mixed columns in two classes, numbers in two classes, and numbers in 26. */
const TIMED = ["adult", "magic", "letter"];

const TASKS = { folds: "ten folds", predict: "predict every row" };

/** Seconds by the clock. The first fit is not timed, and warms the code up. */
function timesOfBlend(table) {
  const model = new BlendNB().fit(table.X, table.y);
  const predict = median(times(3, () => secondsOf(() => model.predictProba(table.X))));
  return { folds: secondsOf(() => tenFolds(new BlendNB(), table)), predict };
}

const {
  values: flags,
  positionals: [folder, ...chosen],
} = parseArgs({ allowPositionals: true, options: { write: { type: "boolean" } } });
checkNames(chosen, Object.keys(TABLES));

const rows = [];
for (const id of chosen.length > 0 ? chosen : TIMED) {
  console.error(id);
  const table = await loadTable(folder, id);
  const [blend, lightgbm] = [timesOfBlend(table), runPeer("times", "lightgbm", table)];
  for (const [task, title] of Object.entries(TASKS))
    rows.push([
      `${id}: ${title}`,
      duration(blend[task]),
      duration(lightgbm[task]),
      multiple(lightgbm[task] / blend[task]),
    ]);
}

const text = markdown(["Work", "`BlendNB`", "LightGBM", "LightGBM's time over ours"], rows);
console.log(text);
if (flags.write) for (const page of ["docs/accuracy.md", "README.md"]) publish("blend", text, page);
