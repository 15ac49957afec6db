import type { Command } from "commander";
import { splitterFor } from "../../workflows/folds.js";
import { validate } from "../../workflows/validate.js";
import type { Flags } from "../flags.js";
import { openData } from "../input.js";
import { checkOutputs } from "../output.js";
import { printValidation, writeReport } from "../present.js";
import { withPredictions } from "../rows.js";

export async function cv(path: string, flags: Flags, command: Command): Promise<void> {
  if (flags.database !== undefined) return (await import("../database/learning.js")).cv(path, flags, command);
  // Flags that clash are refused before any file is looked at.
  splitterFor(flags);
  await checkOutputs(flags, path);
  const { source, options } = await openData(path, flags);
  const result = await withPredictions(flags.predictions, (onPredictions) =>
    validate(source, { ...options, onPredictions, report: !!flags.report }),
  );
  if (flags.report) await writeReport(flags.report, result);
  await printValidation(result, flags);
}
