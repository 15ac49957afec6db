import { basename } from "node:path";
import type { Command } from "commander";
import { isolated } from "../../report/escape.js";
import { evaluate as evaluateOn } from "../../workflows/evaluate.js";
import type { Flags } from "../flags.js";
import { openData, readModel } from "../input.js";
import { checkOutputs } from "../output.js";
import { printValidation, writeReport } from "../present.js";
import { withPredictions } from "../rows.js";

export async function evaluate(modelPath: string, path: string, flags: Flags, command: Command): Promise<void> {
  if (flags.database !== undefined)
    return (await import("../database/learning.js")).evaluate(modelPath, path, flags, command);
  await checkOutputs(flags, modelPath, path);
  const model = await readModel(modelPath);
  const { source, options } = await openData(path, flags);
  const result = await withPredictions(flags.predictions, (onPredictions) =>
    evaluateOn(model, source, { ...options, onPredictions, report: !!flags.report }),
  );
  const modelName = basename(modelPath);
  const title = `${isolated(modelName)} on ${isolated(basename(result.dataset.name))}`;
  if (flags.report) await writeReport(flags.report, result, { title, modelName: `${modelName} (${model.spec.name})` });
  await printValidation(result, flags);
}
