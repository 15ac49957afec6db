// node bench/questions.js FOLDER [--write]: what importance and a learning curve cost, beside scikit-learn, on one thread.

import { parseArgs } from "node:util";
import { BlendNB, crossValidate, GaussianNB, stratifiedKFold } from "../dist/esm/index.js";
import { times } from "../test/support/data.js";
import { median, secondsOf } from "./processes.js";
import { duration, markdown, multiple, publish } from "./publish.js";
import { loadTable, runPeer } from "./tables.js";

const TASKS = { folds: {}, importance: { importance: true }, curve: { learningCurve: true } };

function timesOf(model, { X, y }) {
  const cv = stratifiedKFold(10, { seed: 0 });
  const timed = (options) => median(times(3, () => secondsOf(() => crossValidate(model, X, y, { cv, ...options }))));
  return Object.fromEntries(Object.entries(TASKS).map(([task, options]) => [task, timed(options)]));
}

const cells = (seconds) =>
  Object.keys(TASKS).map(
    (task) => duration(seconds[task]) + (task === "folds" ? "" : ` (${multiple(seconds[task] / seconds.folds)})`),
  );

const { values, positionals } = parseArgs({ allowPositionals: true, options: { write: { type: "boolean" } } });
const rows = [];
for (const id of ["magic", "letter"]) {
  const table = await loadTable(positionals[0], id);
  rows.push(
    [id, "scikit-learn's `GaussianNB`", ...cells(runPeer("questions", "gaussian", table))],
    ["", "`GaussianNB`", ...cells(timesOf(new GaussianNB(), table))],
    ["", "`BlendNB`", ...cells(timesOf(new BlendNB(), table))],
  );
}

const text = markdown(["Table", "Model", "Ten folds", "With importance", "With a learning curve"], rows);
console.log(text);
if (values.write) publish("questions", text);
