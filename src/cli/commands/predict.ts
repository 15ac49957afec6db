import { cellAt } from "../../data/table.js";
import { reasonsFor } from "../../report/inspection.js";
import { predict as predictOn } from "../../workflows/predict.js";
import { writeCsv } from "../csv.js";
import type { Flags } from "../flags.js";
import { openData, readModel } from "../input.js";
import { checkOutputs } from "../output.js";
import { warn } from "../terminal.js";

export async function predict(modelPath: string, path: string, flags: Flags): Promise<void> {
  await checkOutputs(flags, modelPath, path);
  const model = await readModel(modelPath);
  const { source, options } = await openData(path, flags);
  const predictions = predictOn(model, source, options);
  const added = [
    ...(flags.proba ? model.classes.map((label) => `proba_${label}`) : []),
    ...(flags.explain ? ["explanation"] : []),
  ];
  await writeCsv(flags.output ?? "-", async (write) => {
    for await (const { predicted, kept, probabilities, explain } of predictions) {
      const taken = await write({
        header: ["predicted", ...kept.names, ...added],
        count: predicted.length,
        rowAt: (r) => [
          predicted[r],
          ...kept.columns.map((column) => cellAt(column, r)),
          ...(probabilities?.row(r) ?? []),
          ...(flags.explain ? [reasonsFor(explain(r))] : []),
        ],
      });
      if (!taken) break;
    }
  });
  warn(predictions.warnings);
}
