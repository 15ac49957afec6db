import { quoteMistakes } from "../../report/mistakes.js";
import { Evaluation } from "../../validation/evaluation.js";
import type { Validation } from "../../validation/result.js";
import { Dataset } from "../../workflows/dataset/dataset.js";
import { asLabelsOf, Mismatches } from "../../workflows/dataset/mismatch.js";
import { rolesToApply } from "../../workflows/dataset/roles.js";
import { PREDICTIONS_HEADER, type WriteRows, writeCsv } from "../csv.js";
import type { Flags } from "../flags.js";
import { DataFile, readModel } from "../input.js";
import { checkOutputs } from "../output.js";
import { printValidation, reportOn, withReading, writeReport } from "../present.js";

export async function evaluate(modelPath: string, path: string, flags: Flags): Promise<void> {
  await checkOutputs(flags, modelPath, path);
  const model = await readModel(modelPath);
  const data = await DataFile.at(path, flags);
  const open = async (): Promise<Dataset> => {
    const file = await data.open(model);
    return new Dataset(file, rolesToApply(file, flags, model, true));
  };
  const dataset = await open();
  const evaluation = new Evaluation(model.fitted);

  async function score(writeRows?: WriteRows): Promise<Validation> {
    const { classes, spec } = model;
    const mismatches = new Mismatches(model);
    for await (const { X, target: read, weights } of dataset.batches()) {
      const target = asLabelsOf(classes, read);
      const best = evaluation.add(X, target, weights);
      mismatches.add(X);
      await writeRows?.(X.rows, (r) => {
        const [actual, predicted] = [target.classes[target.codes[r]], classes[best[r]]];
        return [dataset.rowNumber(dataset.rows - X.rows + r), 1, actual, predicted, actual === predicted];
      });
    }
    const { warnings, ...metrics } = evaluation.result();
    const settings = { model: spec.name, options: spec.saved ?? spec.settings };
    return withReading({ ...metrics, settings, warnings: [...warnings, ...mismatches.warnings()] }, dataset);
  }

  const result = await (flags.predictions ? writeCsv(flags.predictions, PREDICTIONS_HEADER, score) : score());
  if (flags.report) {
    const report = reportOn(result, evaluation.predictions(), dataset, model);
    const again = data.size === undefined ? undefined : await open();
    if (again) for await (const { X } of again.batches()) quoteMistakes(report.mistakes, X, again.rows - X.rows);
    await writeReport(flags.report, report);
  }
  await printValidation(result, dataset, flags);
}
