// What train, cv and evaluate do with a file, done with a table in a database. Rows with no label are skipped.

import { fail } from "../../../errors.js";
import { ModelHints } from "../../../io/columns/names.js";
import { advice, type Message, option } from "../../../messages.js";
import type { AnyModel } from "../../../models/estimator.js";
import type { Model } from "../../../models/types.js";
import { sum } from "../../../validation/metrics/metrics.js";
import type { Validation } from "../../../validation/result.js";
import { Dataset } from "../../../workflows/dataset/dataset.js";
import { rolesToApply } from "../../../workflows/dataset/roles.js";
import { deciding } from "../../../workflows/decisions.js";
import type { EvaluateOptions, TrainOptions, ValidateOptions } from "../../../workflows/options.js";
import type { DatasetSummary } from "../../../workflows/results.js";
import { identifierWarnings } from "../../../workflows/train.js";
import { baselineWarnings } from "../../../workflows/validate.js";
import { fitTotals } from "../fit.js";
import { Relation } from "../source/relation.js";
import { openSample, type TableIn, unseenWarnings } from "../source/sample.js";
import { countTotals } from "../totals/totals.js";
import { countFolds, foldsRule, validateFolds } from "../validation/cross-validate.js";
import { evaluateOn } from "../validation/evaluate.js";
import { openToLearn, unjudgedWarnings } from "./learner.js";

export interface TableResult {
  readonly dataset: Omit<DatasetSummary, "read">;
  readonly warnings: readonly Message[];
}

export type TableValidation = Omit<Validation, "warnings"> & TableResult;

export async function train(table: TableIn, options: TrainOptions): Promise<TableResult & { model: AnyModel }> {
  const learner = await openToLearn(table, options);
  const { dataset, relation, model, counting, excluded } = learner;
  const totals = await countTotals(counting, relation, { excluded, skipsUnlabelled: true });
  fitTotals(model, { ...totals, terms: model.spec.terms(totals.columns) });
  model.source = dataset.trainingSource();
  const { warnings, ...result } = resultOf(dataset, sum(totals.rows), totals.unlabelled);
  const doubts = [...identifierWarnings(dataset), ...unjudgedWarnings(learner, totals.columns)];
  return { ...result, model: deciding(model, options), warnings: [...warnings, ...doubts] };
}

export async function validate(table: TableIn, options: ValidateOptions): Promise<TableValidation> {
  const { folds = 10 } = options;
  if (!foldsRule.accepts(folds)) {
    fail("INVALID_OPTION", advice`In a database, ${option("folds")} must be ${foldsRule.expected}.`);
  }
  const learner = await openToLearn(table, options);
  const { dataset, relation, model, counting, excluded } = learner;
  const { weight, group } = dataset.roles;
  const folding = { ...table, target: dataset.target, weight, folds: folds as number, foldBy: group };
  const counts = await countFolds(counting, relation, folding, { excluded, skipsUnlabelled: true });
  const validation = await validateFolds(deciding(model, options, counts.totals.labels) as Model, counts);
  validation.warnings.push(...baselineWarnings(validation));
  const result = validationOf(validation, dataset, counts.totals.unlabelled);
  return { ...result, warnings: [...result.warnings, ...unjudgedWarnings(learner, counts.totals.columns)] };
}

export async function evaluate(fitted: AnyModel, table: TableIn, options: EvaluateOptions): Promise<TableValidation> {
  if (!fitted.fitted.columns.names) {
    fail("INVALID_MODEL", "The model's columns have no names, so they cannot be found in a database.");
  }
  const model = deciding(fitted, options);
  const { file, ...sample } = await openSample(table);
  for (const [name, type] of new ModelHints(model).types) file.schema.require(name, type);
  const dataset = new Dataset(file, rolesToApply(file, options, model, true));
  const relation = Relation.of({ ...table, target: dataset.target, weight: dataset.roles.weight }, sample.columns);
  const { unlabelled, ...validation } = await evaluateOn(model as Model, relation);
  validation.warnings.push(...unseenWarnings(model, sample));
  return validationOf(validation, dataset, unlabelled);
}

function resultOf(dataset: Dataset, rows: number, unlabelled: number): TableResult {
  const { read: _, ...summary } = dataset.summary();
  return { dataset: { ...summary, rows }, warnings: dataset.warnings(unlabelled) };
}

function validationOf(validation: Validation, dataset: Dataset, unlabelled: number): TableValidation {
  const result = resultOf(dataset, validation.rows, unlabelled);
  const { read: _, ...settings } = dataset.settings();
  return {
    ...validation,
    ...result,
    settings: { ...validation.settings, ...settings },
    warnings: [...result.warnings, ...validation.warnings],
  };
}
