// node bench/run.js [--peers | --against NAME,...] [--write] [WORKLOAD...]

import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { csvOf, FOLDER, prepare } from "./data.js";
import { checkNames, median, python, run, secondsOf } from "./processes.js";
import { publishSpeed, record, speedTables } from "./publish.js";
import { SMOOTHINGS, WORKLOADS } from "./workloads.js";

const { values: flags, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: { peers: { type: "boolean" }, against: { type: "string" }, write: { type: "boolean" } },
});
const against = flags.against?.split(",").filter((name) => name !== "none");

checkNames(
  chosen,
  WORKLOADS.map(({ id }) => id),
);
checkNames(against ?? [], WORKLOADS.flatMap(rivalsOf));

const ENVIRONMENTS = {
  "scikit-learn": "environment",
  "ONNX Runtime": "environment",
  polars: "environment",
  mlpack: "mlpack",
  fastText: "fasttext",
};
/** float32, and small differences in smoothing, move a few close calls. Below this, a naive Bayes peer is wrong. */
const LEAST_AGREEMENT = 0.98;

/** The reference backend would take minutes to read the large files. */
function rivalsOf({ threads, format, ours, peers = [] }) {
  return [...(threads || format ? [] : ["reference"]), ...(ours ? [] : ["scikit-learn"]), ...peers];
}

function takesPart(name, { id }) {
  if (against ? !against.includes(name) : ENVIRONMENTS[name] && !flags.peers) return false;
  if (name !== "onnxruntime-web") return true;
  return existsSync(`bench/node_modules/${name}`) && existsSync(`${FOLDER}/${id}.onnx`);
}

function inProcess(name, workload) {
  const spec = JSON.stringify({
    ...workload,
    smoothings: SMOOTHINGS,
    leastAgreement: name === "fastText" ? 0 : LEAST_AGREEMENT,
  });
  const [program, script] = ENVIRONMENTS[name]
    ? [python(ENVIRONMENTS[name]), "bench/peers/contend.py"]
    : [process.execPath, "bench/contend.js"];
  return JSON.parse(run(program, [script, name, spec]).trim().split("\n").at(-1));
}

function commandOf(name, { id, data }) {
  const backend = name === "bayesfold" ? "wasm" : name;
  const rows = "[[0, 1], [1, 2], [5, 6], [7, 7]], [0, 0, 1, 1]";
  if (name === "scikit-learn") {
    const cold = `from sklearn.naive_bayes import GaussianNB; print(GaussianNB().fit(${rows}).predict([[6, 6]])[0])`;
    return [python("environment"), id === "cold" ? ["-c", cold] : ["bench/peers/from_csv.py", csvOf(data)]];
  }
  const cold = `import { GaussianNB, setBackend } from "./dist/index.js"; setBackend("${backend}");
    console.log(new GaussianNB().fit(${rows}).predict([[6, 6]]).join())`;
  const model = id === "csv" ? ["--model", "gaussian"] : ["--model", "naive"];
  const cv = () => ["dist/cli.js", "cv", csvOf(data), ...model, "--json", "--jobs", "1", "--backend", backend];
  return [process.execPath, id === "cold" ? ["--input-type=module", "-e", cold] : cv()];
}

const answers = new Map();
function wholeProcess(name, workload) {
  const command = commandOf(name, workload);
  let output;
  const first = secondsOf(() => {
    output = JSON.parse(run(...command));
  });
  const answer = output.accuracy?.mean ?? output;
  if (name === "bayesfold") answers.set(workload, answer);
  if (Math.abs(answer - answers.get(workload)) > 1e-9) return { "whole process": { agreement: 0 } };
  const more = Array.from({ length: first > 30 ? 0 : first > 3 ? 2 : 8 }, () => secondsOf(() => run(...command)));
  return { "whole process": { agreement: 1, seconds: median([first, ...more]) } };
}

const results = {};
for (const workload of WORKLOADS.filter(({ id }) => chosen.length === 0 || chosen.includes(id))) {
  if (workload.data) prepare(workload.data);
  const measured = {};
  // bayesfold always runs, and first, because the others are checked against its answers.
  for (const name of ["bayesfold", ...rivalsOf(workload).filter((rival) => takesPart(rival, workload))]) {
    console.error(`${workload.id}: ${name}`);
    measured[name] = (workload.model || workload.format ? inProcess : wholeProcess)(name, workload);
  }
  results[workload.id] = measured;
  // After each workload, so that a run that is cut short keeps what it has measured.
  if (flags.write) record(workload.id, measured);
}

console.log(speedTables(results));
if (flags.write) await publishSpeed();
