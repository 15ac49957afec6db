import { comparisonSummary } from "../../report/comparison.js";
import { validationFacts } from "../../report/facts.js";
import { compare as compareOn } from "../../workflows/compare.js";
import { splitterFor } from "../../workflows/folds.js";
import type { Flags } from "../flags.js";
import { openData } from "../input.js";
import { checkOutputs } from "../output.js";
import { writeReport } from "../present.js";
import { print, printJson, styles, warn } from "../terminal.js";

export async function compare(path: string, flags: Flags): Promise<void> {
  // Flags that clash are refused before any file is looked at.
  splitterFor(flags);
  await checkOutputs(flags, path);
  const { source, options } = await openData(path, flags);
  const { validation, warnings, ...comparison } = await compareOn(source, { ...options, report: !!flags.report });
  const summary = comparisonSummary(comparison, validation);
  if (flags.report) await writeReport(flags.report, validation, { comparison: summary });
  warn(warnings);
  if (flags.json) return printJson({ ...comparison, warnings });
  const { comparisonText } = await import("../../report/text/analysis.js");
  await print(comparisonText(summary, validationFacts(validation), styles()));
}
