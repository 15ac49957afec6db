import { compareLabels, type Label } from "../../data/labels.js";
import { regroupOffsets } from "../calibration/calibration.js";
import { Fit } from "../fit.js";
import type { ModelSpec } from "../spec.js";

/**
 * A new fit, in which class c is called `names[c]`. Classes of one name become one. A class with no name is left out,
 * and must have nothing in any total.
 */
export function regroup(fit: Fit, spec: ModelSpec, names: readonly (Label | undefined)[]): Fit {
  const { columns, calibration, classWeights } = fit;
  const { labels, positions } = groupsOf(names);
  const terms = spec.terms(columns);
  const summary = terms.empty(labels.length);
  terms.merge(summary, fit.summary, positions);
  return new Fit(spec, columns, terms, labels, summary).calibrate(
    calibration && regroupOffsets(calibration, fit.labels, names, classWeights),
  );
}

/** The sorted names, and where each class goes among them. One that holds only zeros may go anywhere. */
export function groupsOf(names: readonly (Label | undefined)[]): { labels: Label[]; positions: number[] } {
  const labels = [...new Set(names)].filter((name) => name !== undefined).sort(compareLabels);
  const places = new Map<Label | undefined, number>(labels.map((label, c) => [label, c]));
  return { labels, positions: names.map((name) => places.get(name) ?? 0) };
}
