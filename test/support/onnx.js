// Runs ONNX files in ONNX Runtime.

import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { onTestFinished } from "vitest";

env.wasm.numThreads = 1;

/** A failure is thrown, and need not be logged too. */
export const QUIET = { logSeverityLevel: 4 };
const ARRAYS = { float32: Float32Array, float64: Float64Array };

function tensorOf(type, cells, shape) {
  if (type === "string")
    return new Tensor(
      type,
      cells.map((cell) => String(cell ?? "")),
      shape,
    );
  return new Tensor(
    type,
    ARRAYS[type].from(cells, (cell) => cell ?? Number.NaN),
    shape,
  );
}

/** A session that lasts for one test. `score` takes rows as `predict` does, and gives plain arrays. */
export async function openOnnx(bytes) {
  const session = await InferenceSession.create(bytes, QUIET);
  onTestFinished(() => session.release());
  const feed = (rows) =>
    Object.fromEntries(
      session.inputMetadata.map(({ name, type, shape: [, width] }) => {
        const cells = rows.flatMap((row) => (Array.isArray(row) ? row : [row[name]]));
        return [name, tensorOf(type, cells, [rows.length, width])];
      }),
    );
  async function score(rows) {
    const { label, probabilities, answered } = await session.run(feed(rows), QUIET);
    const [, classes] = probabilities.dims;
    return {
      label: Array.from(label.data, { int64: Number, bool: Boolean }[label.type]),
      probabilities: rows.map((_, r) => Array.from(probabilities.data.subarray(r * classes, (r + 1) * classes))),
      ...(answered && { answered: Array.from(answered.data, Boolean) }),
    };
  }
  return { session, feed, score };
}

/** What `score` should give. */
export function predictions(model, rows) {
  return { label: Array.from(model.predict(rows)), probabilities: rows.map((row) => model.predictProbaOne(row)) };
}
