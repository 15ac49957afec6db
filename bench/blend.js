// node bench/blend.js FOLDER [--write] [WORK...]: the blend's speed, beside the times of boosting in bench/accuracy.json.

import { parseArgs } from "node:util";
import { BlendNB, crossValidate } from "../dist/esm/index.js";
import { times } from "../test/support/data.js";
import { load, prepare } from "./data.js";
import { checkNames, median, secondsOf } from "./processes.js";
import { duration, markdown, multiple, publish, record, recorded } from "./publish.js";
import { loadTable, SCORES, TEN_FOLDS } from "./tables.js";

/** The latest published times, in seconds. */
const TIMES = "bench/blend.json";

const {
  values: flags,
  positionals: [folder, ...chosen],
} = parseArgs({ allowPositionals: true, options: { write: { type: "boolean" } } });

const timeOf = (work, runs = 3) => median(times(runs, () => secondsOf(work)));

async function tenFolds(id) {
  const { X, y } = await loadTable(folder, id);
  return timeOf(() => crossValidate(new BlendNB(), X, y, { cv: TEN_FOLDS }));
}

async function oneRow(id) {
  const { X, y } = await loadTable(folder, id);
  const model = new BlendNB().fit(X, y);
  const rows = times(10_000, (r) => X.row(r));
  return timeOf(() => rows.map((row) => model.predictOne(row)), 7) / rows.length;
}

function fit(name) {
  prepare(name);
  const { y, ...X } = load(name);
  return timeOf(() => new BlendNB().fit(X, y));
}

const WORK = {
  adult: { title: "Ten folds of adult", measure: tenFolds },
  letter: { title: "Ten folds of letter", measure: tenFolds },
  row: { title: "One row of adult", measure: () => oneRow("adult") },
  medium: { title: "Fit 100k x 30", measure: fit },
  tall: { title: "Fit 1M x 30", measure: fit },
};

checkNames(chosen, Object.keys(WORK));
const results = recorded(TIMES);
for (const id of chosen.length > 0 ? chosen : Object.keys(WORK)) {
  results[id] = await WORK[id].measure(id);
  if (flags.write) record(id, results[id], TIMES);
}

const table = markdown(
  ["Work", "`BlendNB`", "Boosting"],
  Object.entries(results).map(([id, seconds]) => {
    const boosting = recorded(SCORES)[id]?.boosting.seconds;
    return [WORK[id].title, duration(seconds), boosting && `${duration(boosting)} (${multiple(boosting / seconds)})`];
  }),
);
console.log(table);
if (flags.write) publish("speed", table, "docs/accuracy.md");
