import type { Fit } from "../../models/fit.js";
import { featureName } from "../../parameters/explain.js";
import type { Distribution } from "../../terms/likelihood.js";

/** A model's distributions, by the names of their columns. `names` stand in where the model has none. */
export function learnedBy(fitted: Fit, names: readonly string[] = []): Map<string, Distribution> {
  const all = fitted.describe();
  const { count, names: own = names } = fitted.columns;
  const nameOf = ({ feature }: Distribution): string =>
    (count === 1 ? own[0] : typeof feature === "number" ? own[feature] : feature) ?? featureName(feature);
  // A Poisson likelihood describes only its own curve.
  return new Map(all.filter((of) => of.kind !== "normal" || of.observed).map((of) => [nameOf(of), of]));
}
