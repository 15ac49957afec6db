import type { Command } from "commander";
import { fail } from "../../errors.js";
import { predict as predictOn } from "../../workflows/predict.js";
import type { Flags } from "../flags.js";
import { openData, readModel } from "../input.js";
import { checkOutputs } from "../output.js";
import { writeRows } from "../rows.js";
import { predictionRows } from "../shared/predictions.js";
import { warn } from "../terminal.js";

export async function predict(modelPath: string, path: string, flags: Flags, command: Command): Promise<void> {
  if (flags.database !== undefined || flags.into !== undefined) {
    const { predictInto } = await import("../database/predict-into.js");
    return predictInto(modelPath, path, flags, command);
  }
  if (flags.submission !== undefined && flags.explain) fail("INVALID_OPTION", "--submission cannot go with --explain.");
  await checkOutputs(flags, modelPath, path);
  const model = await readModel(modelPath);
  const { source, options } = await openData(path, flags);
  const predictions = predictOn(model, source, options);
  const { warnings } = await writeRows(flags.output ?? "-", flags.json ? "json" : "csv", async (write) => {
    for await (const batch of predictions) {
      if (!(await write(predictionRows(batch, model.classes, flags)))) break;
    }
    return { warnings: predictions.warnings };
  });
  warn(warnings);
}
