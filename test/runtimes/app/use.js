// What every runtime does with the package. The test writes files.json, which holds each file in base64,
// and exported.js, which is a model as a module.

import { predictTop } from "./exported.js";
import files from "./files.json" with { type: "json" };

const bytesOf = (name) => Uint8Array.from(atob(files[name]), (byte) => byte.charCodeAt(0));

/** Collects the names of the Wasm kernels that are loaded from now on. */
function watchKernels() {
  const kernels = new Set();
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, [module, imports]) {
      for (const { name } of WebAssembly.Module.exports(module)) kernels.add(name);
      return new Instance(module, imports);
    },
  });
  return kernels;
}

export async function use({ getBackend, loadModel, NaiveBayes, TextNB }, { readTable }) {
  const kernels = watchKernels();
  const table = await readTable(new Blob([bytesOf("penguins.csv")]));
  const model = new NaiveBayes().fit(table.drop("species"), table.column("species"));
  const filter = new TextNB().fit(["Win cash now", "Lunch at the café?"], ["spam", "ham"]);
  const reopened = (saved) => loadModel(JSON.stringify(saved));

  const rows = {};
  for (const name of Object.keys(files)) {
    const options = name.endsWith(".xlsx") ? { sheet: "Dates" } : {};
    rows[name] = (await readTable(bytesOf(name).buffer, options)).row(1);
  }
  return {
    backend: getBackend(),
    readsCsvInWasm: kernels.has("splitRecords"),
    predicted: model.predict(table),
    probabilities: reopened(model).predictProba(table).toArray(),
    verdicts: reopened(filter).predict(["CAFÉ", "cash"]),
    exported: predictTop({ size: 2, note: "Café lunch" }, 2),
    rows,
  };
}
