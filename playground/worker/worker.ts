import { BayesfoldError, loadModel, type Model } from "bayesfold";
import { toJavaScript } from "bayesfold/js";
import { createReport } from "bayesfold/report";
import { compare, type InspectOptions, inspect, predict, train, validate } from "bayesfold/workflows";
import { csvEncoder } from "../../src/cli/shared/encoders.js";
import { predictionRows } from "../../src/cli/shared/predictions.js";
import { OPTIONS } from "../../src/cli/shared/words.js";
import { asControl } from "../settings/controls.js";
import type { Jobs, Preview, Reply } from "./jobs.js";
import { race } from "./race.js";

const reply = (message: Reply): void => postMessage(message);

/** Makes a workflow speak to the page. It would refuse a value by its option's name, so that is done here by its control's. */
function speaking<Options extends object>(
  options: Options,
  task: string,
  { size }: File,
): Options & Pick<InspectOptions, "wording" | "onProgress"> {
  for (const [option, value] of Object.entries(options)) {
    const { accepts, expected } = OPTIONS[option];
    if (value !== undefined && !accepts(value))
      throw new BayesfoldError("INVALID_OPTION", [{ option }, ` must be ${expected}.`]);
  }
  return {
    ...options,
    wording: asControl,
    onProgress: ({ bytes }) => reply({ task, share: bytes < size ? bytes / size : undefined }),
  };
}

const PREVIEW_ROWS = 5;

const asFile = (model: Model): string => `${JSON.stringify(model)}\n`;

const jobs: Jobs = {
  inspect: (file, options) => inspect(file, speaking(options, "Reading", file)),

  async train(file, options) {
    const { model, ...result } = await train(file, speaking(options, "Training", file));
    return { ...result, model: asFile(model) };
  },

  async decide(text, { threshold = [] }) {
    const model = loadModel(text);
    const spelled = Array.from(
      threshold,
      ([label, p]) => [model.classes.find((own) => String(own) === label) ?? label, p] as const,
    );
    return asFile(model.withDecision({ threshold: new Map(spelled) }));
  },

  toModule: async (text) => toJavaScript(loadModel(text)),

  async validate(file, options, comparing) {
    const result = await validate(file, { ...speaking(options, "Cross-validating", file), report: true });
    const title = `${file.name}: predicting ${result.dataset.target}`;
    const comparison = comparing && (await compare(file, speaking(comparing, "Comparing", file)));
    const { accuracy, baseline, warnings } = result;
    return { report: createReport(result, { title, comparison }), accuracy, baseline, warnings };
  },

  async firstRow(model, file, options) {
    for await (const { kept } of predict(loadModel(model), file, options)) return kept.row(0);
    return {};
  },

  async score(text, file, options) {
    const model = loadModel(text);
    const predictions = predict(model, file, speaking(options, "Scoring", file));
    const { encode, warnings } = csvEncoder();
    const pieces: Blob[] = [];
    let rows = 0;
    let preview: Preview = { header: [], rows: [] };
    for await (const batch of predictions) {
      // The shared code is typed by the source, whose tables show more than the package declares.
      const predicted = predictionRows(batch as never, model.classes, options);
      pieces.push(new Blob([...encode(predicted)]));
      const { header, count, rowAt } = predicted;
      if (rows === 0)
        preview = {
          header: header.map(String),
          rows: Array.from({ length: Math.min(count, PREVIEW_ROWS) }, (_, r) => rowAt(r)),
        };
      rows += batch.predicted.length;
    }
    return {
      csv: new Blob(pieces, { type: "text/csv" }),
      rows,
      preview,
      warnings: [...predictions.warnings, ...warnings()],
    };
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
