// What no database can count. These checks need only the model, so they come before any query.

import { fail, show } from "../../../errors.js";
import { Estimator } from "../../../models/estimator.js";
import type { ModelSpec } from "../../../models/spec.js";
import type { Model } from "../../../models/types.js";
import type { Term } from "../../../terms/term.js";

export function checkFittable(model: Model): void {
  if (!(model instanceof Estimator)) {
    fail("INVALID_OPTION", `The model must be one of bayesfold's, but is ${show(model)}.`);
  }
  const { spec } = model;
  if (spec.calibrates && !countsPairs(spec)) {
    const remedy = "Fit it without calibration, or use BlendNB.";
    refuse("A calibrated model", "it is calibrated on rows in their order", remedy);
  }
  for (const { encoding } of termsOfOneColumn(spec)) {
    if (encoding?.width !== undefined) {
      refuse(spec.name, "its totals are the rows themselves", "Use NaiveBayes, or fit it on an extract.");
    }
    if (encoding?.tokenizing?.verbatim) {
      refuse(`The model ${show(spec.settings.model)}`, "it splits words in JavaScript", "Use another model of text.");
    }
  }
}

/** Whether the model counts pairs of columns. What it asks in one scan then depends on the scan before. */
export function countsPairs(spec: ModelSpec): boolean {
  return termsOfOneColumn(spec).some(({ statistic }) => statistic.kind === "pairs");
}

/** Shows how a model counts, before the relation's columns are known. */
function termsOfOneColumn(spec: ModelSpec): readonly Term[] {
  return spec.terms({ count: 1, names: [""], types: ["categorical"] }).list;
}

function refuse(what: string, why: string, remedy: string): never {
  return fail("INVALID_OPTION", `${what} cannot be fitted in a database: ${why}. ${remedy}`);
}
