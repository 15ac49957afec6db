import type { Derived } from "./counts/derived.js";
import type { FeatureCounts, HeldFeatures } from "./counts/feature-counts.js";
import type { Feature, Names } from "./scorer.js";

/** From raw totals to what they say of each class. The estimate may keep the totals, so it is void once they change. */
export type Likelihood<Totals = unknown, Parameters = unknown, Held = unknown> = (
  totals: Totals,
  context: Context,
) => Estimate<Parameters, Held>;

/** A likelihood that takes the columns of a matrix and the words of a text alike. Their counts describe themselves. */
export type FeatureLikelihood = (
  counts: FeatureCounts,
  context: Context,
) => Omit<Estimate<Derived, HeldFeatures>, "describe">;

export interface Context {
  /** For messages. */
  readonly labels: readonly unknown[];
  readonly names: Names;
  /** Each class's total weight, which is 0 if the training rows lack it. */
  readonly weights: Float64Array;
}

export interface Estimate<Parameters = unknown, Held = unknown> {
  parameters(): Parameters;
  /** True if the score leaves out the class priors. */
  readonly ignoresPriors?: boolean;
  /** Without it or a kernel, leave-one-out subtracts each row and estimates again or, for large totals, recounts. */
  leaveOneOut?(): Shortcut<Held> | undefined;
  /** What was learned, for people to read: one distribution for each of the totals. */
  describe(): Unnamed<Distribution>[];
}

/**
 * Adds to `joint` the log-likelihoods of a training row of class `own`, under the estimate without that row. Returns
 * false where subtracting the row would cancel, and the caller then recounts.
 */
export type Shortcut<Held = unknown> = (row: Held, own: number, weight: number, joint: Float64Array) => boolean;

export type Distribution = NormalDistribution | FrequencyDistribution;

/** A likelihood knows its columns by position. */
export type Unnamed<Named> = Named extends unknown ? Omit<Named, "feature"> : never;

export interface NormalDistribution {
  readonly kind: "normal";
  readonly feature: Feature;
  /** By class. */
  readonly means: number[];
  /** By class, with `epsilon` added. */
  readonly variances: number[];
  readonly epsilon: number;
  /** By class, where the totals have them. A class with no value has none. */
  readonly observed?: readonly (ObservedMoments | undefined)[];
}

/** Of the values themselves, with no smoothing. */
export interface ObservedMoments {
  readonly weight: number;
  readonly mean: number;
  readonly deviation: number;
}

/** A row has one of a column's `categories` or `bins`, but any number of `terms`. */
export interface FrequencyDistribution {
  readonly kind: "categories" | "bins" | "terms";
  readonly feature: Feature;
  readonly values: readonly Feature[];
  /** values x classes */
  readonly counts: Float64Array;
  /** Of bins: each one's largest value. The last also takes everything above its edge. */
  readonly edges?: readonly number[];
}

/** A setting that is either shared by the columns or given for each. */
export type PerColumn = number | readonly number[];

export function settingOf(setting: PerColumn, column: number): number {
  return typeof setting === "number" ? setting : setting[column];
}

/** What a setting adds up to over `features` features. */
export function totalOf(setting: PerColumn, features: number): number {
  return typeof setting === "number" ? setting * features : setting.reduce((sum, each) => sum + each, 0);
}
