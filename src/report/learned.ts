// What a model believes of each feature, for when there are no rows to measure. The bits are those of its own curves.

import type { Fit } from "../models/fit.js";
import { featureName } from "../parameters/explain.js";
import type { FrequencyDistribution, NormalDistribution } from "../terms/likelihood.js";
import { sum } from "../validation/metrics/metrics.js";

interface Ranked {
  readonly name: string;
  /** For text and counts, per word drawn. */
  readonly bits: number;
}

/** Arrays are by class. */
export interface NormalFeature extends Ranked {
  readonly kind: "normal";
  readonly means: number[];
  readonly deviations: number[];
}

export interface FrequencyFeature extends Ranked {
  readonly kind: FrequencyDistribution["kind"];
  /** The most telling of its values. */
  readonly values: string[];
  /** By value and then class: the share of the class's cells or words that have the value. */
  readonly shares: number[][];
}

export type TellingFeature = NormalFeature | FrequencyFeature;

const MOST_VALUES = { categories: 12, bins: 12, terms: 20 };

/**
 * All of a model's features, most telling first.
 * @internal
 */
export function tellingFeatures(fitted: Fit): TellingFeature[] {
  const total = sum(fitted.classWeights);
  const priors = Array.from(fitted.classWeights, (weight) => weight / total);
  return fitted
    .describe()
    .map((distribution) =>
      distribution.kind === "normal" ? normalFeature(distribution, priors) : frequencyFeature(distribution, priors),
    )
    .sort((a, b) => b.bits - a.bits);
}

/** The midpoints of eight equally likely slices of the standard normal. */
const OCTILES = [-1.534, -0.887, -0.489, -0.157, 0.157, 0.489, 0.887, 1.534];

/** The entropy of the class, less its expected entropy once the value is known. */
function normalFeature({ feature, means, variances }: NormalDistribution, priors: readonly number[]): NormalFeature {
  const deviations = variances.map(Math.sqrt);
  const logDeviations = deviations.map(Math.log);
  const logDensity = (x: number, c: number): number => {
    const z = (x - means[c]) / deviations[c];
    return -(z * z) / 2 - logDeviations[c];
  };
  let nats = 0;
  for (const [c, prior] of priors.entries()) {
    for (const z of OCTILES) {
      const x = means[c] + z * deviations[c];
      const own = logDensity(x, c);
      let evidence = 0;
      for (let d = 0; d < priors.length; d++) evidence += priors[d] * Math.exp(logDensity(x, d) - own);
      nats -= (prior / OCTILES.length) * Math.log(evidence);
    }
  }
  return { name: featureName(feature), bits: bitsOf(nats), kind: "normal", means, deviations };
}

function bitsOf(nats: number): number {
  return Number.isFinite(nats) ? Math.max(0, nats / Math.LN2) : 0;
}

function frequencyFeature(distribution: FrequencyDistribution, priors: readonly number[]): FrequencyFeature {
  const { kind, feature, values, counts } = distribution;
  const classes = priors.length;
  const totals = new Float64Array(classes);
  for (let at = 0; at < counts.length; at++) totals[at % classes] += counts[at];
  const share = (v: number, c: number): number => counts[v * classes + c] / totals[c] || 0;

  const gains = new Float64Array(values.length);
  for (let v = 0; v < values.length; v++) {
    let overall = 0;
    for (let c = 0; c < classes; c++) overall += priors[c] * share(v, c);
    for (let c = 0; c < classes; c++) gains[v] += priors[c] * share(v, c) * Math.log(share(v, c) / overall) || 0;
  }
  const shown = [...values.keys()].sort((a, b) => gains[b] - gains[a]).slice(0, MOST_VALUES[kind]);
  if (kind === "bins") shown.sort((a, b) => a - b);
  return {
    name: featureName(feature),
    bits: bitsOf(sum(gains)),
    kind,
    values: shown.map((v) => (kind === "terms" ? featureName(values[v]) : String(values[v]))),
    shares: shown.map((v) => priors.map((_, c) => share(v, c))),
  };
}
