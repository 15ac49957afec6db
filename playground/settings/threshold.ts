// The threshold that the report's slider has set.

import { byId, make } from "../dom.js";

export interface Threshold {
  readonly label: string;
  readonly probability: number;
}

let chosen: Threshold | undefined;

/** With nothing, the likeliest class is predicted. */
export function setThreshold(threshold?: Threshold): void {
  chosen = threshold;
  byId("threshold").hidden = !threshold;
  if (!threshold) return;
  const { label, probability } = threshold;
  byId("threshold-text").replaceChildren("Predicts ", make("bdi", {}, label), ` from a probability of ${probability}.`);
}

export function thresholdOptions(): { threshold?: Map<string, number> } {
  return chosen ? { threshold: new Map([[chosen.label, chosen.probability]]) } : {};
}
