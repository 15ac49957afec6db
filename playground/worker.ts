import type { Label } from "bayesfold";
import { readTable } from "bayesfold/io";
import { createReport } from "bayesfold/report";
import { validate } from "bayesfold/workflows";
import type { Jobs, Reply, Source, Summary } from "./jobs.js";
import { race } from "./race.js";

const SAMPLE_ROWS = 2000;

const reply = (message: Reply): void => postMessage(message);

let kept: { key: string; summary: Summary } | undefined;

async function summarize({ file, options }: Source): Promise<Summary> {
  const table = await readTable(file, {
    ...options,
    onProgress: ({ bytes }) => reply({ task: "Reading", share: bytes / file.size }),
  });
  const { rows, source, names, types } = table;
  const length = Math.min(rows, SAMPLE_ROWS);
  const sample = table.take(Array.from({ length }, (_, i) => Math.floor((i * rows) / length)));
  const valuesOf = (name: string): Label[] => [...new Set(sample.column(name))].filter((value) => value !== null);
  const columns = names.map((name, j) => ({ name, type: types[j], values: valuesOf(name) }));
  return { rows, source, columns, sparseColumns: table.sparse?.cols, firstRow: table.row(0) };
}

const jobs: Jobs = {
  async read(source) {
    if (kept?.key !== source.key) kept = { key: source.key, summary: await summarize(source) };
    return kept.summary;
  },

  async validate({ file, options }, settings) {
    const result = await validate(file, {
      ...options,
      ...settings,
      report: true,
      onProgress: ({ bytes }) =>
        reply({ task: "Cross-validating", share: bytes < file.size ? bytes / file.size : undefined }),
    });
    const { target, features } = result.dataset;
    return {
      report: createReport(result, { title: `${file.name}: predicting ${target}` }),
      model: JSON.stringify(result.model),
      features: features.map(({ name }) => name),
    };
  },

  race: async () => race((share) => reply({ task: "Racing", share })),
};

addEventListener("message", async ({ data: [job, ...args] }: MessageEvent<[keyof Jobs, ...unknown[]]>) => {
  try {
    reply({ result: await Reflect.apply(jobs[job], undefined, args) });
  } catch (error) {
    reply({ error: (error as Error).message });
  }
});
