import { shellLine } from "../../report/escape.js";
import { validationFacts } from "../../report/facts.js";
import { splitterFor } from "../../workflows/folds.js";
import { tune as tuneOn } from "../../workflows/tune.js";
import type { Flags } from "../flags.js";
import { openData } from "../input.js";
import { checkOutputs, writeModel } from "../output.js";
import { writeReport } from "../present.js";
import { asArguments } from "../shared/words.js";
import { readStopWords } from "../stop-words.js";
import { notify, print, printJson, styles, warn } from "../terminal.js";

export async function tune(path: string, flags: Flags): Promise<void> {
  // Flags that clash are refused before any file is looked at.
  splitterFor(flags);
  await checkOutputs(flags, path);
  const { stopWords: files = [], ...others } = flags;
  const lists = await Promise.all(files.map(readStopWords));
  const { source, options } = await openData(path, others);
  const stopWords = lists.length > 0 ? lists : undefined;
  const { bestModel, bestOptions, validation, warnings, ...tuning } = await tuneOn(source, {
    ...options,
    stopWords,
    report: !!flags.report,
  });
  const bestFlags = asArguments({ ...bestOptions, stopWords: files[lists.indexOf(bestOptions.stopWords as string[])] });
  if (flags.output) await writeModel(flags.output, bestModel);
  if (flags.report) await writeReport(flags.report, validation, { tuning: { ...tuning, flags: shellLine(bestFlags) } });
  const { rows, classes, baseline, settings } = validation;
  warn(warnings);
  if (flags.json) await printJson({ rows, classes, baseline, ...tuning, bestFlags, settings, warnings });
  else {
    const { tuningText } = await import("../../report/text/validation.js");
    await print(tuningText(tuning, shellLine(bestFlags), validationFacts(validation), styles()));
  }
  if (flags.output) notify(`Saved ${flags.output}: the best candidate, fitted on all the rows.`);
}
