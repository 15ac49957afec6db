// One contender on one workload, in a process of its own. Prints each task's agreement and median time as JSON.

import { readFileSync, writeFileSync } from "node:fs";
import benny from "benny";
import bayesfold from "./contenders/bayesfold.js";
import { PEERS } from "./contenders/npm.js";
import { FOLDER, load } from "./data.js";

const [name, json] = process.argv.slice(2);
const workload = JSON.parse(json);
const data = load(workload.data);
const tasks = await (PEERS[name] ?? bayesfold)(workload, data, name === "reference" ? name : "wasm");
const model = await tasks.fit?.();

/** The share of an answer that equals bayesfold's. A fit is judged by its predictions. */
async function agreementOf(task) {
  const answer = Float64Array.from(await tasks[task === "fit" ? "predict" : task](model), Number);
  const path = `${FOLDER}/${workload.id}.${task}.answer`;
  if (name === "bayesfold") writeFileSync(path, answer);
  const expected = new Float64Array(new Uint8Array(readFileSync(path)).buffer);
  const { tolerance = 1e-9 } = workload;
  return expected.filter((value, i) => Math.abs(value - answer[i]) < tolerance).length / expected.length;
}

const results = {};
for (const task of workload.tasks.filter((each) => tasks[each])) {
  results[task] = { agreement: await agreementOf(task) };
  if (results[task].agreement < workload.leastAgreement) continue;
  const run = () => tasks[task](model);
  const summary = await benny.suite(task, benny.add(task, run, { minSamples: 5, maxTime: 1.5 }));
  results[task].seconds = summary.results[0].details.median;
}
console.log(JSON.stringify(results));
