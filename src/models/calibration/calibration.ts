// A calibrated model scores log prior + offset + the sum over its members of weight x log-likelihood. A member is some
// of the model's terms: the blend has several, and any other model one.

import type { Label } from "../../data/labels.js";
import { isRecord } from "../../options.js";
import { checkSaved, savedNumbers } from "../../terms/saved.js";

/** What a member weighs until it is fitted, and what fitting pulls it toward. */
export const DEFAULT_WEIGHT = 0.25;

/** Members and classes that came later take the default weight, and no offset. */
export interface Calibration {
  readonly weights: ReadonlyMap<string, number>;
  readonly offsets: ReadonlyMap<unknown, number>;
}

export function weightOf({ weights }: Calibration, member: string): number {
  return weights.get(member) ?? DEFAULT_WEIGHT;
}

/** A `share` of `b`, and the rest of `a`. */
export function average(a: Calibration, b: Calibration, share: number): Calibration {
  function mix<Key>(x: ReadonlyMap<Key, number>, y: ReadonlyMap<Key, number>, otherwise: number): Map<Key, number> {
    const mixed = (key: Key): number => (1 - share) * (x.get(key) ?? otherwise) + share * (y.get(key) ?? otherwise);
    return new Map([...x.keys(), ...y.keys()].map((key) => [key, mixed(key)]));
  }
  return { weights: mix(a.weights, b.weights, DEFAULT_WEIGHT), offsets: mix(a.offsets, b.offsets, 0) };
}

/**
 * For classes that are to have these `names`, or none if they are gone. Classes that join keep the sum of their
 * weight x exp(offset), which is what they had between them before any evidence.
 */
export function regroupOffsets(
  { weights, offsets }: Calibration,
  labels: readonly Label[],
  names: readonly (Label | undefined)[],
  classWeights: Float64Array,
): Calibration {
  const joined = new Map<Label, { weight: number; offset: number }>();
  for (const [c, name] of names.entries()) {
    if (name === undefined) continue;
    const own = offsets.get(labels[c]) ?? 0;
    const { weight: before, offset } = joined.get(name) ?? { weight: 0, offset: own };
    const [weight, top] = [before + classWeights[c], Math.max(offset, own)];
    const sum = before * Math.exp(offset - top) + classWeights[c] * Math.exp(own - top);
    joined.set(name, { weight, offset: top + Math.log(sum / weight) });
  }
  return { weights, offsets: new Map(Array.from(joined, ([name, { offset }]) => [name, offset])) };
}

export function saveCalibration({ weights, offsets }: Calibration, labels: readonly Label[]): object {
  return {
    members: [...weights.keys()],
    weights: [...weights.values()],
    offsets: labels.map((label) => offsets.get(label) ?? 0),
  };
}

export function loadCalibration(saved: unknown, labels: readonly Label[]): Calibration {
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
