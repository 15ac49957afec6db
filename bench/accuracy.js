// node bench/accuracy.js FOLDER [--models NAME,...] [--write] [TABLE...]: the table of docs/accuracy.md.

import { parseArgs } from "node:util";
import { BlendNB, NaiveBayes } from "../dist/esm/index.js";
import { checkNames } from "./processes.js";
import { markdown, publish, record, recorded } from "./publish.js";
import { loadTable, runPeer, TABLES, tenFolds } from "./tables.js";

/** The latest published scores: by table, then by model. */
const SCORES = "bench/accuracy.json";

const ours = (Model) => (table) => {
  const { accuracy, logLoss } = tenFolds(new Model(), table);
  return { accuracy: accuracy.pooled, logLoss };
};

const peer = (name) => (table) => runPeer("scores", name, table);

const MODELS = {
  naive: { title: "`NaiveBayes`", score: ours(NaiveBayes) },
  blend: { title: "`BlendNB`", score: ours(BlendNB) },
  logistic: { title: "Logistic regression", score: peer("logistic") },
  lightgbm: { title: "LightGBM", score: peer("lightgbm") },
};

function tableOf(results) {
  const ids = Object.keys(TABLES).filter((id) => results[id]);
  ids.sort((a, b) => results[a].size[0] - results[b].size[0]);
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
    results[id][name] = MODELS[name].score(data);
  }
  if (flags.write) record(id, results[id], SCORES);
}
console.log(tableOf(results));
if (flags.write) publish("accuracy", tableOf(recorded(SCORES)), "docs/accuracy.md");
