import type { Label } from "../../data/labels.js";
import { cellAt, type Table } from "../../data/table.js";
import { fail } from "../../errors.js";
import { reasonsFor } from "../../report/inspection.js";
import { predict as predictOn } from "../../workflows/predict.js";
import type { PredictedBatch } from "../../workflows/results.js";
import { probaNames, type Rows, writeCsv } from "../csv.js";
import type { Flags } from "../flags.js";
import { openData, readModel } from "../input.js";
import { checkOutputs } from "../output.js";
import { warn } from "../terminal.js";

export async function predict(modelPath: string, path: string, flags: Flags): Promise<void> {
  if (flags.submission !== undefined && flags.explain) fail("INVALID_OPTION", "--submission cannot go with --explain.");
  await checkOutputs(flags, modelPath, path);
  const model = await readModel(modelPath);
  const { source, options } = await openData(path, flags);
  const predictions = predictOn(model, source, options);
  const added = addedNames(model.classes, flags);
  await writeCsv(flags.output ?? "-", async (write) => {
    for await (const batch of predictions) {
      if (!(await write(batch.submission ? tableRows(batch.submission) : predictionRows(batch, added, flags)))) break;
    }
  });
  warn(predictions.warnings);
}

function addedNames(classes: readonly Label[], { top = 0, proba, explain }: Flags): string[] {
  return [
    ...classes.slice(0, top).flatMap((_, i) => [`top_${i + 1}`, `top_${i + 1}_proba`]),
    ...(proba ? probaNames(classes) : []),
    ...(explain ? ["explanation"] : []),
  ];
}

function tableRows({ names, rows, columns }: Table): Rows {
  return { header: names, count: rows, rowAt: (r) => columns.map((column) => cellAt(column, r)) };
}

function predictionRows(batch: PredictedBatch, added: readonly string[], flags: Flags): Rows {
  const { predicted, top, probabilities, explain } = batch;
  const kept = tableRows(batch.kept);
  return {
    header: ["predicted", ...kept.header, ...added],
    count: predicted.length,
    rowAt: (r) => [
      predicted[r],
      ...kept.rowAt(r),
      ...(top?.[r].flatMap(({ label, probability }) => [label, probability]) ?? []),
      ...(probabilities?.row(r) ?? []),
      ...(flags.explain ? [reasonsFor(explain(r))] : []),
    ],
  };
}
