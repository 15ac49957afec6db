import { fail, show } from "../errors.js";
import { worded } from "../messages.js";
import type { Model } from "../models/types.js";
import { readOptions } from "../options.js";
import type { Dataset } from "./dataset/dataset.js";
import { Input } from "./dataset/input.js";
import { deciding } from "./decisions.js";
import { type Choice, openToLearn } from "./model.js";
import type { Source } from "./options/columns.js";
import { TRAIN_OPTIONS, type TrainOptions } from "./options/workflows.js";
import { pruned } from "./prune.js";
import type { TrainResult } from "./results.js";

/** Fits a model in one pass over a source, in memory that does not grow with the rows. */
export async function train(source: Source, given: TrainOptions = {}): Promise<TrainResult> {
  const options = readOptions("train", given, TRAIN_OPTIONS, {});
  const { dataset, model, fallback } = await openToLearn(new Input(source, given), options);
  let learned = false;
  for await (const { X, target, weights, groups } of dataset.batches()) {
    model.partialFit(X, target.asLabels, { sampleWeight: weights, groups: groups?.asLabels });
    learned ||= weights?.some((weight) => weight > 0) ?? true;
  }
  if (!learned) fail("INVALID_DATA", `${dataset.file.name} has no row with any weight.`);
  // Settings that do not suit the data are refused now, before the model can be saved.
  model.fitted.classifier;
  return trainResult({ model, fallback }, dataset, options);
}

/**
 * Completes a model that has learned from all of a dataset's rows, in a file or in a database.
 * @internal
 */
export function trainResult({ model, fallback }: Choice, dataset: Dataset, options: TrainOptions): TrainResult {
  model.source = dataset.trainingSource();
  const identifiers = dataset.roles.identifiers.map(
    (name) => `Column ${show(name)} only identifies the rows, and is left out.`,
  );
  const result = options.prune ? pruned(model) : { model, warnings: [] };
  return {
    model: deciding(result.model, options) as Model,
    ...(fallback && { fallback: worded(fallback, options.wording) }),
    dataset: dataset.summary(),
    warnings: [...dataset.warnings(), ...identifiers, ...result.warnings].map((warning) =>
      worded(warning, options.wording),
    ),
  };
}
