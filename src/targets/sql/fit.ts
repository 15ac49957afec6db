import type { Label } from "../../data/labels.js";
import { Fit } from "../../models/fit.js";
import type { Model } from "../../models/types.js";
import { readOptions } from "../../options.js";
import { type FitSqlOptions, Relation, relationRules } from "./source/relation.js";
import { checkFittable } from "./totals/countable.js";
import { countTotals, type Totals } from "./totals/totals.js";

/**
 * Fits a model inside a database, which sends back only totals. The result is that of `fit` on the same rows. Returns
 * the model, which is unchanged if this throws.
 */
export async function fitSql<M extends Model<Label>>(model: M, options: FitSqlOptions): Promise<M> {
  checkFittable(model);
  const relation = await Relation.open(readOptions("fitSql", options, relationRules, {}));
  return fitTotals(model, await countTotals(model, relation));
}

/**
 * Fits a model to totals that have one fold.
 * @internal
 */
export function fitTotals<M extends Model<Label>>(
  model: M,
  { columns, terms, labels, summaries, calibration }: Totals,
): M {
  const fitted = new Fit(model.spec, columns, terms, labels, summaries[0]).check().calibrate(calibration);
  // Settings that do not suit the data are refused now, before the model changes.
  fitted.classifier;
  fitted.decider;
  model.fitted = fitted;
  model.source = undefined;
  return model;
}
