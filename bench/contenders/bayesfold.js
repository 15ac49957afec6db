import { openAsBlob, readFileSync } from "node:fs";
import * as bayesfold from "../../dist/esm/index.js";
import { readTable } from "../../dist/esm/io.js";
import { startThreads } from "../../dist/esm/threads.js";
import { csvOf, fileOf, rowsOf } from "../data.js";

const { crossValScore, leaveOneOut, setBackend, stratifiedKFold, tune } = bayesfold;

function shared(values) {
  const copy = new Float64Array(new SharedArrayBuffer(values.byteLength));
  copy.set(values);
  return copy;
}

async function formOf(workload, { documents, y: _, ...matrix }) {
  if (workload.table) {
    const table = (await readTable(readFileSync(csvOf(workload.data)))).drop("label");
    return { X: table, first: table.take([0]) };
  }
  if (workload.threads) matrix.data = shared(matrix.data);
  const X = documents ?? (workload.nested ? rowsOf(matrix) : matrix);
  if (Array.isArray(X)) return { X, first: X.slice(0, 1) };
  const { cols, indptr } = matrix;
  return {
    X,
    first: { rows: 1, cols, data: new Float64Array(indptr ? 0 : cols), ...(indptr && { indices: [], indptr: [0, 0] }) },
  };
}

export default async function contend(workload, data, backend) {
  setBackend(backend);
  if (workload.format) {
    const path = await fileOf(workload.data, workload.format);
    return { read: async () => (await readTable(await openAsBlob(path), { name: path })).column("label") };
  }
  if (workload.threads) await startThreads(workload.threads);
  const { X, first } = await formOf(workload, data);
  const { y } = data;
  const create = () => new bayesfold[workload.model](workload.options);
  const cv = stratifiedKFold(10, { seed: 0 });
  const grid = { varSmoothing: workload.smoothings };
  const row = data.data && Array.from(data.data.subarray(0, data.cols));
  return {
    // A scoring table is built when it is first used, and scikit-learn counts that as fitting.
    fit() {
      const model = create().fit(X, y);
      model.predict(first);
      return model;
    },
    predict: (model) => model.predict(X),
    "one row": (model) => [model.predictOne(row)],
    "10-fold": () => crossValScore(create(), X, y, { cv }),
    "leave-one-out": () => crossValScore(create(), X, y, { cv: leaveOneOut() }),
    tune: () => tune(create(), X, y, { cv, grid }).results.map(({ score }) => score),
  };
}
