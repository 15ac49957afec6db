import type { Label } from "../../data/labels.js";
import { Fit } from "../../models/fit.js";
import type { Model } from "../../models/types.js";
import { readOptions } from "../../options.js";
import { withDates } from "./read-cells.js";
import { type FitSqlOptions, Relation, relationRules } from "./source/relation.js";
import { calibrationOf } from "./totals/blend/calibration.js";
import { checkFittable } from "./totals/countable.js";
import { countTotals, type Totals } from "./totals/totals.js";

/**
 * Fits a model inside a database, which sends back only totals. The result is that of `fit` on the same rows. Returns
 * the model, which is unchanged if this throws.
 */
export async function fitSql<M extends Model<Label>>(model: M, options: FitSqlOptions): Promise<M> {
  checkFittable(model);
  const relation = await Relation.open(readOptions("fitSql", options, relationRules, {}));
  return fitTotals(model, await countTotals(model, await withDates(relation, model.spec)));
}

/**
 * Fits a model to the totals of all the folds. If there are several, they keep groups together.
 * @internal
 */
export async function fitTotals<M extends Model<Label>>(
  model: M,
  { columns, labels, summaries, sample }: Totals,
): Promise<M> {
  const { spec } = model;
  const terms = spec.terms(columns);
  const grouped = summaries.length > 1 ? summaries : undefined;
  const whole = grouped ? terms.empty(labels.length) : summaries[0];
  for (const part of grouped ?? []) terms.merge(whole, part);
  const fitted = new Fit(spec, columns, terms, labels, whole).check();
  if (spec.calibrates) fitted.calibrate(calibrationOf(fitted, { sample: await sample(), grouped }));
  // Settings that do not suit the data are refused now, before the model changes.
  fitted.classifier;
  fitted.decider;
  model.fitted = fitted;
  model.source = undefined;
  return model;
}
