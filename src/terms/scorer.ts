import type { Floats, Ints } from "../engine/scratch.js";
import { weigh } from "../parameters/posterior.js";
import type { Batch, BlockOf } from "./batches/batch.js";

/** Turns parameters of one shape into log-likelihoods. It does not know where they came from. */
export interface Scorer<Rows extends Batch = Batch, Row = unknown> {
  /** Puts the parameters in scratch memory, for use on this batch until the current frame ends. */
  bind(batch: Rows): BlockScorer<BlockOf<Rows>>;
  /** Scores one encoded row without the kernels, feature by feature. */
  scoreRow(row: Row, contributions: Contributions): void;
  /** As `bind`, where only the best class is wanted and scores start from `baseline`. Nothing, if that saves no time. */
  bindScreen?(batch: Rows, baseline: Float64Array): BlockScreen<BlockOf<Rows>> | undefined;
  /** As `bind`, for training rows that are each to be taken out of the parameters. */
  bindHeldOut?(batch: Rows): HeldOutScorer<BlockOf<Rows>>;
}

/**
 * Adds to `joint` each row's log-likelihoods under the model without that row, or NaN where taking it out would cancel.
 * Skips a row whose `own` class is -1.
 */
export type HeldOutScorer<Block = unknown> = (block: Block, own: Ints, weights: Floats, joint: Floats) => void;

/** Adds the log-likelihoods of the `count` picked rows of a block to `joint`. */
export type BlockScorer<Block = unknown> = (block: Block, picks: Ints, count: number, joint: Floats) => void;

/** Writes each row's best class, or -1 where float32 cannot be sure of it. */
export type BlockScreen<Block = unknown> = (block: Block, best: Ints) => void;

/** A feature's name, or the index of an unnamed column. */
export type Feature = string | number;

/** The names of a term's columns, if they have any. */
export type Names = readonly string[] | undefined;

/** Receives one row's log-likelihoods. */
export interface Contributions {
  /** The sums, by class, that this feature's log-likelihoods are to be added to. */
  add(feature: Feature, value: unknown): Float64Array;
  skip(feature: Feature, value: unknown): void;
  /** Receives the parts of one feature, such as the words of a text. */
  within(feature: Feature, value: unknown): Contributions;
}

/** Receives all of a model's terms. */
export interface ModelContributions extends Contributions {
  /** Whatever `score` adds counts `weight` times. */
  weigh(weight: number, score: (contributions: Contributions) => void): void;
}

/** Keeps only the sum over all features. */
export class RunningTotal implements ModelContributions {
  readonly sums: Float64Array;
  #part: RunningTotal | undefined;

  constructor(sums: Float64Array) {
    this.sums = sums;
  }

  add(): Float64Array {
    return this.sums;
  }

  skip(): void {}

  within(): Contributions {
    return this;
  }

  weigh(weight: number, score: (contributions: Contributions) => void): void {
    this.#part ??= new RunningTotal(this.sums.slice());
    const { sums } = this.#part;
    for (let c = 0; c < sums.length; c++) sums[c] = 0;
    score(this.#part);
    for (let c = 0; c < sums.length; c++) this.sums[c] += weigh(sums[c], weight);
  }
}
