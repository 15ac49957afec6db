// A calibrated model scores log prior + offset + the sum over its members of weight x log-likelihood. A member is some
// of the model's terms: the blend has several, and any other model one.

import { isRecord, nonNegative } from "../../options.js";
import type { Label } from "../../parameters/shapes.js";
import { checkSaved, savedNumbers } from "../../terms/saved.js";

/** A member that it lacks has its starting weight, and a class that it lacks has no offset. */
export interface Weighing {
  readonly weights: ReadonlyMap<string, number>;
  readonly offsets: ReadonlyMap<unknown, number>;
}

export interface Calibration extends Weighing {
  /** How many sampled rows it was fitted on. */
  readonly rows: number;
  /** In a blend, for the rows that have a gap. */
  readonly gaps?: Weighing;
}

export const UNCALIBRATED: Calibration = {
  weights: /* @__PURE__ */ new Map(),
  offsets: /* @__PURE__ */ new Map(),
  rows: 0,
};

/** Each counts for the sampled rows behind it. */
export function average(a: Calibration, b: Calibration): Calibration {
  if (a.rows === 0 || b.rows === 0) return a.rows === 0 ? b : a;
  const rows = a.rows + b.rows;
  function mix<Key>(x: ReadonlyMap<Key, number>, y: ReadonlyMap<Key, number>, otherwise?: number): Map<Key, number> {
    const mixed = (key: Key): number => {
      const either = otherwise ?? x.get(key) ?? y.get(key) ?? 0;
      return (a.rows * (x.get(key) ?? either) + b.rows * (y.get(key) ?? either)) / rows;
    };
    return new Map([...x.keys(), ...y.keys()].map((key) => [key, mixed(key)]));
  }
  const both = (x: Weighing, y: Weighing): Weighing => ({
    weights: mix(x.weights, y.weights),
    offsets: mix(x.offsets, y.offsets, 0),
  });
  return { ...both(a, b), rows, gaps: a.gaps && b.gaps ? both(a.gaps, b.gaps) : (a.gaps ?? b.gaps) };
}

/**
 * For classes that are to have these `names`, or none if they are gone. Classes that join keep the sum of their
 * weight x exp(offset), which is what they had between them before any evidence.
 */
export function regroupOffsets<Own extends Weighing & { readonly gaps?: Weighing }>(
  weighing: Own,
  labels: readonly Label[],
  names: readonly (Label | undefined)[],
  classWeights: Float64Array,
): Own {
  const joined = new Map<Label, { weight: number; offset: number }>();
  for (const [c, name] of names.entries()) {
    if (name === undefined) continue;
    const own = weighing.offsets.get(labels[c]) ?? 0;
    const { weight: before, offset } = joined.get(name) ?? { weight: 0, offset: own };
    const [weight, top] = [before + classWeights[c], Math.max(offset, own)];
    const sum = before * Math.exp(offset - top) + classWeights[c] * Math.exp(own - top);
    joined.set(name, { weight, offset: top + Math.log(sum / weight) });
  }
  const offsets = new Map(Array.from(joined, ([name, { offset }]) => [name, offset]));
  return { ...weighing, offsets, gaps: weighing.gaps && regroupOffsets(weighing.gaps, labels, names, classWeights) };
}

export function saveCalibration(calibration: Calibration, labels: readonly Label[]): object {
  const { rows, gaps } = calibration;
  const save = ({ weights, offsets }: Weighing): object => ({
    members: [...weights.keys()],
    weights: [...weights.values()],
    offsets: labels.map((label) => offsets.get(label) ?? 0),
  });
  return { ...save(calibration), rows, ...(gaps && { gaps: save(gaps) }) };
}

export function loadCalibration(saved: unknown, labels: readonly Label[]): Calibration {
  const own = loadWeighing(saved, labels);
  const { rows, gaps } = saved as Record<string, unknown>;
  checkSaved(nonNegative.accepts(rows), "calibration");
  return { ...own, rows: rows as number, gaps: gaps === undefined ? gaps : loadWeighing(gaps, labels) };
}

function loadWeighing(saved: unknown, labels: readonly Label[]): Weighing {
  checkSaved(isRecord(saved) && Array.isArray(saved.members), "calibration");
  const members: unknown[] = saved.members;
  checkSaved(
    members.every((member) => typeof member === "string"),
    "members",
  );
  const weights = savedNumbers(saved, "weights", members.length, -Infinity);
  const offsets = savedNumbers(saved, "offsets", labels.length, -Infinity);
  return {
    weights: new Map(members.map((member, m) => [member, weights[m]])),
    offsets: new Map(labels.map((label, c) => [label, offsets[c]])),
  };
}
