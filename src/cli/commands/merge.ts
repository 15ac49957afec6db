import { BayesfoldError, counted, fail, show, showSome } from "../../errors.js";
import { CategoryChecker } from "../../io/columns/category-checker.js";
import type { TrainingSource } from "../../io/columns/names.js";
import { symbolOf } from "../../io/columns/units.js";
import { advice, option } from "../../messages.js";
import type { AnyModel } from "../../models/estimator.js";
import { firstDifference } from "../../options.js";
import { pruned } from "../../workflows/prune.js";
import { asTextOptions } from "../../workflows/text.js";
import type { Flags } from "../flags.js";
import { readModel } from "../input.js";
import { checkOutputs, writeModel } from "../output.js";
import { notify, warn } from "../terminal.js";

export async function merge([first, ...others]: string[], flags: Flags & { output: string }): Promise<void> {
  await checkOutputs(flags);
  let merged = await readWhole(first);
  // Asking the merged model for its columns would add it up again for every shard.
  const names = new Set(merged.fitted.columns.names);
  for (const path of others) {
    const model = await readWhole(path);
    try {
      merged = joined(merged, model);
    } catch (error) {
      if (error instanceof BayesfoldError)
        fail(error.code, advice`${path} does not merge with ${first}. ${error.parts}`, error);
      throw error;
    }
    const own = new Set(model.fitted.columns.names);
    const unshared = [...names, ...own].filter((name) => !(names.has(name) && own.has(name)));
    if (unshared.length > 0) warn([`${path} and the models before it do not all have ${showSome(unshared)}.`]);
    for (const name of own) names.add(name);
  }
  const { model, warnings } = flags.prune ? pruned(merged) : { model: merged, warnings: [] };
  await writeModel(flags.output, model);
  warn(warnings);
  const checker = new CategoryChecker();
  checker.addValues((merged.source as TrainingSource | undefined)?.target ?? "target", merged.classes);
  for (const distribution of merged.fitted.columns.types ? merged.fitted.describe() : []) {
    if (distribution.kind === "categories") checker.addValues(String(distribution.feature), distribution.values);
  }
  warn(checker.warnings());
  const classes = counted(merged.classes.length, "class", "classes");
  notify(`Saved ${flags.output}: a ${merged.spec.name} of ${classes}, from ${counted(1 + others.length, "model")}.`);
}

async function readWhole(path: string): Promise<AnyModel> {
  const model = await readModel(path);
  if ((model.source as TrainingSource | undefined)?.pruned) {
    const problem = `${path} was pruned, so it lacks counts that a merge needs`;
    fail("INCOMPATIBLE_MODELS", `${problem}. Train the shards without --prune, and pass it to merge.`);
  }
  return model;
}

function joined(a: AnyModel, b: AnyModel): AnyModel {
  const [ours, theirs] = [a, b].map(({ source }) => (source as TrainingSource | undefined)?.target);
  if (ours !== undefined && theirs !== undefined && ours.toLowerCase() !== theirs.toLowerCase()) {
    fail("INCOMPATIBLE_MODELS", `One predicts column ${show(theirs)}, and the other ${show(ours)}.`);
  }
  const [ourUnits, theirUnits] = [a, b].map(
    ({ source }) => new Map(Object.entries((source as TrainingSource | undefined)?.units ?? {})),
  );
  for (const [name, unit] of ourUnits) {
    const [own, other] = [unit, theirUnits.get(name) ?? unit].map(symbolOf);
    if (own !== other)
      fail("INCOMPATIBLE_MODELS", `One has column ${show(name)} in ${show(other)}, and the other in ${show(own)}.`);
  }
  const text =
    a.spec.name === b.spec.name && firstDifference(asTextOptions(a.spec.settings), asTextOptions(b.spec.settings));
  if (text) fail("INCOMPATIBLE_MODELS", advice`The models differ in ${option(text)}. Train them with the same flags.`);
  return a.merge(b);
}
