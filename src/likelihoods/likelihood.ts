import type { Floats, Ints } from "../engine/scratch.js";

/**
 * How a model describes its features within each class. Fitting, batches, merging, saving, cross-validation and
 * tuning are all written against this, and know no particular likelihood.
 *
 * `Data` is many rows and `Row` is one. `Source` is data encoded for the kernels, and `Block` some of its rows in
 * scratch space. `Stats` is the raw statistics of one feature over all classes.
 */
export interface Likelihood<Data = unknown, Row = unknown, Source extends Input = Input, Stats = unknown> {
  /** How to merge and save each feature's statistics. Every `Stats[]` below is in this order. */
  readonly statistics: readonly Statistic<Stats>[];
  /** True if the score leaves out the class priors. */
  readonly ignoresPriors?: boolean;
  /** Must not depend on a setting that only `derive` needs: tuning shares the result between candidates. */
  encode(data: Data): Source;
  /** Counts the batch's rows, and returns each group's statistics. */
  accumulate(input: Source, batch: Batch): Stats[][];
  /** Applies smoothing. The scorer may keep `stats`, so it is void once they change. */
  derive(stats: readonly Stats[], classes: Classes): Scorer<Row, Source>;
}

export interface Input<Block = unknown> {
  readonly rows: number;
  /** Numbers in a typical row, which sets how many rows make a block. */
  readonly width: number;
  /** Roughly how many numbers one class's statistics take, which sets how many folds are counted at once. */
  readonly footprint: number;
  /** Copies the listed rows, which ascend, to scratch space. */
  stage(rows: Int32Array): Block;
}

type BlockOf<Source extends Input> = ReturnType<Source["stage"]>;

/** Which statistics each row adds to. */
export interface Batch {
  readonly groups: number;
  readonly classes: number;
  /** Per row, group x classes + class, or -1 to leave the row out. */
  readonly cells: Int32Array;
  /** Per row, and positive wherever the row is not left out. */
  readonly weights?: Float64Array;
  /** The result will only be merged into other statistics, so it need not be as large as they are. */
  readonly patch?: boolean;
}

export interface Classes {
  readonly labels: readonly unknown[];
  /** Each class's total weight, which is 0 if the training rows lack it. */
  readonly weights: Float64Array;
}

/** What the statistics of one kind of feature can do. */
export interface Statistic<Stats> {
  empty(classes: number): Stats;
  /** Adds `from`, whose class c is class `positions[c]` of `into`. Costs in proportion to `from`. */
  merge(into: Stats, from: Stats, positions: ArrayLike<number>): void;
  /** Turns `part` into the rest of `whole`. Returns false, having spoilt `part`, if that would not be exact. */
  complement?(part: Stats, whole: Stats): boolean;
  /** As JSON. */
  save(stats: Stats): object;
  /** Checks everything, since `saved` comes from a file. */
  load(saved: Record<string, unknown>, classes: number): Stats;
}

/** Adds the log-likelihoods of the `count` picked rows of a block to `joint`. */
export type BlockScorer<Block = unknown> = (block: Block, picks: Ints, count: number, joint: Floats) => void;

/**
 * Adds to `joint` the log-likelihoods of row `index` of a block, under the model without that row, whose class is
 * `own`. Returns false where subtracting the row would cancel, and the caller then recounts.
 */
export type Shortcut<Block = unknown> = (
  block: Block,
  index: number,
  own: number,
  weight: number,
  joint: Float64Array,
) => boolean;

export interface Scorer<Row = unknown, Source extends Input = Input> {
  /** Puts the scoring table in scratch space, for use until the current frame ends. */
  bind(input: Source): BlockScorer<BlockOf<Source>>;
  /** Scores one row without the kernels, feature by feature. */
  scoreRow(row: Row, contributions: Contributions): void;
  /** For rows that are among the training rows. Without it, leave-one-out recounts for every row. */
  leaveOneOut?(input: Source): Shortcut<BlockOf<Source>> | undefined;
  /** What was learned, for people to read. */
  describe(): Distribution[];
}

/** A feature's name, or the index of an unnamed column. */
export type Feature = string | number;

/** Receives one row's log-likelihoods. */
export interface Contributions {
  /** The per-class sums that this feature's log-likelihoods are to be added to. */
  add(feature: Feature, value: unknown): Float64Array;
  skip(feature: Feature, value: unknown): void;
  /** A contributions for the parts of one feature, such as the words of a text. */
  within(feature: Feature, value: unknown): Contributions;
}

export type Distribution = NormalDistribution | FrequencyDistribution;

export interface NormalDistribution {
  readonly kind: "normal";
  readonly feature: Feature;
  /** Per class. */
  readonly means: number[];
  /** Per class, with `epsilon` added. */
  readonly variances: number[];
  readonly epsilon: number;
}

/** A row has one of a column's `categories` or `bins`, but any number of `terms`. */
export interface FrequencyDistribution {
  readonly kind: "categories" | "bins" | "terms";
  readonly feature: Feature;
  readonly values: readonly Feature[];
  /** values x classes */
  readonly counts: Float64Array;
}

/** A setting that is either shared by the columns or given for each. */
export type PerColumn = number | readonly number[];

export function settingOf(setting: PerColumn, column: number): number {
  return typeof setting === "number" ? setting : setting[column];
}
