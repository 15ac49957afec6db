import { concatenate } from "../io/columns/build.js";
import type { AnyModel } from "../models/estimator.js";
import { TextNB } from "../models/estimators/text-nb.js";
import type { Columns, Grid, Settings } from "../models/spec.js";
import type { Model } from "../models/types.js";
import { flag, oneOf, oneOrList, readOptions } from "../options.js";
import { crossValidate } from "../validation/cross-validate.js";
import { SCORINGS, tune as search } from "../validation/tune.js";
import { Input } from "./dataset/input.js";
import { validationResult } from "./dataset/result.js";
import { scanOf } from "./dataset/scan.js";
import { splitterFor } from "./folds.js";
import { confidentMistakes, quoteMistakes } from "./mistakes.js";
import { openToLearn } from "./model.js";
import type { Source, TuneOptions } from "./options.js";
import type { TuneResult } from "./results.js";
import { anyNumber, foldRules, modelRules, SETTINGS, trainRules } from "./rules.js";

/** Ranks likelihoods and settings on a source, and fits the winner. It reads once, and holds the rows in memory. */
export async function tune(source: Source, given: TuneOptions = {}): Promise<TuneResult> {
  const rules = {
    ...trainRules,
    ...modelRules(oneOrList(anyNumber)),
    ...foldRules,
    scoring: oneOf(...SCORINGS),
    nested: flag,
  };
  const options = readOptions("tune", given, rules, {});
  const cv = splitterFor(options);
  const input = new Input(source, given);
  const { dataset, model: chosen } = await openToLearn(input, options);
  const scan = await scanOf(dataset, chosen.spec, { maxBytes: Infinity, shareRead: () => 1 });
  const X = concatenate(scan.batches ?? [], dataset.file.source);
  // A lone text column has three models to compare.
  const model: AnyModel = scan.columns.types?.join() === "text" ? new TextNB() : chosen;

  const y = scan.target.asLabels;
  const folds = { cv, groups: scan.groups?.asLabels, sampleWeight: scan.weights };
  const grid = gridFor(model, scan.columns, options);
  const { bestModel, ...tuning } = search(model, X, y, {
    ...folds,
    grid,
    scoring: options.scoring,
    nested: options.nested,
  });
  bestModel.source = dataset.trainingSource();

  const { outOfFold, ...scores } = crossValidate(bestModel, X, y, folds);
  const mistakes = confidentMistakes(outOfFold, scores.classes);
  quoteMistakes(mistakes, X, 0);
  const validation = validationResult(scores, dataset, input, { outOfFold, mistakes, model: bestModel });
  return { bestModel: bestModel as Model, ...tuning, validation, warnings: validation.warnings };
}

/** The model's own grids, with the values that the options give in place of theirs. */
function gridFor({ spec }: AnyModel, columns: Columns, options: TuneOptions): Grid<Settings>[] {
  const { model = "auto", numeric: wanted } = options;
  const given = new Map<string, readonly unknown[]>();
  for (const name of SETTINGS) if (options[name] !== undefined) given.set(name, [options[name]].flat());
  if (model !== "auto") given.set("model", [model]);
  return spec
    .grid(columns)
    .filter(({ numeric }) => !wanted || (numeric?.includes(wanted) ?? true))
    .map((grid) => Object.fromEntries(Object.entries(grid).map(([name, values]) => [name, given.get(name) ?? values])));
}
