import { validationFacts } from "../../report/facts.js";
import { splitterFor } from "../../workflows/folds.js";
import { tune as tuneOn } from "../../workflows/tune.js";
import type { Flags } from "../flags.js";
import { openData } from "../input.js";
import { checkOutputs, writeModel } from "../output.js";
import { writeReport } from "../present.js";
import { notify, print, printJson, styles, warn } from "../terminal.js";

export async function tune(path: string, flags: Flags): Promise<void> {
  // Flags that clash are refused before any file is looked at.
  splitterFor(flags);
  await checkOutputs(flags, path);
  const { source, options } = await openData(path, flags);
  const { bestModel, validation, warnings, ...tuning } = await tuneOn(source, options);
  if (flags.output) await writeModel(flags.output, bestModel);
  if (flags.report) await writeReport(flags.report, validation, tuning);
  const { rows, classes, baseline, settings } = validation;
  warn(warnings);
  if (flags.json) await printJson({ rows, classes, baseline, ...tuning, settings, warnings });
  else {
    const { tuningText } = await import("../../report/text/validation.js");
    await print(tuningText(tuning, validationFacts(validation), styles()));
  }
  if (flags.output) notify(`Saved ${flags.output}: the best candidate, fitted on all the rows.`);
}
