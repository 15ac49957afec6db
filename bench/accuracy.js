// node bench/accuracy.js FOLDER [--models NAME,...] [--write] [TABLE...]: the table of docs/accuracy.md.

import { mkdirSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import * as bayesfold from "../dist/esm/index.js";
import { FOLDER } from "./data.js";
import { checkNames, python, run } from "./processes.js";
import { markdown, publish, record, recorded } from "./publish.js";
import { loadTable, SCORES, TABLES, TEN_FOLDS } from "./tables.js";

const validate = (model, { X, y }) => bayesfold.crossValidate(model, X, y, { cv: TEN_FOLDS });

const ours = (name) => (data) => {
  const { accuracy, logLoss } = validate(new bayesfold[name](), data);
  return { accuracy: accuracy.pooled, logLoss };
};

/** It is given the cells as bayesfold read them, and each row's fold. */
const scikitLearn = (name) => (data, id) => {
  const { X, y } = data;
  const columns = X.names.map((column, j) => [X.types[j], X.column(column)]);
  const folds = Array.from(validate(new bayesfold.NaiveBayes(), data).outOfFold.folds);
  const path = `${FOLDER}/${id}.folds.json`;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(path, JSON.stringify({ columns, y, folds }));
  return JSON.parse(run(python("environment"), ["bench/peers/accuracy.py", name, path]));
};

const MODELS = {
  default: { title: "`NaiveBayes`", score: ours("NaiveBayes") },
  blend: { title: "`BlendNB`", score: ours("BlendNB") },
  logistic: { title: "Logistic regression", score: scikitLearn("logistic") },
  boosting: { title: "Boosting", score: scikitLearn("boosting") },
};

function tableOf(results) {
  const ids = Object.keys(TABLES).filter((id) => results[id]);
  const cells = (some) =>
    Object.keys(MODELS).map((name) => {
      const scores = some.map((id) => results[id][name]);
      const mean = (field) => scores.reduce((sum, score) => sum + score[field], 0) / scores.length;
      return scores.every(Boolean) ? `${mean("accuracy").toFixed(3)} / ${mean("logLoss").toFixed(2)}` : "";
    });
  const sizes = (id) => results[id].size.map((count) => count.toLocaleString("en"));
  return markdown(
    ["Table", "Rows", "Columns", "Classes", ...Object.values(MODELS).map(({ title }) => title)],
    [...ids.map((id) => [id, ...sizes(id), ...cells([id])]), ["**Mean**", "", "", "", ...cells(ids)]],
  );
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { models: { type: "string" }, write: { type: "boolean" } },
});
const [folder, ...chosen] = positionals;
const names = flags.models?.split(",") ?? Object.keys(MODELS);
checkNames(chosen, Object.keys(TABLES));
checkNames(names, Object.keys(MODELS));

const results = recorded(SCORES);
for (const id of chosen.length > 0 ? chosen : Object.keys(TABLES)) {
  const data = await loadTable(folder, id);
  results[id] = { ...results[id], size: [data.X.rows, data.X.names.length, new Set(data.y).size] };
  for (const name of names) {
    console.error(`${id}: ${name}`);
    results[id][name] = MODELS[name].score(data, id);
  }
  if (flags.write) record(id, results[id], SCORES);
}
console.log(tableOf(results));
if (flags.write) publish("accuracy", tableOf(recorded(SCORES)), "docs/accuracy.md");
