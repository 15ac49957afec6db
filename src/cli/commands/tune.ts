import { concatenate } from "../../io/columns/build.js";
import type { AnyModel } from "../../models/estimator.js";
import { TextNB } from "../../models/estimators/text-nb.js";
import type { Columns, Grid, Settings } from "../../models/spec.js";
import { datasetFacts } from "../../report/facts.js";
import { settingsFacts } from "../../report/format.js";
import { quoteMistakes } from "../../report/mistakes.js";
import { crossValidate } from "../../validation/cross-validate.js";
import { tune } from "../../validation/tune.js";
import { surveyOf } from "../../workflows/dataset/replay.js";
import { openToLearn, splitterFor } from "../choose.js";
import { type Flags, SETTINGS } from "../flags.js";
import { DataFile } from "../input.js";
import { checkOutputs, writeModel } from "../output.js";
import { reportOn, withReading, writeReport } from "../present.js";
import { notify, print, printJson, styles, warn } from "../terminal.js";

export async function tuneCommand(path: string, flags: Flags): Promise<void> {
  const cv = splitterFor(flags);
  await checkOutputs(flags, path);
  const { dataset, model: chosen } = await openToLearn(await DataFile.at(path, flags), flags);
  const survey = await surveyOf(dataset, chosen.spec, { maxBytes: Infinity, shareRead: () => 1 });
  const X = concatenate(survey.batches ?? [], dataset.file.source);
  // A lone text column has three models to compare.
  const model: AnyModel = survey.columns.types?.join() === "text" ? new TextNB() : chosen;

  const y = survey.target.asLabels;
  const folds = { cv, groups: survey.groups?.asLabels, sampleWeight: survey.weights };
  const grid = gridFor(model, survey.columns, flags);
  const { bestModel, ...tuning } = tune(model, X, y, { ...folds, grid, scoring: flags.scoring, nested: flags.nested });
  const { outOfFold, ...result } = withReading(crossValidate(bestModel, X, y, folds), dataset);

  bestModel.source = dataset.trainingSource();
  if (flags.output) await writeModel(flags.output, bestModel);
  if (flags.report) {
    const report = reportOn(result, outOfFold, dataset, bestModel);
    quoteMistakes(report.mistakes, X, 0);
    await writeReport(flags.report, { ...report, tuning });
  }
  const { rows, classes, baseline, settings, warnings } = result;
  warn(warnings);
  if (flags.json) await printJson({ rows, classes, baseline, ...tuning, settings, warnings });
  else {
    const { tuningText } = await import("../../report/text/validation.js");
    await print(tuningText(tuning, [...datasetFacts(dataset, classes.length), ...settingsFacts(settings)], styles()));
  }
  if (flags.output) notify(`Saved ${flags.output}: the best candidate, fitted on all the rows.`);
}

/** The model's own grids, with the values that flags give in place of theirs. */
function gridFor({ spec }: AnyModel, columns: Columns, flags: Flags): Grid<Settings>[] {
  const given: Grid<Settings> = {
    ...Object.fromEntries(SETTINGS.map((name) => [name, flags[name]])),
    model: flags.model && flags.model !== "auto" ? [flags.model] : undefined,
  };
  return spec
    .grid(columns)
    .filter(({ numeric }) => !flags.numeric || (numeric?.includes(flags.numeric) ?? true))
    .map((grid) => Object.fromEntries(Object.entries(grid).map(([name, values]) => [name, given[name] ?? values])));
}
