// The peers from npm, each set up as its own manual says.

import { readFileSync } from "node:fs";
import { FOLDER, rowsOf } from "../data.js";

const split = (document) => document.toLowerCase().match(/\w{2,}/g) ?? [];

export const PEERS = {
  async "ml-naivebayes"(workload, data) {
    const Model = (await import("ml-naivebayes"))[workload.model];
    const [X, y] = [rowsOf(data), Array.from(data.y)];
    return {
      fit() {
        const model = new Model();
        model.train(X, y);
        return model;
      },
      predict: (model) => model.predict(X),
    };
  },

  async wink(_, { documents, y }) {
    const { default: create } = await import("wink-naive-bayes-text-classifier");
    return {
      fit() {
        const model = create();
        model.definePrepTasks([split]);
        model.defineConfig({ smoothingFactor: 1 });
        for (const [r, document] of documents.entries()) model.learn(document, String(y[r]));
        model.consolidate();
        return model;
      },
      predict: (model) => documents.map((document) => model.predict(document)),
    };
  },

  async bayes(_, { documents, y }) {
    const { default: create } = await import("bayes");
    return {
      async fit() {
        const model = create({ tokenizer: split });
        for (const [r, document] of documents.entries()) await model.learn(document, String(y[r]));
        return model;
      },
      predict: (model) => Promise.all(documents.map((document) => model.categorize(document))),
    };
  },

  /** Runs the model that the ONNX Runtime contender exported. */
  async "onnxruntime-web"(workload, { data, rows, cols }) {
    const { env, InferenceSession, Tensor } = await import("onnxruntime-web");
    env.wasm.numThreads = 1;
    const session = await InferenceSession.create(readFileSync(`${FOLDER}/${workload.id}.onnx`));
    const run = (count) => {
      const X = new Tensor("float32", new Float32Array(data.subarray(0, count * cols)), [count, cols]);
      return async () => (await session.run({ X }, ["label"])).label.data;
    };
    return { predict: run(rows), "one row": run(1) };
  },
};
