import { Scores } from "../data/scores.js";
import { withPartsOnly } from "../models/columns/dates.js";
import type { Model } from "../models/types.js";
import { readOptions } from "../options.js";
import { asModel } from "../validation/cross-validate.js";
import { Evaluation } from "../validation/evaluation.js";
import { Dataset } from "./dataset/dataset.js";
import { Input } from "./dataset/input.js";
import { asLabelsOf, Mismatches } from "./dataset/mismatch.js";
import { validationResult } from "./dataset/result.js";
import { rolesToApply } from "./dataset/roles.js";
import { checkProba, deciding } from "./decisions.js";
import { MistakeFinder } from "./mistakes.js";
import type { Source } from "./options/columns.js";
import { EVALUATE_OPTIONS, type EvaluateOptions } from "./options/workflows.js";
import { profileOf, profilerBeside } from "./profile/features.js";
import type { ValidationResult } from "./results.js";
import { Tallier } from "./tally.js";
import { baselineWarnings } from "./validate.js";

/** Scores a fitted model on a source's labelled rows, in memory that does not grow with them. */
export async function evaluate(
  fitted: Pick<Model, "classes" | "toJSON">,
  source: Source,
  given: EvaluateOptions = {},
): Promise<ValidationResult> {
  const options = readOptions("evaluate", given, EVALUATE_OPTIONS, {});
  checkProba(options);
  const model = deciding(asModel(fitted), options);
  const input = new Input(source, given);
  const dataset = await input.open((file) => new Dataset(file, rolesToApply(file, options, model, true)), model);

  const { classes, spec } = model;
  const finder = new MistakeFinder(classes.length);
  const threshold = spec.decision?.threshold?.probability;
  const tallier = options.report ? new Tallier(classes.length, { threshold }) : undefined;
  const evaluation = new Evaluation(model.fitted, tallier ? [finder, tallier] : []);
  const mismatches = new Mismatches(model, dataset.roles.features);
  const profiler = options.report ? profilerBeside(model.fitted, dataset.roles.features) : undefined;
  for await (const batch of dataset.batches()) {
    const { X, offset, target: read, weights } = batch;
    const target = asLabelsOf(classes, read);
    const probabilities = options.proba ? new Scores(X.rows, classes.length) : undefined;
    const best = evaluation.add(X, target, weights, probabilities);
    mismatches.add(X);
    finder.quote(X, offset);
    profiler?.add(withPartsOnly(X, model.fitted.columns), target, weights);
    await options.onPredictions?.({
      rows: Array.from(best, (_, r) => dataset.sourceRow(offset + r)),
      actual: Array.from(target.codes, (c) => target.classes[c]),
      predicted: Array.from(best, (c) => classes[c] ?? null),
      ...(probabilities && { probabilities, classes }),
    });
  }
  const validation = evaluation.result();
  validation.warnings.unshift(...mismatches.warnings());
  validation.warnings.push(...baselineWarnings(validation));
  if (!(tallier && profiler)) return validationResult(validation, dataset, options);

  const outOfFold = evaluation.predictions();
  const [mistakes, tally] = [finder.result(evaluation.labels, model), tallier.result(evaluation.labels)];
  const profile = profileOf(
    "evaluated",
    profiler,
    model.fitted,
    mismatches.drift.columns().map(({ name }) => name),
  );
  return validationResult(validation, dataset, options, { outOfFold, mistakes, tally, profile, model });
}
