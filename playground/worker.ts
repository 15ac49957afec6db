import * as bayesfold from "bayesfold";
import { readTable, type Table } from "bayesfold/io";
import { createReport } from "bayesfold/report";
import type { Jobs, Reply, Source } from "./jobs.js";
import { race } from "./race.js";

const SAMPLE_ROWS = 2000;

const reply = (message: Reply): void => postMessage(message);

let kept: { key: string; table: Table } | undefined;

async function tableOf({ key, file, options }: Source): Promise<Table> {
  if (kept?.key === key) return kept.table;
  kept = undefined;
  const table = await readTable(file, {
    ...options,
    onProgress: ({ bytes }) => reply({ task: "Reading", share: bytes / file.size }),
  });
  kept = { key, table };
  return table;
}

function modelFor(name: string, X: Table): bayesfold.Model {
  if (name === "auto" || name === "binned")
    return new bayesfold.NaiveBayes({ numeric: name === "auto" ? "gaussian" : name });
  const counts = name === "multinomial" || name === "complement" || name === "bernoulli";
  if (counts && X.types.join() === "text") return new bayesfold.TextNB({ model: name });
  const models: Record<string, new () => bayesfold.Model> = {
    gaussian: bayesfold.GaussianNB,
    multinomial: bayesfold.MultinomialNB,
    complement: bayesfold.ComplementNB,
    bernoulli: bayesfold.BernoulliNB,
    categorical: bayesfold.CategoricalNB,
    pattern: bayesfold.PatternNB,
  };
  return new models[name]();
}

const jobs: Jobs = {
  async read(source) {
    const table = await tableOf(source);
    const length = Math.min(table.rows, SAMPLE_ROWS);
    const sample = table.take(Array.from({ length }, (_, i) => Math.floor((i * table.rows) / length)));
    const { names, types } = table;
    const valuesOf = (name: string): bayesfold.Label[] =>
      [...new Set(sample.column(name))].filter((value) => value !== null);
    return {
      rows: table.rows,
      source: table.source,
      columns: names.map((name, j) => ({ name, type: types[j], values: valuesOf(name) })),
    };
  },

  async validate(source, { target, ignored, model: name, folds, seed }) {
    const whole = await tableOf(source);
    reply({ task: "Cross-validating" });
    const labelled = whole.column(target).flatMap((label, row) => (label === null ? [] : row));
    const table = labelled.length < whole.rows ? whole.take(labelled) : whole;
    const [X, y] = [table.drop(target, ...ignored), table.column(target)];
    const model = modelFor(name, X);
    const result = bayesfold.crossValidate(model, X, y, { cv: bayesfold.stratifiedKFold(folds, { seed }) });
    if (table !== whole) result.warnings.push(`Rows skipped for having no label: ${whole.rows - table.rows}.`);
    result.warnings.push(...(whole.source?.notes ?? []));
    model.fit(X, y);
    return {
      report: createReport(result, { title: `${source.file.name}: predicting ${target}`, model, table: X }),
      model: JSON.stringify(model),
      firstRow: X.row(0),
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
