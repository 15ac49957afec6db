import { Target } from "../data/labels.js";
import type { Table } from "../data/table.js";
import { show } from "../errors.js";
import { withPartsOnly } from "../models/columns/dates.js";
import { readOptions } from "../options.js";
import { validate as validationPasses } from "../validation/cross-validate.js";
import { Counter } from "../validation/passes.js";
import { planFor } from "../validation/plan.js";
import { observerFor, PredictionQueue, PredictionStore } from "../validation/predictions.js";
import { Recorder } from "../validation/recorder.js";
import type { Validation } from "../validation/result.js";
import { Input } from "./dataset/input.js";
import { validationResult } from "./dataset/result.js";
import { runOver, scanOf } from "./dataset/scan.js";
import { checkProba, deciding } from "./decisions.js";
import { tooManyRefits } from "./fallback.js";
import { splitterFor } from "./folds.js";
import { MistakeFinder } from "./mistakes.js";
import { chooseModel, openToLearn } from "./model.js";
import type { Source } from "./options/columns.js";
import { VALIDATE_OPTIONS, type ValidateOptions } from "./options/workflows.js";
import { profileOf } from "./profile/features.js";
import { Profiler } from "./profile/profiler.js";
import type { ValidationResult } from "./results.js";
import { tallierFor } from "./tally.js";

/** Cross-validates a model on a source. The result is the same whether or not the rows fit in `maxMemory`. */
export async function validate(source: Source, given: ValidateOptions = {}): Promise<ValidationResult> {
  const options = readOptions("validate", given, VALIDATE_OPTIONS, { maxMemory: 2 ** 30 });
  checkProba(options);
  // Options that clash are refused before the source is opened.
  splitterFor(options);
  const input = new Input(source, given);
  const { dataset, model: reader } = await openToLearn(input, options);
  const scan = await scanOf(dataset, reader.spec, {
    maxBytes: options.maxMemory,
    shareRead: () => input.shareRead,
    reopen: input.rereadable ? async () => (await openToLearn(input, options)).dataset : undefined,
  });

  // Only now are the rows counted. The blend and naive Bayes find the same columns, so the scan serves either.
  const { model: chosen, fallback } = chooseModel(dataset, options, tooManyRefits(dataset.rows, options));
  const { classes } = scan.target;
  const model = deciding(chosen, options, classes);
  const { spec } = model;
  const cv = splitterFor(options, scan.times);
  const plan = planFor(scan.target, { cv, groups: scan.groups?.asLabels, sampleWeight: scan.weights }, spec.decision);
  const { predictions, onPredictions, proba, report } = options;
  const store = predictions || report ? new PredictionStore(plan, predictions ? "all" : "sample") : undefined;
  const queue = onPredictions && new PredictionQueue(plan, proba);
  const handOver = async (finished = false): Promise<void> => {
    for (const batch of queue?.take(finished) ?? []) {
      await onPredictions?.({
        ...batch,
        rows: batch.rows.map((row) => dataset.sourceRow(row)),
        ...(proba && { classes }),
      });
    }
  };
  const sinks = report ? ([new MistakeFinder(classes.length), tallierFor(plan, spec.decision)] as const) : undefined;
  const observers = [store, queue, sinks && observerFor(plan, sinks)].filter((observer) => observer !== undefined);
  const recorder = new Recorder(plan, "ranking", observers);
  const counter = new Counter(spec, plan, scan.first, scan.columns);
  const validation = await runOver(scan, validationPasses(spec, plan, counter, recorder, options), handOver);
  await handOver(true);
  validation.warnings.push(...baselineWarnings(validation));
  const outOfFold = store?.outOfFold();
  if (!sinks) return validationResult(validation, dataset, options, { outOfFold, fallback });

  const [finder, tallier] = sinks;
  const profiler = new Profiler();
  await scan.replay((X, offset) => {
    const part = <T extends Int32Array | Float64Array>(byRow: T): T =>
      byRow.subarray(offset, offset + (X as Table).rows) as T;
    const [y, groups] = [plan.target, plan.groups].map((all) => all && new Target(all.classes, part(all.codes))) as [
      Target,
      Target?,
    ];
    const sampleWeight = plan.weights && part(plan.weights);
    model.partialFit(X, y.asLabels, { sampleWeight, groups: groups?.asLabels });
    profiler.add(withPartsOnly(X as Table, scan.columns), y, sampleWeight);
    finder.quote(X as Table, offset);
  });
  model.source = dataset.trainingSource();
  const [mistakes, tally] = [finder.result(classes, model), tallier.result(classes)];
  const profile = profileOf("training", profiler, model.fitted);
  return validationResult(validation, dataset, options, { outOfFold, mistakes, tally, profile, model, fallback });
}

/** @internal */
export function baselineWarnings({ accuracy, baseline, classes }: Validation): string[] {
  const least = baseline.accuracy ?? 0;
  // Sums of weights may differ in their last digits.
  if (classes.length === 1 || accuracy.pooled > least + 1e-12) return [];
  const figures = `its accuracy is ${accuracy.pooled.toFixed(3)}, and always predicting ${show(baseline.label)} gives ${least.toFixed(3)}`;
  return [`The model does not beat the baseline: ${figures}.`];
}
