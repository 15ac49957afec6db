// Train, validate and evaluate on a table in a database. The engine counts and scores, and skips rows with no label.
// The choice of columns and model, and the making of a result, are those of a file.

import { Dictionary } from "../../data/dictionary.js";
import { type Label, Target } from "../../data/labels.js";
import { BayesfoldError, fail } from "../../errors.js";
import { ModelHints } from "../../io/columns/names.js";
import { advice, option } from "../../messages.js";
import { INNER_FOLDS } from "../../models/calibration/inner-folds.js";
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
import { parametersOf } from "../parameters.js";
import { driftWarnings } from "./drift.js";
import { fitTotals } from "./fit.js";
import { type OpenedTable, openForLearning } from "./open.js";
import { readCells } from "./read-cells.js";
import { Relation } from "./source/relation.js";
import { openSample, type TableIn } from "./source/sample.js";
import { Scanner } from "./totals/scanner.js";
import { countTotals, type Totals } from "./totals/totals.js";
import { unseenIn } from "./unseen.js";
import { validateFolds } from "./validation/cross-validate.js";
import { countFolds, foldsRule } from "./validation/folds.js";
import { measure } from "./validation/measure.js";

/** Does some work with the model that the options ask for. `auto` gives up a blend whose queries would be too large. */
async function withModel<Result>(
  table: TableIn,
  options: ValidateOptions,
  work: (opened: OpenedTable) => Promise<Result>,
): Promise<Result> {
  const choose = await openForLearning(table, options);
  const opened = choose();
  try {
    return await work(opened);
  } catch (error) {
    const mayFallBack = (options.model ?? "auto") === "auto" && !opened.fallback;
    if (!(mayFallBack && error instanceof BayesfoldError && error.code === "LIMIT_EXCEEDED")) throw error;
    return work(choose("The blend's queries would be too large."));
  }
}

export function train(table: TableIn, options: TrainOptions): Promise<TrainResult> {
  return withModel(table, options, async (opened) => {
    const { dataset, relation, model, counted, scope } = opened;
    const { group } = dataset.roles;
    // Only a blend's weights depend on groups, which they leave out by inner folds.
    const { totals } =
      group !== undefined && model.spec.calibrates
        ? await countFolds(
            counted,
            relation,
            { folds: INNER_FOLDS, foldBy: group },
            { ...scope, keepsWeightless: false },
          )
        : { totals: await countTotals(counted, relation, scope) };
    await fitTotals(model, totals);
    return trainResult(opened, sized(dataset, totals), options);
  });
}

export async function validate(table: TableIn, options: ValidateOptions): Promise<ValidationResult> {
  const { folds = 10 } = options;
  if (!foldsRule.accepts(folds)) {
    fail("INVALID_OPTION", advice`In a database, ${option("folds")} must be ${foldsRule.expected}.`);
  }
  return withModel(table, options, async ({ dataset, relation, model, fallback, counted, scope }) => {
    const counts = await countFolds(counted, relation, { folds: folds as number, foldBy: dataset.roles.group }, scope);
    const { totals } = counts;
    const validation = await validateFolds(deciding(model, options, totals.labels), counts);
    validation.warnings.push(...baselineWarnings(validation));
    return validationResult(validation, sized(dataset, totals), options, { fallback });
  });
}

export async function evaluate(fitted: AnyModel, table: TableIn, options: EvaluateOptions): Promise<ValidationResult> {
  if (!fitted.fitted.columns.names) {
    fail("INVALID_MODEL", "The model's columns have no names, so they cannot be found in a database.");
  }
  const model = deciding(fitted, options);
  const parameters = parametersOf(model);
  const { labels: classes, classWeights } = model.fitted;
  const { file, columns } = await openSample(table, { na: parameters.source?.na });
  for (const [name, type] of new ModelHints(model).types) file.schema.require(name, type);
  const dataset = new Dataset(file, rolesToApply(file, options, model, true));
  const stored = Relation.of({ ...table, target: dataset.target, weight: dataset.roles.weight }, columns);
  const plan = {
    roles: new Map([[dataset.target, "categorical" as const]]),
    notation: file.source,
    labels: classes.map(String),
  };
  const relation = await readCells(stored, plan);

  const kept = [relation.target, relation.weight ?? []].flat();
  const unseen = unseenIn(
    parameters,
    relation.dialect,
    relation.source,
    relation.columns,
    kept.map(({ name }) => name),
  );
  const scanner = new Scanner(relation.over(unseen.from, kept), { skipsUnlabelled: true, keepsWeightless: true });
  const counts = await scanner.measure(unseen.cells, (x) => ({ n: `count(${x})` }));
  const found = await scanner.strata();

  const labels = new Dictionary<Label>();
  for (const label of classes) labels.add(label);
  const spelled = asLabelsOf(classes, new Target([...found.labels], new Int32Array(0))).classes;
  const positions = new Map(found.labels.map((label, i) => [label, labels.add(spelled[i])]));
  const folds = [{ model: parameters, trainSize: sum(classWeights), testSize: sum(found.rows) }];
  const figures = await measure(relation, { folds, fold: "0", labels: labels.keys, positions });
  const validation = evaluationOf(model.fitted, labels.keys, figures);
  const { dialect, source } = relation;
  const scored = {
    query: table.query,
    dialect,
    source,
    columns: relation.columns,
    rows: figures.rows + found.unlabelled,
  };
  validation.warnings.unshift(...(await driftWarnings(model.fitted, parameters, scored)));
  validation.warnings.push(
    ...(await unseen.warnings(
      table.query,
      counts.map(({ n }) => sum(n)),
    )),
    ...baselineWarnings(validation),
  );
  return validationResult(validation, sized(dataset, found), options);
}

/** The dataset holds only the table's first rows, so it takes its size from what the engine counted. */
function sized(dataset: Dataset, { rows, unlabelled }: Pick<Totals, "rows" | "unlabelled">): Dataset {
  dataset.rows = sum(rows);
  dataset.skipped = unlabelled;
  return dataset;
}
