import type { Label } from "../../data/labels.js";
import { fail, show, showSome } from "../../errors.js";
import { Removal } from "../../terms/removal.js";
import type { ColumnSet } from "../columns/column-set.js";
import { Fit } from "../fit.js";
import { regroup } from "./regroup.js";

/**
 * The fit of the rows of `whole` that are not those of `part`, or nothing if there are none. Unless others hold its
 * totals, `whole` is changed in place, so use only the result from then on. Whatever throws leaves it as it was.
 */
export function without(whole: Fit, part: Fit, columns: ColumnSet, X: unknown): Fit | undefined {
  const { spec, labels } = whole;
  const positions = part.labels.map((label) => positionOf(whole, label));
  const removal = new Removal(labels, positions, whole.classWeights.slice());
  for (const [own, c] of positions.entries()) {
    removal.weights[c] = removal.left(whole.classWeights[c], part.classWeights[own], c);
  }
  // A column that the rows bring, or give its first value, was never learned. `remove` finds that it has no totals.
  columns.with(part.columns);
  const rest = whole.frozen ? whole.copy() : whole;
  const emptied = rest.remove(part, removal);

  if (removal.weights.every((weight) => weight === 0)) return undefined;
  const kept = removal.weights.includes(0)
    ? regroup(
        rest,
        spec,
        labels.map((label, c) => (removal.weights[c] > 0 ? label : undefined)),
      )
    : rest;
  return withoutColumns(kept, emptied, columns, X);
}

function positionOf(fit: Fit, label: Label): number {
  const c = fit.classOf(label);
  if (c !== undefined) return c;
  return fail(
    "INVALID_DATA",
    `The model has learned no row as ${show(label)}. Its classes are ${showSome(fit.labels)}.`,
  );
}

/** Forgets the columns at the `emptied` positions, where columns may come and go and no option has asked for them. */
function withoutColumns(fit: Fit, emptied: readonly number[], set: ColumnSet, X: unknown): Fit {
  if (!set.without || emptied.length === 0) return fit;
  const { spec, labels, summary, calibration } = fit;
  const names = fit.columns.names as readonly string[];
  const unused = emptied.map((j) => names[j]).filter((name) => !Object.hasOwn(spec.settings.columns as object, name));
  if (unused.length === 0) return fit;
  const columns = set.without(new Set(unused), X);
  const totalsOf = new Map(names.map((name, j) => [name, summary.totals[j]]));
  const totals = (columns.names ?? []).map((name, j) => (columns.types?.[j] ? totalsOf.get(name) : null));
  return new Fit(spec, columns, spec.terms(columns), labels, { ...summary, totals }).calibrate(calibration);
}
