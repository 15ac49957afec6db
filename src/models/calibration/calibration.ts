// A calibrated model scores log prior + offset + the sum over its members of weight x log-likelihood. A member is some
// of the model's terms: the blend has several, and any other model one.

import type { Label } from "../../data/labels.js";
import { isRecord } from "../../options.js";
import { checkSaved, savedNumbers } from "../../statistics/saved.js";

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
