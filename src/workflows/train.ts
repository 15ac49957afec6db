import { fail, show } from "../errors.js";
import type { Model } from "../models/types.js";
import { readOptions } from "../options.js";
import type { Dataset } from "./dataset/dataset.js";
import { Input } from "./dataset/input.js";
import { Learner } from "./dataset/learner.js";
import { deciding } from "./decisions.js";
import { openToLearn } from "./model.js";
import type { Source, TrainOptions } from "./options.js";
import type { TrainResult } from "./results.js";
import { trainRules } from "./rules.js";

/** Fits a model in one pass over a source, in memory that does not grow with the rows. */
export async function train(source: Source, given: TrainOptions = {}): Promise<TrainResult> {
  const options = readOptions("train", given, trainRules, {});
  const input = new Input(source, given);
  const { dataset, model } = await openToLearn(input, options);
  const learner = new Learner(model);
  let learned = false;
  for await (const { X, target, weights } of dataset.batches()) {
    learner.add(X, target, weights);
    learned ||= weights?.some((weight) => weight > 0) ?? true;
  }
  if (!learned) fail("INVALID_DATA", `${dataset.file.name} has no row with any weight.`);
  // Settings that do not suit the data are refused now, before the model can be saved.
  learner.finish();
  model.source = dataset.trainingSource();

  return {
    model: deciding(model, options) as Model,
    dataset: dataset.summary(),
    warnings: input.word([...dataset.warnings(), ...identifierWarnings(dataset)]),
  };
}

/** @internal */
export function identifierWarnings({ roles }: Dataset): string[] {
  return roles.identifiers.map((name) => `Column ${show(name)} only identifies the rows, and is left out.`);
}
