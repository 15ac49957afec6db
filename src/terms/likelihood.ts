import type { Derive, Shape } from "../parameters/shapes.js";
import type { Tally } from "../parameters/tally.js";
import type { Batch, BlockOf } from "./batches/batch.js";
import type { FeatureCounts } from "./counts/feature-counts.js";
import type { Feature, HeldOutScorer, Names, Scorer } from "./scorer.js";
import type { WordChoice } from "./text/word-choice.js";

/** From raw totals to what they say of each class. The estimate may keep the totals, so they must not change while it is used. */
export type Likelihood<Totals = unknown, Parameters = Shape, Held = unknown, Rows extends Batch = Batch> = (
  totals: Totals,
  context: Context,
) => Estimate<Parameters, Held, Rows>;

export interface Context {
  /** For messages. */
  readonly labels: readonly unknown[];
  readonly names: Names;
  /** The positions of the term's columns among the model's. */
  readonly columns: readonly number[];
  /** Each class's total weight, which is 0 if the training rows lack it. */
  readonly weights: Float64Array;
  /** The rows' mean weight, if that is under 1, and otherwise 1. The blend smooths as if this were one row. */
  readonly unit: number;
}

export interface Estimate<Parameters = Shape, Held = unknown, Rows extends Batch = Batch> {
  parameters(): Parameters;
  /** Gives a way to score a row exactly as its parameters would, for less than they cost. That returns false once it is no cheaper. */
  firstRows?(): (tally: Tally) => boolean;
  /** What it adds to each class's score, whatever the row. A model keeps that in its baseline. */
  constant?(): Float64Array;
  /** True if it scores 0 for every row, so that a blend may leave it out. */
  readonly silent?: boolean;
  /** True if the score leaves out the class priors. */
  readonly ignoresPriors?: boolean;
  /** What was learned, for people to read: one distribution for each of the totals. */
  describe(): Unnamed<Distribution>[];

  // The ways to leave a training row out. With none, a small statistic is estimated again, and a large one counted again.

  /** A row at a time. Returns nothing if the settings rule that out. */
  leaveOneOut?(): Shortcut<Held> | undefined;
  /** A block at a time, until the current frame ends. `scorer` scores by this estimate's parameters. */
  bindHeldOut?(batch: Rows, scorer: Scorer<Rows>): HeldOutScorer<BlockOf<Rows>>;
  /** By the code that its `kind` names, which only the callers that leave rows out import. */
  readonly basis?: Normals | CountBasis | WordBasis;
}

/** What normal distributions were estimated from. Each list is by column, and holds [count, mean, M2] for each class. */
export interface Normals {
  readonly kind: "normals";
  /** A class with no value in a column takes the column's `overall` moments. */
  readonly byClass: readonly number[][];
  readonly overall: readonly number[][];
  /** The share of an overall variance that is added to each class's. */
  readonly smoothing: readonly number[];
  /** Whose variance that is. */
  readonly relativeTo: "widest" | "own";
}

/** What a likelihood of counts was estimated from. */
export type CountBasis = MultinomialBasis | ComplementBasis | BernoulliBasis;

export interface MultinomialBasis {
  readonly kind: "multinomial";
  readonly counts: FeatureCounts;
  readonly alpha: PerColumn;
  /** Each class's count over the features. */
  readonly totals: Float64Array;
}

export interface ComplementBasis extends Omit<MultinomialBasis, "kind"> {
  readonly kind: "complement";
  readonly norm: boolean;
  /** The smoothed count of feature j outside class c, given its count `overall`. */
  outside(j: number, c: number, overall: number): number;
  /** By class, the smoothed count of all features outside it. */
  readonly allOutside: Float64Array;
  /** By class, what `norm` divides the weights by. */
  readonly logSums: Float64Array;
}

export interface BernoulliBasis {
  readonly kind: "bernoulli";
  readonly counts: FeatureCounts;
  readonly alpha: PerColumn;
  readonly weights: Derive;
  /** The weight of the rows of class c in which feature j is not missing. */
  filled(j: number, c: number): number;
  /** The log probability that feature j is absent, once `removed` rows that lack it are taken out. */
  logAbsent(j: number, c: number, removed: number): number;
}

/** A likelihood of counts over the words that limits chose. */
export interface WordBasis {
  readonly kind: "chosen words";
  readonly counts: CountBasis;
  readonly choice: WordChoice;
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
