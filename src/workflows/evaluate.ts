import { Scores } from "../data/scores.js";
import type { Model } from "../models/types.js";
import { anyFunction, flag, readOptions } from "../options.js";
import { asModel, describeModel } from "../validation/cross-validate.js";
import { Evaluation } from "../validation/evaluation.js";
import { Dataset } from "./dataset/dataset.js";
import { Fingerprint } from "./dataset/fingerprint.js";
import { Input } from "./dataset/input.js";
import { asLabelsOf, Mismatches } from "./dataset/mismatch.js";
import { validationResult } from "./dataset/result.js";
import { rolesToApply } from "./dataset/roles.js";
import { checkProba, deciding } from "./decisions.js";
import { confidentMistakes, quoteMistakes } from "./mistakes.js";
import type { EvaluateOptions, Source } from "./options.js";
import type { ValidationResult } from "./results.js";
import { decidingRules, labelRules, sourceRules } from "./rules.js";

/** Scores a fitted model on a source's labelled rows, in memory that does not grow with them. */
export async function evaluate(
  fitted: Pick<Model, "classes" | "toJSON">,
  source: Source,
  given: EvaluateOptions = {},
): Promise<ValidationResult> {
  const rules = {
    ...labelRules,
    ...decidingRules,
    onPredictions: anyFunction,
    proba: flag,
    report: flag,
    ...sourceRules,
  };
  const options = readOptions("evaluate", given, rules, {});
  checkProba(options);
  const model = deciding(asModel(fitted), options);
  const input = new Input(source, given);
  const open = (): Promise<Dataset> =>
    input.open((file) => new Dataset(file, rolesToApply(file, options, model, true)), model);

  const { classes, spec } = model;
  const evaluation = new Evaluation(model.fitted);
  const mismatches = new Mismatches(model);
  const dataset = await open();
  const fingerprint = options.report && input.rereadable ? new Fingerprint() : undefined;
  for await (const batch of dataset.batches()) {
    fingerprint?.addFeatures(batch);
    fingerprint?.addLabels(batch);
    const { X, offset, target: read, weights } = batch;
    const target = asLabelsOf(classes, read);
    const probabilities = options.proba ? new Scores(X.rows, classes.length) : undefined;
    const best = evaluation.add(X, target, weights, probabilities);
    mismatches.add(X);
    await options.onPredictions?.({
      rows: Array.from(best, (_, r) => dataset.sourceRow(offset + r)),
      actual: Array.from(target.codes, (c) => target.classes[c]),
      predicted: Array.from(best, (c) => classes[c] ?? null),
      ...(probabilities && { probabilities, classes }),
    });
  }
  const { warnings, ...metrics } = evaluation.result();
  const settings = describeModel(spec);
  const validation = { ...metrics, settings, warnings: [...warnings, ...mismatches.warnings()] };
  if (!options.report) return validationResult(validation, dataset, input);

  const outOfFold = evaluation.predictions();
  const mistakes = confidentMistakes(outOfFold, metrics.classes);
  for await (const { X, offset } of fingerprint?.reread(dataset, open) ?? []) quoteMistakes(mistakes, X, offset);
  return validationResult(validation, dataset, input, { outOfFold, mistakes, model });
}
