import { Target } from "../../data/labels.js";
import type { Table } from "../../data/table.js";
import type { AnyModel } from "../../models/estimator.js";
import { quoteMistakes } from "../../report/mistakes.js";
import { validate } from "../../validation/cross-validate.js";
import { Counter } from "../../validation/passes.js";
import { planFor } from "../../validation/plan.js";
import { Recorder } from "../../validation/recorder.js";
import { runOver, type Survey, surveyOf } from "../../workflows/dataset/replay.js";
import { openToLearn, splitterFor } from "../choose.js";
import { PREDICTIONS_HEADER, writeCsv } from "../csv.js";
import type { Flags } from "../flags.js";
import { DataFile } from "../input.js";
import { checkOutputs } from "../output.js";
import { printValidation, reportOn, withReading, writeReport } from "../present.js";

const DEFAULT_MAX_MEMORY = 2 ** 30;

export async function cv(path: string, flags: Flags): Promise<void> {
  const splitter = splitterFor(flags);
  await checkOutputs(flags, path);
  const data = await DataFile.at(path, flags);
  const { dataset, model } = await openToLearn(data, flags);
  const { spec } = model;
  const survey = await surveyOf(dataset, spec, {
    maxBytes: flags.maxMemory ?? DEFAULT_MAX_MEMORY,
    shareRead: () => data.shareRead(),
    reopen: data.size === undefined ? undefined : async () => (await openToLearn(data, flags)).dataset,
  });

  const plan = planFor(survey.target, { cv: splitter, groups: survey.groups?.asLabels, sampleWeight: survey.weights });
  const recorder = new Recorder(plan, flags.predictions || flags.report ? "predictions" : "ranking");
  const counter = new Counter(spec, plan, survey.first, survey.columns);
  const result = withReading(await runOver(survey, validate(spec, plan, counter, recorder)), dataset);

  if (flags.predictions) {
    const { rows, folds, actual, predicted } = recorder.outOfFold();
    await writeCsv(flags.predictions, PREDICTIONS_HEADER, (writeRows) =>
      writeRows(rows.length, (i) => [
        dataset.rowNumber(rows[i]),
        folds[i] + 1,
        actual[i],
        predicted[i],
        actual[i] === predicted[i],
      ]),
    );
  }
  if (flags.report) {
    const report = reportOn(result, recorder.outOfFold(), dataset, await fitted(model, survey));
    await survey.replay((X, offset) => quoteMistakes(report.mistakes, X as Table, offset));
    await writeReport(flags.report, report);
  }
  await printValidation(result, dataset, flags);
}

async function fitted(model: AnyModel, { replay, target, weights }: Survey): Promise<AnyModel> {
  await replay((X, offset) => {
    const end = offset + (X as Table).rows;
    const y = new Target(target.classes, target.codes.subarray(offset, end));
    model.partialFit(X, y.asLabels, { sampleWeight: weights?.subarray(offset, end) });
  });
  return model;
}
