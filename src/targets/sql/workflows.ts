// Train, validate and evaluate on a table in a database. The engine counts and scores, and skips rows with no label.
// The choice of columns and model, and the making of a result, are those of a file.

import { Dictionary } from "../../data/dictionary.js";
import { type Label, Target } from "../../data/labels.js";
import { BayesfoldError, fail } from "../../errors.js";
import { ModelHints } from "../../io/columns/names.js";
import { advice, option } from "../../messages.js";
import type { AnyModel } from "../../models/estimator.js";
import { evaluationOf } from "../../validation/evaluation.js";
import { sum } from "../../validation/metrics/metrics.js";
import { Dataset } from "../../workflows/dataset/dataset.js";
import { asLabelsOf } from "../../workflows/dataset/mismatch.js";
import { validationResult } from "../../workflows/dataset/result.js";
import { rolesToApply } from "../../workflows/dataset/roles.js";
import { deciding } from "../../workflows/decisions.js";
import type { EvaluateOptions, TrainOptions, ValidateOptions } from "../../workflows/options/workflows.js";
import type { TrainResult, ValidationResult } from "../../workflows/results.js";
import { trainResult } from "../../workflows/train.js";
import { baselineWarnings } from "../../workflows/validate.js";
import { fitTotals } from "./fit.js";
import { type OpenedTable, openForLearning } from "./open.js";
import { Relation } from "./source/relation.js";
import { openSample, type TableIn, unseenWarnings } from "./source/sample.js";
import { checkFoldable, checkUngrouped } from "./totals/countable.js";
import { Scanner } from "./totals/scanner.js";
import { countTotals, type Totals } from "./totals/totals.js";
import { validateFolds } from "./validation/cross-validate.js";
import { countFolds, foldsRule } from "./validation/folds.js";
import { measure } from "./validation/measure.js";

export async function train(table: TableIn, options: TrainOptions): Promise<TrainResult> {
  const opened = await openForLearning(table, options);
  try {
    return await trainOn(opened, options);
  } catch (error) {
    const mayFallBack = (options.model ?? "auto") === "auto" && !opened.fallback;
    if (!(mayFallBack && error instanceof BayesfoldError && error.code === "LIMIT_EXCEEDED")) throw error;
    return trainOn(await openForLearning(table, options, "The blend's queries would be too large."), options);
  }
}

async function trainOn(opened: OpenedTable, options: TrainOptions): Promise<TrainResult> {
  const { dataset, relation, model, counted, scope, doubts } = opened;
  checkUngrouped(model, dataset.roles.group);
  const totals = await countTotals(counted, relation, scope);
  fitTotals(model, { ...totals, terms: model.spec.terms(totals.columns) });
  const result = trainResult(opened, sized(dataset, totals), options);
  result.warnings.push(...doubts(totals.columns));
  return result;
}

export async function validate(table: TableIn, options: ValidateOptions): Promise<ValidationResult> {
  const { folds = 10 } = options;
  if (!foldsRule.accepts(folds)) {
    fail("INVALID_OPTION", advice`In a database, ${option("folds")} must be ${foldsRule.expected}.`);
  }
  const obstacle = "The blend cannot be cross-validated in a database.";
  const { dataset, relation, model, fallback, counted, scope, doubts } = await openForLearning(
    table,
    options,
    obstacle,
  );
  checkFoldable(model);
  const counts = await countFolds(counted, relation, { folds: folds as number, foldBy: dataset.roles.group }, scope);
  const { totals } = counts;
  const validation = await validateFolds(deciding(model, options, totals.labels), counts);
  validation.warnings.push(...baselineWarnings(validation), ...doubts(totals.columns));
  return validationResult(validation, sized(dataset, totals), options, { fallback });
}

export async function evaluate(fitted: AnyModel, table: TableIn, options: EvaluateOptions): Promise<ValidationResult> {
  if (!fitted.fitted.columns.names) {
    fail("INVALID_MODEL", "The model's columns have no names, so they cannot be found in a database.");
  }
  const model = deciding(fitted, options);
  const { file, ...sample } = await openSample(table);
  for (const [name, type] of new ModelHints(model).types) file.schema.require(name, type);
  const dataset = new Dataset(file, rolesToApply(file, options, model, true));
  const relation = Relation.of({ ...table, target: dataset.target, weight: dataset.roles.weight }, sample.columns);
  const found = await new Scanner(relation, { skipsUnlabelled: true, keepsWeightless: true }).strata();

  const { labels: classes, classWeights } = model.fitted;
  const labels = new Dictionary<Label>();
  for (const label of classes) labels.add(label);
  const spelled = asLabelsOf(classes, new Target([...found.labels], new Int32Array(0))).classes;
  const positions = new Map(found.labels.map((label, i) => [label, labels.add(spelled[i])]));
  const folds = [{ model, trainSize: sum(classWeights), testSize: sum(found.rows) }];
  const figures = await measure(relation, { folds, fold: "0", labels: labels.keys, positions });
  const validation = evaluationOf(model.fitted, labels.keys, figures);
  validation.warnings.push(...unseenWarnings(model, sample));
  return validationResult(validation, sized(dataset, found), options);
}

/** The dataset holds only the table's first rows, so it takes its size from what the engine counted. */
function sized(dataset: Dataset, { rows, unlabelled }: Pick<Totals, "rows" | "unlabelled">): Dataset {
  dataset.rows = sum(rows);
  dataset.skipped = unlabelled;
  return dataset;
}
