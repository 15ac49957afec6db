// The engine counts each fold's rows apart. Their merges are the folds' models, which one more scan scores together.

import type { Label } from "../../../data/labels.js";
import { counted, fail, show } from "../../../errors.js";
import { Fit } from "../../../models/fit.js";
import type { Summary } from "../../../models/terms.js";
import type { Model } from "../../../models/types.js";
import { type Rule, readOptions, wholeNumber } from "../../../options.js";
import { asModel, classWarnings, describeModel } from "../../../validation/cross-validate.js";
import { sum } from "../../../validation/metrics/metrics.js";
import { untrainedWarnings } from "../../../validation/recorder.js";
import type { Validation } from "../../../validation/result.js";
import { columnRule, type FitSqlOptions, Relation, relationRules } from "../source/relation.js";
import { checkFoldable } from "../totals/countable.js";
import { type Counting, countTotals, type Totals } from "../totals/totals.js";
import { type Folding, foldsByColumn, foldsByRow } from "./folds.js";
import { measure } from "./measure.js";

export interface CrossValidateSqlOptions extends FitSqlOptions {
  /** From 2 to 100. Default 10. */
  readonly folds?: number;
  /** The name of a column whose hash gives a row's fold, and which is no feature. By default the whole row is hashed. */
  readonly foldBy?: string;
}

/**
 * Every fold's model is written into one query.
 * @internal
 */
export const foldsRule: Rule = /* @__PURE__ */ wholeNumber(2, 100);

/**
 * Cross-validates inside a database, in a number of scans that does not grow with the folds. The result is that of
 * `crossValidate` on the same folds, without `outOfFold`. The model is left as it is.
 */
export async function crossValidateSql(model: Model, options: CrossValidateSqlOptions): Promise<Validation> {
  checkFoldable(model);
  const rules = { ...relationRules, folds: foldsRule, foldBy: columnRule };
  const given = readOptions("crossValidateSql", options, rules, {});
  return validateFolds(model, await countFolds(model, await Relation.open(given), given));
}

/** @internal */
export interface CountedFolds extends Folding {
  readonly totals: Totals;
  readonly settings: { readonly splitter: "hash"; readonly folds: number; readonly foldBy?: string };
}

/** @internal */
export async function countFolds(
  model: Model,
  relation: Relation,
  options: CrossValidateSqlOptions,
  { excluded = [], skipsUnlabelled }: Pick<Counting, "excluded" | "skipsUnlabelled"> = {},
): Promise<CountedFolds> {
  checkFoldable(model);
  const { folds = 10, foldBy } = options;
  const folding =
    foldBy === undefined ? await foldsByRow(relation, folds, options) : foldsByColumn(relation, folds, foldBy);
  const totals = await countTotals(model, folding.relation, {
    folds: { expression: folding.fold, count: folds + 1 },
    excluded: folding.key === undefined ? excluded : [...excluded, folding.key],
    skipsUnlabelled,
    keepsWeightless: true,
  });
  const unplaced = sum(rowsIn(totals, folds));
  if (unplaced > 0) {
    fail(
      "INVALID_DATA",
      `Column ${show(foldBy)} gives the folds, but is missing in ${counted(unplaced, "row")}. Fill it in.`,
    );
  }
  return { ...folding, totals, settings: { splitter: "hash", folds, foldBy } };
}

/**
 * `model` may differ from the one that was counted in what leaves the statistics as they are.
 * @internal
 */
export async function validateFolds(
  model: Model,
  { relation, fold, totals, settings }: CountedFolds,
): Promise<Validation> {
  const { columns, labels } = totals;
  const byFold = Array.from({ length: settings.folds }, (_, f) => rowsIn(totals, f));
  const sizes = byFold.map(sum);
  const empty = sizes.filter((size) => size === 0).length;
  if (empty === sizes.length - 1) {
    const cause =
      settings.foldBy === undefined ? "There are too few rows" : `Column ${show(settings.foldBy)} has too few values`;
    fail("INVALID_DATA", `Every row falls in one fold, which leaves none to train on. ${cause}.`);
  }
  const training = trainingOf(totals, settings.folds);
  if (training.some(({ weights }) => sum(weights) === 0)) {
    fail("INVALID_DATA", "A fold has no training rows with any weight. Give more rows a weight above 0.");
  }
  const { spec } = model;
  const terms = spec.terms(columns);
  const models = training.map((summary) => {
    const copy = asModel(model).with({});
    copy.fitted = new Fit(spec, columns, terms, labels, summary).check();
    return copy as Model;
  });

  const positions = new Map<Label, number>(labels.map((label, c) => [label, c]));
  const result = await measure(relation, { models, fold, sizes, labels, positions });
  const classSizes = labels.map((_, c) => sum(byFold.map((rows) => rows[c])));
  return {
    ...result,
    folds: result.folds.map((each) => ({ trainSize: result.rows - each.testSize, ...each })),
    settings: JSON.parse(JSON.stringify({ ...describeModel(spec), cv: settings })),
    warnings: [
      ...(empty > 0
        ? [`No row falls in ${empty} of the ${sizes.length} folds, so there are ${sizes.length - empty}.`]
        : []),
      ...classWarnings(labels, classSizes, settings.folds),
      ...untrainedWarnings(labels.filter((_, c) => training.some(({ weights }) => weights[c] === 0))),
    ],
  };
}

/** By class. */
function rowsIn({ rows, labels }: Totals, fold: number): Float64Array {
  return rows.subarray(fold * labels.length, (fold + 1) * labels.length);
}

/** Taking a fold out of the total would lose everything beside one outlier, so add what comes before and after it. */
function trainingOf({ terms, labels, summaries }: Totals, folds: number): Summary[] {
  const training = Array.from({ length: folds }, () => terms.empty(labels.length));
  for (const order of [[...training.keys()], [...training.keys()].reverse()]) {
    const passed = terms.empty(labels.length);
    for (const f of order) {
      terms.merge(training[f], passed);
      terms.merge(passed, summaries[f]);
    }
  }
  return training;
}
