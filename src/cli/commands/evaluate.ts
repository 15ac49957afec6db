import { evaluate as evaluateOn } from "../../workflows/evaluate.js";
import type { ValidationResult } from "../../workflows/results.js";
import { predictionRows, type WriteRows, writeCsv } from "../csv.js";
import type { Flags } from "../flags.js";
import { openData, readModel } from "../input.js";
import { checkOutputs } from "../output.js";
import { printValidation, writeReport } from "../present.js";

export async function evaluate(modelPath: string, path: string, flags: Flags): Promise<void> {
  await checkOutputs(flags, modelPath, path);
  const model = await readModel(modelPath);
  const { source, options } = await openData(path, flags);
  const score = (write?: WriteRows): Promise<ValidationResult> =>
    evaluateOn(model, source, {
      ...options,
      report: !!flags.report,
      onPredictions: write && ((batch) => write(predictionRows(batch))),
    });
  const result = await (flags.predictions ? writeCsv(flags.predictions, score) : score());
  if (flags.report) await writeReport(flags.report, result);
  await printValidation(result, flags);
}
