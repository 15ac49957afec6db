// The engine counts each fold's rows apart. Their merges are the folds' models, which one more scan scores together.

import { type Label, Target } from "../../../data/labels.js";
import { fail, show } from "../../../errors.js";
import type { AnyModel } from "../../../models/estimator.js";
import { Fit } from "../../../models/fit.js";
import { joinRows } from "../../../models/rows/kept-rows.js";
import type { ModelSpec } from "../../../models/spec.js";
import type { Model } from "../../../models/types.js";
import { readOptions } from "../../../options.js";
import { classWarnings } from "../../../validation/cross-validate.js";
import { ColumnFinder } from "../../../validation/leaks/columns.js";
import { copyWarnings } from "../../../validation/leaks/copies.js";
import { sum } from "../../../validation/metrics/metrics.js";
import { untrainedWarnings } from "../../../validation/recorder.js";
import { settingsOf, type Validation } from "../../../validation/result.js";
import { checkTraining, mergeOthers } from "../../../validation/training.js";
import { type Exported, parametersOf } from "../../parameters.js";
import { withDates } from "../read-cells.js";
import { columnRule, type FitSqlOptions, Relation, relationRules } from "../source/relation.js";
import { calibrationOf } from "../totals/blend/calibration.js";
import { checkFittable } from "../totals/countable.js";
import type { SampledRow } from "../totals/sample.js";
import type { Totals } from "../totals/totals.js";
import { type CountedFolds, countFolds, foldsRule, rowsIn } from "./folds.js";
import { measure } from "./measure.js";

export interface CrossValidateSqlOptions extends FitSqlOptions {
  /** From 2 to 100. Default 10. */
  readonly folds?: number;
  /** The name of a column whose hash gives a row's fold, and which is no feature. By default the whole row is hashed. */
  readonly foldBy?: string;
}

/**
 * Cross-validates inside a database, in a number of scans that does not grow with the folds. The result is that of
 * `crossValidate` on the same folds, without `outOfFold`. The model is left as it is.
 */
export async function crossValidateSql(model: Model, options: CrossValidateSqlOptions): Promise<Validation> {
  checkFittable(model);
  const rules = { ...relationRules, folds: foldsRule, foldBy: columnRule };
  const given = readOptions("crossValidateSql", options, rules, {});
  const relation = await withDates(await Relation.open(given), model.spec, given.foldBy);
  return validateFolds(model, await countFolds(model, relation, given));
}

/**
 * Scores each fold. `model` may differ from the one that was counted, in settings that leave the totals as they are.
 * @internal
 */
export async function validateFolds(
  model: AnyModel,
  { relation, fold, totals, settings }: CountedFolds,
): Promise<Validation> {
  const { columns, labels, summaries } = totals;
  const byFold = Array.from({ length: settings.folds }, (_, f) => rowsIn(totals, f));
  const sizes = byFold.map(sum);
  const empty = sizes.filter((size) => size === 0).length;
  if (empty === sizes.length - 1) {
    const cause =
      settings.foldBy === undefined ? "There are too few rows" : `Column ${show(settings.foldBy)} has too few values`;
    fail("INVALID_DATA", `Every row falls in one fold, which leaves none to train on. ${cause}.`);
  }
  const { spec } = model;
  const terms = spec.terms(columns);
  const training = mergeOthers(terms, summaries.slice(0, settings.folds), terms.empty(labels.length), "others");
  checkTraining(training);
  const sample = await totals.sample();
  const grouped = settings.foldBy === undefined ? undefined : summaries;
  const folds = training.map((summary, f) => {
    const fit = new Fit(spec, columns, terms, labels, summary).check();
    if (spec.calibrates) fit.calibrate(calibrationOf(fit, { sample, tested: f, grouped }));
    return { model: asCounted(model, fit), trainSize: sum(sizes) - sizes[f], testSize: sizes[f] };
  });

  const positions = new Map<Label, number>(labels.map((label, c) => [label, c]));
  const classSizes = labels.map((_, c) => sum(byFold.map((rows) => rows[c])));
  return {
    ...(await measure(relation, { folds, fold, labels, positions, grouped: grouped !== undefined })),
    settings: settingsOf(spec, settings),
    warnings: [
      ...(empty > 0
        ? [`No row falls in ${empty} of the ${sizes.length} folds, so there are ${sizes.length - empty}.`]
        : []),
      ...classWarnings(labels, classSizes, settings.folds),
      ...untrainedWarnings(labels.filter((_, c) => training.some(({ weights }) => weights[c] === 0))),
      ...leakWarnings(spec, totals, sample),
    ],
  };
}

/** A fold's parameters. It scores the very cells that were counted, so no rule reads them again. */
function asCounted(model: AnyModel, fit: Fit): Exported {
  const copy = model.with({});
  copy.fitted = fit;
  const parameters = parametersOf(copy);
  return { ...parameters, columns: parameters.columns.map((column) => ({ ...column, tidies: false, gaps: [] })) };
}

/** What local validation finds among all the rows, looked for in a sample of them. */
function leakWarnings(
  spec: ModelSpec,
  { columns, terms, labels, rows }: Totals,
  sample: readonly SampledRow[],
): string[] {
  const batch = terms.encode(spec.read(joinRows(sample, spec, columns), columns, "predict"));
  const finder = new ColumnFinder(
    spec,
    new Target(
      labels,
      Int32Array.from(sample, ({ own }) => own),
    ),
    columns,
  );
  finder.sample(batch, 0);
  finder.check(batch, 0);
  const isCopied = ({ fold, copies }: SampledRow): boolean =>
    copies.some((weight, other) => weight > 0 && other !== fold);
  const total = sum(rows);
  return [
    ...finder.warnings(),
    ...copyWarnings(sample, isCopied, { spec, columns, rows: total, isExact: sample.length === total }),
  ];
}
