import { BayesfoldError, loadModel } from "bayesfold";
import { createReport } from "bayesfold/report";
import { type InspectOptions, inspect, predict, train, validate } from "bayesfold/workflows";
import { csvEncoder } from "../../src/cli/shared/encoders.js";
import { predictionRows } from "../../src/cli/shared/predictions.js";
import { asControl } from "../settings/controls.js";
import type { Jobs, Reply } from "./jobs.js";
import { race } from "./race.js";

const reply = (message: Reply): void => postMessage(message);

/** The options that make a workflow speak to the page. */
function speaking(task: string, { size }: File): Pick<InspectOptions, "wording" | "onProgress"> {
  return {
    wording: asControl,
    onProgress: ({ bytes }) => reply({ task, share: bytes < size ? bytes / size : undefined }),
  };
}

const jobs: Jobs = {
  inspect: (file, options) => inspect(file, { ...options, ...speaking("Reading", file) }),

  async train(file, options) {
    const { model, ...result } = await train(file, { ...options, ...speaking("Training", file) });
    return { ...result, model: `${JSON.stringify(model)}\n` };
  },

  async validate(file, options) {
    const result = await validate(file, { ...options, ...speaking("Cross-validating", file), report: true });
    const title = `${file.name}: predicting ${result.dataset.target}`;
    // The page lists the warnings, together with those of training.
    return { report: createReport({ ...result, warnings: [] }, { title }), warnings: result.warnings };
  },

  async firstRow(model, file, options) {
    for await (const { kept } of predict(loadModel(model), file, options)) return kept.row(0);
    return {};
  },

  async score(text, file, options) {
    const model = loadModel(text);
    const predictions = predict(model, file, { ...options, ...speaking("Scoring", file) });
    const { encode, warnings } = csvEncoder();
    const pieces: Blob[] = [];
    let rows = 0;
    for await (const batch of predictions) {
      // The shared code is typed by the source, whose tables show more than the package declares.
      pieces.push(new Blob([...encode(predictionRows(batch as never, model.classes, options))]));
      rows += batch.predicted.length;
    }
    return { csv: new Blob(pieces, { type: "text/csv" }), rows, warnings: [...predictions.warnings, ...warnings()] };
  },

  race: async () => race((share) => reply({ task: "Racing", share })),
};

/** Chromium reads no file that has changed since it was chosen, and calls that a network error. */
async function whyFailed(error: Error, file: File | undefined): Promise<string> {
  try {
    await file?.slice(0, 1).arrayBuffer();
    return error.message;
  } catch {
    return `${file?.name} has changed or moved since it was chosen. Choose it again.`;
  }
}

addEventListener("message", async ({ data: [job, ...args] }: MessageEvent<[keyof Jobs, ...unknown[]]>) => {
  try {
    reply({ result: await Reflect.apply(jobs[job], undefined, args) });
  } catch (error) {
    if (error instanceof BayesfoldError) reply({ error: { code: error.code, parts: error.parts } });
    else
      reply({
        failure: await whyFailed(
          error as Error,
          args.find((arg) => arg instanceof File),
        ),
      });
  }
});
